/* How one family's results are cut up for a table, a figure or a ranking: into sweeps along one
 * key, the points of each sweep, and the contenders at each point. */
#ifndef CLI_ANALYSIS_LAYOUT_H
#define CLI_ANALYSIS_LAYOUT_H

#include "cli/analysis/view.h"

/* Its lists of keys hold only those that vary, and never x. */
typedef struct {
    const char *x;
    bool is_numeric;
    grouping sweep;      /* what is the same all along x */
    grouping step;       /* what is the same at one value of x */
    text_list following; /* keys that change with x, as the size does with the input */
    text_list options;
    text_list runs; /* what tells a case's runs apart: the profile, labels, or else "repeat" */
    bool several_devices;
    bool hides_threads, hides_device,
        hides_device_type; /* in names, since they follow the machine */
} layout;

/* The results must not be empty. If `x` is NULL, it is the size, or else the first key that was
 * swept, or else "algo". */
layout layout_besides(result_list results, const char *x, const char *series); /* never `series` */
static inline layout layout_new(result_list results, const char *x) {
    return layout_besides(results, x, NULL);
}

/* Leaves the thread count and the device out of names, where they only follow this key. */
void layout_hide_followers(layout *layout, result_list results, const char *key);

/* Whether a key tells the contenders at one point apart. */
bool is_contender_key(const result *item, const char *key);

/* Such as "omp ×2", or "ocl (gpu) #1" if there are several devices. */
const char *place_name(const layout *layout, const result *item);

/* Such as "crs-xor omp ×2, packet 64 B", without the part that x gives. */
const char *contender_name(const layout *layout, const result *item);

/* Such as "sort, type u32, dist zipf on AMD EPYC": what all the results share. */
const char *view_heading(const result_view *view, result_list results, text_list except);

/* The sweeps, with repeats apart or together. Each is in the order of x. */
group_list layout_sweeps(const layout *layout, result_list results, bool repeats_apart);

#endif
