/* The public calls that sort segments on the CPU. */
#include "algos/runtime/options.h"
#include "algos/segsort/segsorter.h"
#include "algos/sort/staging.h"

#include <stdlib.h>

struct pb_segsort_plan {
    sort_setup setup;
    pb_segsort_method usual;
    const pb_profile *map;                  /* that may pick another method for a run, or NULL */
    size_t bytes;                           /* of memory, for any of its methods */
    segsorter sorters[PB_SEGSORT_LOOP + 1]; /* by method; only those that it may run are set */
};

static pb_segsort_method usual_method(const pb_options *options) {
    return options->segsort == PB_SEGSORT_AUTO ? PB_SEGSORT_BINNED : options->segsort;
}

/* A named sort promises things that only the usual method keeps, such as needing no memory. */
static const pb_profile *map_of(const pb_options *options) {
    return options->segsort == PB_SEGSORT_AUTO && options->sort == PB_SORT_RADIX ? options->profile
                                                                                 : NULL;
}

static map_backend backend_of(uint32_t threads) {
    return threads > 1 ? MAP_OMP : MAP_SEQ;
}

pb_segsort_method pb_segsort_pick(pb_type type, size_t count, size_t segments,
                                  const pb_options *options) {
    pb_options own;
    if (!options_resolve(options, &own))
        return PB_SEGSORT_AUTO;
    const pb_segsort_method mapped = profile_method(map_of(&own), backend_of(own.threads),
                                                    count * pb_type_bytes(type), segments);
    return mapped == PB_SEGSORT_AUTO ? usual_method(&own) : mapped;
}

static void add_method(pb_segsort_plan *plan, pb_segsort_method method) {
    plan->sorters[method] = segsorter_for(method, &plan->setup);
    plan->bytes = max_size(plan->bytes, plan->sorters[method].bytes);
}

static pb_status plan_init(pb_segsort_plan *plan, pb_type type, pb_layout layout, size_t max_count,
                           const pb_options *options) {
    const pb_status status = sort_setup_init(&plan->setup, type, layout, max_count, options);
    if (status != PB_OK)
        return status;
    pb_options own;
    options_resolve(options, &own);
    plan->usual = usual_method(&own);
    plan->map = map_of(&own);
    plan->bytes = 0;
    add_method(plan, plan->usual);
    for (size_t i = 0; plan->map && i < plan->map->cell_count; i++) {
        const map_cell *cell = &plan->map->cells[i];
        if (cell->backend == backend_of(own.threads) && cell->method != PB_SEGSORT_AUTO)
            add_method(plan, cell->method);
    }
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
    pb_options own;
    if (options_resolve(options, &own) && own.profile) /* to allocate for one method alone */
        own.segsort = pb_segsort_pick(type, count, segments, &own);
    if (status == PB_OK)
        status = plan_init(&plan, type, values ? PB_PAIRS_APART : PB_KEYS_ONLY, count, &own);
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
    if (status == PB_OK) {
        profile_hold((*plan)->setup.profile);
    } else {
        free(*plan);
        *plan = NULL;
    }
    return status;
}

size_t pb_segsort_workspace(const pb_segsort_plan *plan) {
    return plan ? staging_workspace(&plan->setup, plan->bytes) : 0;
}

uint32_t pb_segsort_isa(const pb_segsort_plan *plan) {
    return plan ? sort_setup_isa(&plan->setup) : 0;
}

pb_segsort_method pb_segsort_plan_method(const pb_segsort_plan *plan) {
    return plan ? plan->usual : PB_SEGSORT_AUTO;
}

pb_status pb_segsort_run(const pb_segsort_plan *plan, void *keys, uint32_t *values,
                         const uint64_t *offsets, size_t segments, void *workspace,
                         size_t workspace_bytes, bool *widened) {
    size_t count = 0;
    staging staging;
    pb_status status = plan ? count_keys(offsets, segments, &count) : PB_ERROR_NULL;
    if (status == PB_OK)
        status = staging_check(&staging, &plan->setup, plan->bytes, (sort_arrays){keys, values},
                               count, workspace, workspace_bytes);
    if (status == PB_OK)
        status = staging_begin(&staging, workspace, workspace_bytes);
    if (status != PB_OK)
        return status;
    const pb_segsort_method mapped =
        profile_method(plan->map, backend_of(plan->setup.threads),
                       count * pb_type_bytes(plan->setup.problem.type), segments);
    const bool widens =
        segsorter_run(&plan->sorters[mapped == PB_SEGSORT_AUTO ? plan->usual : mapped],
                      (segment_list){staging.working.keys, offsets, segments},
                      staging.working.values, staging.space.memory);
    staging_end(&staging);
    if (widened)
        *widened = widens;
    return PB_OK;
}

void pb_segsort_plan_free(pb_segsort_plan *plan) {
    if (plan)
        profile_release(plan->setup.profile);
    free(plan);
}
