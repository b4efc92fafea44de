/* Results from any number of files, checked and ready to be tabulated or drawn. */
#ifndef CLI_REPORT_RESULTS_H
#define CLI_REPORT_RESULTS_H

#include "cli/measure/family.h"
#include "cli/measure/lookup.h"
#include "cli/measure/stats.h"

typedef struct {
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
    cJSON *documents; /* those that it has read itself */
    lookup repeats;   /* by machine and id */
} result_set;

/* Adds a valid document, which must outlive the set, as must `origin`. */
void results_add(result_set *set, const cJSON *document, const char *origin);

/* Fails with ERROR_INPUT, naming the file and the cause. */
bool results_read(result_set *set, const char *path, pb_error *error);

void results_free(result_set *set);

static inline bool result_ok(const result *result) {
    return json_is(result->record, "status", "ok");
}

summary result_time(const result *result);

/* A device case's times, or NULL. */
const cJSON *result_device_times(const result *result);

/* The rate of the same work done in `ns`. */
double result_rate_at(const result *result, double ns);

/* Such as "omp ×2" or "ocl (cpu)", where the word is the device's type. Free it. */
char *result_backend_label(const result *result);

/* Indexes the `seq` results of a set, and finds the one that matches a result in all else. */
lookup results_index_sequential(const result_set *set);
const result *result_sequential(lookup *index, const result *result);

#endif
