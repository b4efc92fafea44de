/* A result's keys, and lists and groups of results. */
#ifndef CLI_ANALYSIS_GROUP_H
#define CLI_ANALYSIS_GROUP_H

#include "cli/model/family.h"
#include "cli/model/result_set.h"

/* ---- Keys: a family's axes, other params, the run's labels, and the members named here ---- */

#define MEMBER_KEYS "algo", "backend", "threads", "device", "family", "host", "commit", "repeat"

static inline bool runs_on(const result *item, pbench_backend backend) {
    return IS_ONE_OF(item->backend, backend_names[backend]);
}

/* These give NULL if there is none. */
const family *result_family(const result *item);
const axis *result_axis(const result *item, const char *key);

axis_list result_axes(const result *item); /* empty if its family is unknown */

/* The keys that make up a point of the result's family, and the options of only some algorithms.
 * An axis that is another way to give one of these is in neither. */
text_list point_keys(const result *item);
text_list option_keys(const result *item);

/* A key's value as typed (32K) or as read (32 KiB). It is "" if the result has none, and at a
 * default that ids leave out. */
const char *result_value(const result *item, const char *key, bool for_reading);

/* The value for reading, even at such a default. */
const char *result_shown(const result *item, const char *key);

/* NaN unless the value is a whole number. */
double result_number(const result *item, const char *key);

/* The key of its family's first axis, or "" if it has none; and its number there. */
const char *size_key(const result *item);
double result_size(const result *item);

/* Such as "code 10+4, op encode". */
const char *describe_keys(const result *item, text_list keys);

/* Whether the results differ in a key, and those of `keys` in which they do. To lack an option is
 * no difference. */
bool key_varies(result_list results, const char *key);
text_list varying_keys(result_list results, text_list keys);

/* Adds the params' keys that are new. It stops at 64, which keeps the work on any file linear. */
void collect_keys(text_list *keys, const params *values);

/* The keys of the labels that the results' runs have. */
text_list label_keys(result_list results);

/* ---- Selecting ---- */

/* `wanted` may be NULL, for any. */
result_list results_select(result_list from, bool (*wanted)(const result *));

/* Those of one algorithm, or with NULL, all. */
result_list results_of(result_list from, const char *algo);

/* Those that have a value for the key. */
result_list results_having(result_list from, const char *key);

/* By a key's number, commits by when they were run, and otherwise in the order read. */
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
    BY_REPEAT = 1 << 5,
    BY_PARAMS = 1 << 6,
    BY_ID = 1 << 7,
    BY_PROCESSOR = 1 << 8, /* the name of its device or CPU */
    BY_POINT = 1 << 9,     /* its family and its point_keys() */
    BY_OPTIONS = 1 << 10,
    BY_RERUN = 1 << 11, /* its run's labels, and which repeat it is under them */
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

#endif
