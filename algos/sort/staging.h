/* Brings a caller's keys into the layout and alignment that a method works on, and back. */
#ifndef ALGOS_SORT_STAGING_H
#define ALGOS_SORT_STAGING_H

#include "algos/runtime/workspace.h"
#include "algos/sort/sorter.h"

/* What the plans of sorts and of segmented sorts share. */
typedef struct {
    sort_problem problem; /* with the most keys that a run may have */
    sort_method method;
    pb_layout given, needed;
    pb_options options;
    isa_set isa;
    size_t scratch_bytes;   /* the method's own */
    size_t workspace_bytes; /* with room for a copy, if the layouts differ */
} sort_setup;

/* Checks the arguments, and settles the method and its layout. */
pb_status sort_setup_init(sort_setup *setup, pb_type type, pb_layout layout, size_t max_count,
                          const pb_options *options);
sorter_spec sort_setup_spec(const sort_setup *setup);
void sort_setup_reserve(sort_setup *setup, size_t scratch_bytes);

static inline bool wants_parallel_form(const sort_setup *setup) {
    return setup->options.threads > 1 || setup->options.parallel_form;
}

typedef struct staging {
    const sort_setup *setup;
    size_t count;
    sort_arrays given, working;
    workspace space; /* starts with the method's scratch */
} staging;

/* The two halves of a call that must copy its keys or allocate. */
pb_status staging_bring_in(staging *staging, void *workspace, size_t workspace_bytes);
void staging_bring_out(const staging *staging);

ALWAYS_INLINE bool staging_is_usable(const sort_setup *setup, sort_arrays arrays) {
    const size_t width =
        arrays.values ? key_bytes(setup->problem.type) : packed_bytes(setup->problem);
    return setup->given == setup->needed && is_aligned(arrays.keys, width) &&
           is_aligned(arrays.values, sizeof(uint32_t));
}

/* After a success, sort `working` and then call staging_end(). Both are inline because a few dozen
 * keys are sorted in the time of a few calls. */
ALWAYS_INLINE pb_status staging_begin(staging *staging, const sort_setup *setup, sort_arrays arrays,
                                      size_t count, void *workspace, size_t workspace_bytes) {
    const bool apart = setup->given == PB_PAIRS_APART;
    if (count > setup->problem.count || (arrays.values && !apart))
        return PB_ERROR_PLAN;
    if (count > 0 && (!arrays.keys || (apart && !arrays.values)))
        return PB_ERROR_NULL;
    if (workspace && workspace_bytes < setup->workspace_bytes)
        return PB_ERROR_BUFFER;

    *staging = (struct staging){setup, count, arrays, .working = arrays};
    if (!staging_is_usable(setup, arrays) || (setup->scratch_bytes && !workspace))
        return staging_bring_in(staging, workspace, workspace_bytes);
    if (setup->scratch_bytes)
        staging->space.memory = workspace_start(workspace);
    return PB_OK;
}

ALWAYS_INLINE void staging_end(const staging *staging) {
    if (staging->working.keys != staging->given.keys || staging->space.owned)
        staging_bring_out(staging);
}

#endif
