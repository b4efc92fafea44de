/* The public calls that sort segments on the CPU. */
#include "algos/segsort/segsorter.h"
#include "algos/sort/staging.h"

#include <stdlib.h>

struct pb_segsort_plan {
    sort_setup setup;
    segsorter sorter;
};

static pb_status plan_init(pb_segsort_plan *plan, pb_type type, pb_layout layout, size_t max_count,
                           const pb_options *options) {
    sort_setup *setup = &plan->setup;
    const pb_status status =
        sort_setup_init(setup, type, layout, max_count, options, machine_tuning());
    if (status != PB_OK)
        return status;
    const pb_segsort_method method = options ? options->segsort : PB_SEGSORT_AUTO;
    plan->sorter = segsorter_for(method == PB_SEGSORT_AUTO ? PB_SEGSORT_BINNED : method, setup);
    return PB_OK;
}

/* With no segments, the offsets may be NULL. */
static pb_status count_keys(const uint64_t *offsets, size_t segments, size_t *count) {
    if (segments > PB_SORT_MAX_COUNT)
        return PB_ERROR_TOO_LARGE;
    if (segments > 0 && !offsets)
        return PB_ERROR_NULL;
    *count = segments > 0 ? offsets[segments] : 0;
    return segments > 0 && offsets[0] != 0 ? PB_ERROR_OFFSETS : PB_OK;
}

/* Offsets within the limit leave a difference its top bit as a sign, which any CPU can vectorise.
 */
static bool never_fall(const uint64_t *offsets, size_t segments) {
    uint64_t signs = 0;
    for (size_t i = 0; i < segments; i++)
        signs |= offsets[i + 1] | (offsets[i + 1] - offsets[i]);
    return signs >> 63 == 0;
}

pb_status pb_segsort(pb_type type, void *keys, uint32_t *values, const uint64_t *offsets,
                     size_t segments, const pb_options *options) {
    size_t count = 0;
    pb_segsort_plan plan;
    pb_status status = count_keys(offsets, segments, &count);
    if (status == PB_OK && !never_fall(offsets, segments))
        status = PB_ERROR_OFFSETS;
    if (status == PB_OK)
        status = plan_init(&plan, type, values ? PB_PAIRS_APART : PB_KEYS_ONLY, count, options);
    if (status == PB_OK)
        status = pb_segsort_run(&plan, keys, values, offsets, segments, NULL, 0, NULL);
    return status;
}

pb_status pb_segsort_plan_new(pb_type type, pb_layout layout, size_t max_count,
                              const pb_options *options, pb_segsort_plan **plan) {
    if (!plan)
        return PB_ERROR_NULL;
    *plan = malloc(sizeof **plan);
    const pb_status status =
        *plan ? plan_init(*plan, type, layout, max_count, options) : PB_ERROR_MEMORY;
    if (status != PB_OK) {
        free(*plan);
        *plan = NULL;
    }
    return status;
}

size_t pb_segsort_workspace(const pb_segsort_plan *plan) {
    return plan ? staging_workspace(&plan->setup, plan->sorter.bytes) : 0;
}

uint32_t pb_segsort_isa(const pb_segsort_plan *plan) {
    return plan ? sort_setup_isa(&plan->setup) : 0;
}

pb_segsort_method pb_segsort_plan_method(const pb_segsort_plan *plan) {
    return plan ? plan->sorter.strategy : PB_SEGSORT_AUTO;
}

pb_status pb_segsort_run(const pb_segsort_plan *plan, void *keys, uint32_t *values,
                         const uint64_t *offsets, size_t segments, void *workspace,
                         size_t workspace_bytes, bool *widened) {
    size_t count = 0;
    staging staging;
    pb_status status = plan ? count_keys(offsets, segments, &count) : PB_ERROR_NULL;
    if (status == PB_OK)
        status = staging_check(&staging, &plan->setup, plan->sorter.bytes,
                               (sort_arrays){keys, values}, count, workspace, workspace_bytes);
    if (status == PB_OK)
        status = staging_begin(&staging, workspace, workspace_bytes);
    if (status != PB_OK)
        return status;
    const bool widens =
        segsorter_run(&plan->sorter, (segment_list){staging.working.keys, offsets, segments},
                      staging.working.values, staging.space.memory);
    staging_end(&staging);
    if (widened)
        *widened = widens;
    return PB_OK;
}

void pb_segsort_plan_free(pb_segsort_plan *plan) {
    free(plan);
}
