/* The runs and results of any number of result files, or of a sweep that is going on. */
#ifndef CLI_MODEL_RESULT_SET_H
#define CLI_MODEL_RESULT_SET_H

#include "cli/base/output.h"
#include "cli/model/profile_name.h"

typedef LIST_OF(const result *) result_list;

/* Zero-initialise it. Its runs and results never move. */
typedef struct result_set {
    result_list all;
    run_list runs;
    size_t file_count;
    size_t unfinished_files; /* those that lack more than shards */
    bool complete;           /* every planned case was reached, in each of its files */
    bool lacks_only_shards;  /* it would be complete, but that some shards are missing */
    text_list unknown;       /* the files' other top-level fields */

    size_t machine_count;
    bool has_tuned_runs; /* so every case must say which profile it had */
    lookup repeats;      /* the last result of each machine, id, profile and device */
    lookup merged;       /* the JSON of each run, result and unknown key */
    bool mixes_devices;  /* one machine has the same id on several */
} result_set;

/* These two return the set's own copy. */
const run_info *results_add_run(result_set *set, run_info run);
const result *results_add(result_set *set, const run_info *run, result item);

/* Drops the results that are not `wanted`. */
void results_keep(result_set *set, bool (*wanted)(const result *item));

static inline bool results_span_machines(const result_set *set) {
    return set->machine_count > 1;
}

/* The name of a CPU or a device, with its machine if that has a label or the set has several. */
const char *result_at_host(const result_set *set, const result *item, const char *text);

/* A result's id, with its profile if it is tuned. */
const char *result_tuned_id(const result *item);

/* The same, with whatever more it takes to be unique in the set. */
const char *result_name(const result_set *set, const result *item);
const char *result_untuned_name(const result_set *set, const result *item); /* but its profile */

/* Adds a file's runs and results. It fails with ERROR_INPUT, naming the file and the cause. */
bool results_read(result_set *set, const char *path, error_info *error);

/* The same for a set that will be written: every field is kept, unknown ones too, and a run or case
 * that the set already has is not added again. */
bool results_merge(result_set *set, const char *path, error_info *error);

/* After the last file: works out which runs share a machine, and which results are repeats. */
void results_index(result_set *set);
/* Reads and indexes one text. Anything may follow the JSON. */
bool results_parse(result_set *set, const char *text, error_info *error);

/* Writes one case per line. Nothing in the set may come from results_read(). */
bool results_write(const result_set *set, output *output, error_info *error);

#endif
