#include "algos/segsort/segsorter.h"

#include "algos/segsort/named.h"

#include <string.h>

static void radix_segment(const sorter *whole, uint32_t thread, void *all, span segment) {
    void *items = item_at(whole, all, segment.begin);
    if (segment.end - segment.begin <
        min_size(whole->tuning->segsort.radix_from, whole->narrow->network_max + (size_t)1)) {
        whole->methods->sort_short(whole, items, segment.end - segment.begin);
    } else {
        const sorter own = sorter_share(whole, thread, segment.begin);
        own.methods->radix_lsd(&own, items, segment.end - segment.begin);
    }
}

static void seg_radix(const sorter *sorter, segment_list list) {
    const uint32_t parts = sorter_threads(sorter, sorter->problem.count);
    size_t taken = 0;
    FOR_EACH_SHARE(sorter, parts, {
        for (span batch; (batch = next_batch(sorter, list, &taken)).end > 0;) {
            for (size_t i = batch.begin; i < batch.end; i++)
                radix_segment(sorter, part, list.items, segment_span(list, i));
        }
    });
}

static void seg_loop(const sorter *sorter, segment_list list) {
    for (size_t i = 0; i < list.segments; i++)
        sorter->methods->hybrid(sorter, item_at(sorter, list.items, list.offsets[i]),
                                list.offsets[i + 1] - list.offsets[i]);
}

/* A fixed key of more than 64 bits spills into the word beside it, as if it had a value. */
static sort_problem widened(sort_problem problem) {
    return (sort_problem){PB_U64, problem.pairs || pb_type_bytes(problem.type) == 8, problem.count};
}

static size_t wide_item_bytes(sort_problem problem) {
    return round_up(problem.count * packed_bytes(widened(problem)), CACHE_LINE);
}

segsorter segsorter_for(pb_segsort_method strategy, const sort_setup *setup) {
    segsorter planned = {strategy, .typed = sorter_for(setup)};
    planned.has_own_kernels = setup->method == PB_SORT_RADIX && !planned.typed.stable;
    sort_setup own = *setup;
    if (planned.has_own_kernels && (strategy == PB_SEGSORT_RADIX || strategy == PB_SEGSORT_MERGE)) {
        own.method = strategy == PB_SEGSORT_RADIX ? PB_SORT_RADIX_LSD
                                                  : PB_SORT_INSERTION; /* for their memory */
        planned.typed = sorter_for(&own);
    }
    planned.bytes = planned.typed.memory.bytes;
    if (planned.has_own_kernels && strategy == PB_SEGSORT_FIX) {
        own.allowance -= min_size(own.allowance, wide_item_bytes(own.problem));
        own.problem = widened(own.problem);
        own.order = 0;
        planned.wide = sorter_for(&own);
        planned.bytes =
            max_size(planned.bytes, wide_item_bytes(setup->problem) + planned.wide.memory.bytes);
    }
    return planned;
}

/* Fixed keys spill into the upper half of a 64-bit value, so that must be free. */
static bool has_wide_values(const sorter *sorter, const void *items) {
    if (packed_bytes(sorter->problem) <= sizeof(uint64_t))
        return false;
    uint64_t bits = 0;
    for (size_t i = 0; i < sorter->problem.count; i++) {
        uint64_t value = 0;
        memcpy(&value, item_at(sorter, items, i), sizeof value);
        bits |= value;
    }
    return bits > UINT32_MAX;
}

/* The binned and loop strategies call the hybrid sort, which can do without a workspace. */
static bool run_hybrid_strategy(const sorter *typed, pb_segsort_method strategy,
                                segment_list list) {
    if ((typed->method != PB_SORT_RADIX && typed->method != PB_SORT_IN_PLACE) ||
        (strategy != PB_SEGSORT_LOOP && strategy != PB_SEGSORT_BINNED) ||
        (typed->stable && sorter_has_nans(typed, list.items, typed->problem.count)))
        return false;
    if (strategy == PB_SEGSORT_LOOP)
        seg_loop(typed, list);
    else if (typed->stable && typed->problem.pairs)
        seg_binned_stably(typed, list);
    else
        seg_binned(typed, list);
    return true;
}

bool segsorter_run(const segsorter *planned, segment_list list, uint32_t *values, uint8_t *memory) {
    const size_t count = list.segments > 0 ? list.offsets[list.segments] : 0;
    if (count < 2)
        return false;
    const pb_segsort_method strategy = planned->strategy;
    sorter typed = planned->typed;
    sorter_place(&typed, memory);
    typed.problem.count = count;
    if (run_hybrid_strategy(&typed, strategy, list))
        return false;
    if (!planned->has_own_kernels ||
        (strategy == PB_SEGSORT_FIX && has_wide_values(&typed, list.items))) {
        seg_named(&(named_sort){typed, values}, strategy, list);
        return false;
    }
    const sorter encoded = sorter_of_encoded(&typed);
    bool widens = false;
    sorter_encode(&typed, list.items, count);
    if (strategy == PB_SEGSORT_FIX) {
        sorter wide = planned->wide;
        sorter_place(&wide, memory + wide_item_bytes(planned->typed.problem));
        widens = seg_fix(&encoded, &wide, memory, list);
    } else if (strategy == PB_SEGSORT_MERGE) {
        seg_merge(&encoded, list);
    } else {
        seg_radix(&encoded, list);
    }
    sorter_decode(&typed, list.items, count);
    return widens;
}
