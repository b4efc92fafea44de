/* Lists and groups of results. */
#ifndef CLI_ANALYSIS_GROUP_H
#define CLI_ANALYSIS_GROUP_H

#include "cli/analysis/keys.h"

/* ---- Selecting ---- */

/* `wanted` may be NULL, for any. */
result_list results_select(result_list from, bool (*wanted)(const result *));

/* Those of one algorithm, or with NULL, all. */
result_list results_of(result_list from, const char *algo);

/* Those that have a value for the key. */
result_list results_having(result_list from, const char *key);

/* Whether they differ in their profile, or some have one and others none. */
bool results_mix_profiles(result_list results);

/* The profile's key if they do, and otherwise none. */
static inline text_list profile_keys(result_list results) {
    return keys_join(KEYS(results_mix_profiles(results) ? PROFILE_KEY : NULL), NO_KEYS, NULL);
}

/* By a key's number, commits by when they were run, the defaults before any profile, and otherwise
 * in the order read. */
result_list results_sorted(result_list results, const char *key);

/* The first with the shortest time, of a list that is not empty. */
const result *results_fastest(result_list results);

/* ---- Grouping ---- */

enum {
    BY_FAMILY = 1 << 0,
    BY_MACHINE = 1 << 1,
    BY_BACKEND = 1 << 2,
    BY_PLACE = 1 << 3, /* back end, thread count and device */
    BY_ALGO = 1 << 4,
    BY_REPEAT_NUMBER = 1 << 5,
    BY_PARAMS = 1 << 6,
    BY_ID = 1 << 7,
    BY_PROCESSOR = 1 << 8, /* its device or CPU, on whichever host */
    BY_POINT = 1 << 9,     /* its family and its point_keys() */
    BY_OPTIONS = 1 << 10,
    BY_RERUN = 1 << 11, /* its run's labels and profile, and which repeat it is under them */
    BY_DEVICE_TYPE = 1 << 12,
    BY_PROFILE = 1 << 13,
    BY_REPEAT = BY_PROFILE | BY_REPEAT_NUMBER, /* each profile counts its own */
    /* Results that agree in all these took turns on one input. */
    BY_RIVALS = BY_FAMILY | BY_MACHINE | BY_PLACE | BY_REPEAT | BY_PARAMS,
};

/* What the results of one group have in common. */
typedef struct {
    uint32_t by;
    text_list keys;
} grouping;

/* Groups and their members stand in the order met. No group is empty. */
typedef struct {
    result_list *items;
    size_t count;
    grouping rule;
    lookup by_key;
} group_list;

group_list results_group(result_list results, grouping rule);

static inline group_list results_by(result_list results, uint32_t by) {
    return results_group(results, (grouping){.by = by});
}

bool same_group(grouping rule, const result *a, const result *b);

/* The group that `like` would join: its index or else the count, and itself or else an empty list.
 */
size_t group_number(const group_list *groups, const result *like);
result_list group_of(const group_list *groups, const result *like);

/* The results of each profile, with the defaults' first. */
static inline group_list results_by_profile(result_list results) {
    return results_by(
        results_mix_profiles(results) ? results_sorted(results, PROFILE_KEY) : results, BY_PROFILE);
}

#endif
