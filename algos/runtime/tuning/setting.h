/* The table of settings. The defaults, the reader of profiles, `pbench tune` and the manual all
 * come from it. The files host_*.c and ocl_*.c have one family's rows each, with those that matter
 * most first. A row's JOB is options of `pbench run` with one algorithm and a few quick points, on
 * both sides of any threshold. host_copy.c is a short example.
 *
 * Every value in a range must give right answers, whatever the other settings are. */
#ifndef ALGOS_RUNTIME_TUNING_SETTING_H
#define ALGOS_RUNTIME_TUNING_SETTING_H

#include "algos/runtime/tuning.h"

typedef struct {
    size_t offset; /* in `tuning`, of a float if the form is REAL, and otherwise of a size_t */
    size_t bytes;
    double usual;                              /* the default, unless there is a rule */
    size_t (*rule)(const cache_sizes *caches); /* its result is held to the range */
    pb_setting about;
} setting;

/* A setting's name is its place in `tuning`. The file defines FAMILIES. */
#define SETTING(place, where, range)                                                               \
    .offset = offsetof(tuning, place), .bytes = sizeof(((tuning *)0)->place),                      \
    .about.name = #place, .about.families = FAMILIES, .about.reach = (where), range
#define RULE(function, words) .rule = (function), .about.default_rule = (words)
#define JOB(options) .about.job = (options)
#define MEANING(text) .about.meaning = (text)

#define RANGE(kind, low, high) .about.form = (kind), .about.least = (low), .about.most = (high)
#define WHOLE(low, high) RANGE(PB_SETTING_WHOLE, low, high)
#define POWER_OF_TWO(low, high) RANGE(PB_SETTING_POWER_OF_TWO, low, high)
#define ODD(low, high) RANGE(PB_SETTING_ODD, low, high)
#define REAL(low, high) RANGE(PB_SETTING_REAL, low, high)

/* A rule. Other cores share the last cache, so a job counts on half. */
static inline size_t half_the_last_cache(const cache_sizes *caches) {
    return caches->last_bytes / 2;
}

/* The top of a threshold's range: no job is so large. */
#define NEVER ((size_t)1 << 40)

enum {
    ON_THREADS = PB_ON_THREADS,
    ON_HOST = PB_ON_ONE_THREAD | PB_ON_THREADS,
    ON_CPU_SHAPE = PB_ON_CPU_SHAPE,
    ON_GPU_SHAPE = PB_ON_GPU_SHAPE,
    ON_DEVICES = PB_ON_CPU_SHAPE | PB_ON_GPU_SHAPE,
};

/* Each ends with a row of zeros. */
extern const setting copy_settings[], crs_settings[], sort_settings[], segsort_settings[],
    bfs_settings[], ocl_copy_settings[], ocl_crs_settings[], ocl_sort_settings[],
    ocl_segsort_settings[], ocl_bfs_settings[];

/* These give NULL if there is no such setting. */
const setting *setting_at(size_t index);
const setting *setting_named(const char *name);

double setting_value(const setting *row, const tuning *tuning);
void setting_store(const setting *row, tuning *tuning, double value);

/* Gives every setting its default, by the caches that `tuning` has. */
void settings_reset(tuning *tuning);

#endif
