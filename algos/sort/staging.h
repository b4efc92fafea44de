/* Brings a caller's keys into the layout and alignment that a method works on, and back. */
#ifndef ALGOS_SORT_STAGING_H
#define ALGOS_SORT_STAGING_H

#include "algos/runtime/workspace.h"
#include "algos/sort/sorter.h"

/* What the plans of sorts and of segmented sorts share. */
typedef struct {
    sort_problem problem; /* with the most keys that a run may have */
    pb_layout given, needed;
    pb_options options;
    isa_set isa;
    size_t scratch_bytes; /* the method's own */
} sort_setup;

/* Checks the arguments, for a method that works on packed pairs and needs no scratch. */
pb_status sort_setup_init(sort_setup *setup, pb_type type, pb_layout layout, size_t max_count,
                          const pb_options *options);
sorter_spec sort_setup_spec(const sort_setup *setup, sort_method method);
size_t sort_setup_workspace(const sort_setup *setup);

/* `values` is NULL unless the pairs are apart. */
typedef struct {
    void *keys;
    uint32_t *values;
} sort_arrays;

typedef struct staging {
    const sort_setup *setup;
    size_t count;
    sort_arrays given, working;
    workspace space; /* starts with the method's scratch */
} staging;

/* After a success, sort `working` and then call staging_end(). */
pb_status staging_begin(staging *staging, const sort_setup *setup, void *keys, uint32_t *values,
                        size_t count, void *workspace, size_t workspace_bytes);
void staging_end(const staging *staging);

#endif
