/* A result's keys, which are what --only, --x, --series and --baseline name: its family's axes, its
 * other params, its run's labels, and the members that are listed here. */
#ifndef CLI_ANALYSIS_KEYS_H
#define CLI_ANALYSIS_KEYS_H

#include "cli/model/family.h"
#include "cli/model/result_set.h"

#define MEMBER_KEYS                                                                                \
    "algo", "backend", "threads", "device", "family", "machine", "host", "commit", "compiler",     \
        "repeat", PROFILE_KEY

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

/* Such as "profile tuned-3fa2c9" or "profile default". */
static inline const char *profile_phrase(const result *item) {
    return joined(PROFILE_KEY, " ", item->run->profile_name);
}

/* Whether the results differ in a key, and those of `keys` in which they do. To lack an option is
 * no difference. */
bool key_varies(result_list results, const char *key);
text_list varying_keys(result_list results, text_list keys);

/* Adds the params' keys that are new. It stops at 64, which keeps the work on any file linear. */
void collect_keys(text_list *keys, const params *values);

/* The keys of the labels that the results' runs have, but for the machine's name. */
text_list label_keys(result_list results);

#endif
