/* Brings a caller's keys into the layout and alignment that a method works on, and back. */
#ifndef ALGOS_SORT_STAGING_H
#define ALGOS_SORT_STAGING_H

#include "algos/runtime/workspace.h"
#include "algos/sort/setup.h"

/* The workspace to ask a caller for: the method's own bytes, and room for a copy of the keys if the
 * layouts differ. */
static inline size_t staging_workspace(const sort_setup *setup, size_t method_bytes) {
    const size_t copied = setup->given == setup->needed ? 0 : setup->problem.count;
    return workspace_request(round_up(method_bytes, CACHE_LINE) +
                             copied * packed_bytes(setup->problem));
}

/* Between pairs apart and packed ones, or from one layout to the same. */
void move_pairs(sort_problem problem, sort_arrays to, sort_arrays from, span share);

typedef struct staging {
    const sort_setup *setup;
    size_t method_bytes, count;
    sort_arrays given, working;
    workspace space; /* starts with the method's scratch */
} staging;

/* The two halves of a call that must copy its keys or allocate. */
pb_status staging_bring_in(staging *staging, void *workspace, size_t workspace_bytes);
void staging_bring_out(const staging *staging);

ALWAYS_INLINE bool staging_is_usable(const sort_setup *setup, sort_arrays arrays) {
    const size_t width =
        arrays.values ? pb_type_bytes(setup->problem.type) : packed_bytes(setup->problem);
    return setup->given == setup->needed && is_aligned(arrays.keys, width) &&
           is_aligned(arrays.values, sizeof(uint32_t));
}

/* Checks the arguments of a run. This and the next two are inline because a few dozen keys are
 * sorted in the time of a few calls. */
ALWAYS_INLINE pb_status staging_check(staging *staging, const sort_setup *setup,
                                      size_t method_bytes, sort_arrays arrays, size_t count,
                                      void *workspace, size_t workspace_bytes) {
    const bool apart = setup->given == PB_PAIRS_APART;
    if (count > setup->problem.count || (arrays.values && !apart))
        return PB_ERROR_PLAN;
    if (count > 0 && (!arrays.keys || (apart && !arrays.values)))
        return PB_ERROR_NULL;
    if (workspace && workspace_bytes < staging_workspace(setup, method_bytes))
        return PB_ERROR_BUFFER;

    *staging = (struct staging){setup, method_bytes, count, arrays, .working = arrays};
    return PB_OK;
}

/* After a success, sort `working` and then call staging_end(). */
ALWAYS_INLINE pb_status staging_begin(staging *staging, void *workspace, size_t workspace_bytes) {
    if (!staging_is_usable(staging->setup, staging->given) || (staging->method_bytes && !workspace))
        return staging_bring_in(staging, workspace, workspace_bytes);
    if (staging->method_bytes)
        staging->space.memory = workspace_start(workspace);
    return PB_OK;
}

ALWAYS_INLINE void staging_end(const staging *staging) {
    if (staging->working.keys != staging->given.keys || staging->space.owned)
        staging_bring_out(staging);
}

#endif
