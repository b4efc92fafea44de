/* The public calls that sort on the CPU. */
#include "algos/runtime/options.h"
#include "algos/sort/run.h"
#include "algos/sort/staging.h"

#include <stdlib.h>
#include <string.h>

struct pb_sort_plan {
    sort_setup setup;
    sorter sorter;
};

static pb_status plan_init(pb_sort_plan *plan, pb_type type, pb_layout layout, size_t max_count,
                           const pb_options *options) {
    const pb_status status = sort_setup_init(&plan->setup, type, layout, max_count, options);
    if (status == PB_OK)
        plan->sorter = sorter_for(&plan->setup);
    return status;
}

static NEVER_INLINE pb_status sort_by_plan(pb_type type, void *keys, uint32_t *values, size_t count,
                                           const pb_options *options) {
    pb_sort_plan plan;
    const pb_status status =
        plan_init(&plan, type, values ? PB_PAIRS_APART : PB_KEYS_ONLY, count, options);
    return status == PB_OK ? pb_sort_run(&plan, keys, values, count, NULL, 0) : status;
}

/* ---- Short arrays are sorted in less time than a plan takes to make. ---- */

enum {
    WIDE_KEYS_ON_STACK = 2048,
    SCANNED_AT_ONCE = 16384, /* a scan of more equal keys hides the time of a plan */
};

static NEVER_INLINE void sort_short_pairs(sort_problem problem, sort_arrays arrays,
                                          const pb_options *options) {
    _Alignas(CACHE_LINE) uint64_t packed[2 * SORT_MAX_NETWORK];
    _Alignas(CACHE_LINE) uint64_t scratch[2 * SORT_MAX_NETWORK];
    const span all = {0, problem.count};
    move_pairs(problem, (sort_arrays){packed, NULL}, arrays, all);
    sorter sorter =
        sorter_bare(problem, options->order, allowed_isa(options), options_tuning(options));
    sorter.scratch = scratch;
    sorter_run(&sorter, packed, NULL, problem.count);
    move_pairs(problem, arrays, (sort_arrays){packed, NULL}, all);
}

/* 32-bit keys that are too few to sample need no memory, and 64-bit ones only room for tags. */
static NEVER_INLINE void sort_keys_on_stack(pb_type type, void *keys, size_t count,
                                            const pb_options *options) {
    _Alignas(CACHE_LINE)
        uint8_t buffer[WIDE_KEYS_ON_STACK * (sizeof(uint64_t) + sizeof(uint32_t)) + 2 * CACHE_LINE];
    sorter sorter = sorter_bare((sort_problem){type, false, count}, options->order,
                                allowed_isa(options), options_tuning(options));
    sorter.buffer = buffer;
    sorter.buffer_bytes = sizeof buffer;
    sorter_run(&sorter, keys, NULL, count);
}

ALWAYS_INLINE bool are_one_key(const sort_tier *tier, const uint8_t *keys, size_t width,
                               size_t count) {
    const uint8_t *last = keys + (count - 1) * width;
    return memcmp(keys, last, sizeof(uint32_t)) == 0 &&
           memcmp(keys, keys + count / 2 * width, sizeof(uint32_t)) == 0 &&
           tier->all_equal(keys, count, false, 0);
}

/* False if the arguments need a plan, which also finds the fault in bad ones. */
ALWAYS_INLINE bool sort_at_once(pb_type type, void *keys, uint32_t *values, size_t count,
                                const pb_options *options) {
    const size_t width = pb_type_bytes(type);
    if (type > PB_F64 || !keys || !is_aligned(keys, width) || options->sort != PB_SORT_RADIX)
        return false;
    if (values) {
        if (count <= SORT_MAX_NETWORK)
            sort_short_pairs((sort_problem){type, true, count}, (sort_arrays){keys, values},
                             options);
        return count <= SORT_MAX_NETWORK;
    }
    const key_map *map = key_map_for(type, options->order);
    const bool orders_nans = options->order & PB_STABLE && key_is_float(type);
    if (count <= SORT_TINY && !orders_nans) {
        item_methods_for(type, false)->tiny(keys, count, map);
        return true;
    }
    const sort_tuning *tuning = &options_tuning(options)->sort;
    const sort_tier *tier = sort_tiers(allowed_isa(options), tuning->max_by_xor)[width == 8];
    if (count <= tier->direct_max && !orders_nans)
        tier->direct(keys, keys, (uint32_t)count, map);
    else if (count <= (width == 4 ? tuning->sample_from : WIDE_KEYS_ON_STACK))
        sort_keys_on_stack(type, keys, count, options);
    else
        return count <= SCANNED_AT_ONCE && are_one_key(tier, keys, width, count);
    return true;
}

pb_status pb_sort(pb_type type, void *keys, uint32_t *values, size_t count,
                  const pb_options *options) {
    static const pb_options defaults;
    pb_options resolved;
    const bool is_done = options ? options_resolve(options, &resolved) &&
                                       sort_at_once(type, keys, values, count, &resolved)
                                 : sort_at_once(type, keys, values, count, &defaults);
    return is_done ? PB_OK : sort_by_plan(type, keys, values, count, options);
}

/* ---- Plans ---- */

pb_status pb_sort_plan_new(pb_type type, pb_layout layout, size_t max_count,
                           const pb_options *options, pb_sort_plan **plan) {
    if (!plan)
        return PB_ERROR_NULL;
    pb_sort_plan made;
    const pb_status status = plan_init(&made, type, layout, max_count, options);
    *plan = status == PB_OK ? malloc(sizeof made) : NULL;
    if (*plan) {
        **plan = made;
        profile_hold(made.setup.profile);
    }
    return status == PB_OK && !*plan ? PB_ERROR_MEMORY : status;
}

size_t pb_sort_workspace(const pb_sort_plan *plan) {
    return plan ? staging_workspace(&plan->setup, plan->sorter.memory.bytes) : 0;
}

uint32_t pb_sort_isa(const pb_sort_plan *plan) {
    return plan ? sort_setup_isa(&plan->setup) : 0;
}

pb_status pb_sort_run(const pb_sort_plan *plan, void *keys, uint32_t *values, size_t count,
                      void *workspace, size_t workspace_bytes) {
    if (!plan)
        return PB_ERROR_NULL;
    staging staging;
    pb_status status =
        staging_check(&staging, &plan->setup, plan->sorter.memory.bytes,
                      (sort_arrays){keys, values}, count, workspace, workspace_bytes);
    /* Pairs apart that are in order need not be packed. */
    if (status != PB_OK || (values && sorter_can_leave(&plan->sorter, keys, count)))
        return status;
    status = staging_begin(&staging, workspace, workspace_bytes);
    if (status != PB_OK)
        return status;
    sorter sorter = plan->sorter;
    sorter_place(&sorter, staging.space.memory);
    sorter_run(&sorter, staging.working.keys, staging.working.values, count);
    staging_end(&staging);
    return PB_OK;
}

void pb_sort_plan_free(pb_sort_plan *plan) {
    if (plan)
        profile_release(plan->setup.profile);
    free(plan);
}
