/* Results from any number of files, checked and ready to be tabulated or drawn. */
#ifndef CLI_REPORT_RESULTS_H
#define CLI_REPORT_RESULTS_H

#include "cli/measure/family.h"
#include "cli/measure/lookup.h"
#include "cli/measure/stats.h"

typedef struct result {
    const cJSON *record, *params;
    const cJSON *run;
    size_t machine;     /* counted from 0 in the order met */
    const char *origin; /* its file */
    uint32_t repeat;    /* how many earlier results have the same machine and id */
} result;

/* Zero-initialise it. */
typedef struct {
    result *items;
    size_t count;
    size_t machine_count;
    const cJSON **machines;
    bool mixes_devices; /* one machine has the same id on several */
    size_t run_count;
    const cJSON **runs;
    lookup timed;     /* those with a time, by all that sets them apart */
    cJSON *documents; /* those that it has read itself */
    lookup repeats;   /* by machine and id */
} result_set;

/* Adds a valid document, which must outlive the set, as must `origin`. */
void results_add(result_set *set, const cJSON *document, const char *origin);

/* A JSON file that `validate` accepts. These two fail with ERROR_INPUT, naming the file and cause.
 */
cJSON *document_read(const char *path, bool (*validate)(const cJSON *document, pb_error *error),
                     pb_error *error);
bool results_read(result_set *set, const char *path, pb_error *error);

void results_free(result_set *set);

static inline bool result_ok(const result *result) {
    return json_is(result->record, "status", "ok");
}

static inline double result_throughput(const result *result) {
    return json_number(result->record, "throughput");
}

summary result_time(const result *result);

/* A device case's times, or NULL. */
const cJSON *result_device_times(const result *result);

/* The rate of the same work done in `ns`. */
double result_rate_at(const result *result, double ns);

/* Its id, with whatever more it takes to be unique in the set. Free it. */
char *result_name(const result_set *set, const result *result);

/* Such as "omp ×2" or "ocl (cpu)", where the word is the device's type. Free it. */
char *result_backend_label(const result *result);

/* Text that is equal for results that raced each other: those on one point, machine, back end,
 * device and thread count. Free it. */
char *result_contest(const result *result);

/* The timed result that differs from `like` only in its "algo", or in one of its params; or NULL.
 */
const result *result_with(const result_set *set, const result *like, const char *key,
                          const char *value);

/* The same algorithm and point on `seq`, or NULL. */
const result *result_sequential(const result_set *set, const result *like);

#endif
