/* The public calls that sort on the CPU. */
#include "algos/sort/staging.h"

#include <stdlib.h>

struct pb_sort_plan {
    sort_setup setup;
    sorter_template sorter;
};

static pb_status plan_init(pb_sort_plan *plan, pb_type type, pb_layout layout, size_t max_count,
                           const pb_options *options) {
    sort_setup *setup = &plan->setup;
    const pb_status status = sort_setup_init(setup, type, layout, max_count, options);
    if (status != PB_OK)
        return status;
    plan->sorter = sorter_template_of(sort_setup_spec(setup));
    sort_setup_reserve(setup, memory_layout_bytes(plan->sorter.layout));
    return PB_OK;
}

pb_status pb_sort(pb_type type, void *keys, uint32_t *values, size_t count,
                  const pb_options *options) {
    pb_sort_plan plan;
    const pb_status status =
        plan_init(&plan, type, values ? PB_PAIRS_APART : PB_KEYS_ONLY, count, options);
    return status == PB_OK ? pb_sort_run(&plan, keys, values, count, NULL, 0) : status;
}

pb_status pb_sort_plan_new(pb_type type, pb_layout layout, size_t max_count,
                           const pb_options *options, pb_sort_plan **plan) {
    if (!plan)
        return PB_ERROR_NULL;
    pb_sort_plan made;
    const pb_status status = plan_init(&made, type, layout, max_count, options);
    *plan = status == PB_OK ? malloc(sizeof made) : NULL;
    if (*plan)
        **plan = made;
    return status == PB_OK && !*plan ? PB_ERROR_MEMORY : status;
}

size_t pb_sort_workspace(const pb_sort_plan *plan) {
    return plan ? plan->setup.workspace_bytes : 0;
}

uint32_t pb_sort_isa(const pb_sort_plan *plan) {
    return plan && is_vectorised(plan->setup.method) ? sorter_isa(plan->setup.isa) : 0;
}

pb_status pb_sort_run(const pb_sort_plan *plan, void *keys, uint32_t *values, size_t count,
                      void *workspace, size_t workspace_bytes) {
    if (!plan)
        return PB_ERROR_NULL;
    const sort_setup *setup = &plan->setup;
    staging staging;
    const pb_status status = staging_begin(&staging, setup, (sort_arrays){keys, values}, count,
                                           workspace, workspace_bytes);
    if (status != PB_OK)
        return status;
    sorter sorter;
    sorter_place(&sorter, &plan->sorter, staging.space.memory);
    if (count > 1)
        sorter_run(&sorter, setup->method, staging.working.keys, staging.working.values, count,
                   wants_parallel_form(setup));
    staging_end(&staging);
    return PB_OK;
}

void pb_sort_plan_free(pb_sort_plan *plan) {
    free(plan);
}
