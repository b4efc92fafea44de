#include "algos/segsort/segsorter.h"

#include "algos/segsort/named.h"

#include <string.h>

static void radix_segment(const sorter *whole, uint32_t thread, void *all, span segment) {
    void *items = item_at(whole, all, segment.begin);
    if (segment.end - segment.begin < whole->tuning->sort.segsort_radix_from) {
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
        for (span batch; (batch = next_batch(list, parts, &taken)).end > 0;) {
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

static sorter_spec spec_for(seg_strategy strategy, sorter_spec spec) {
    spec.method = strategy == SEG_RADIX   ? SORT_RADIX_LSD
                  : strategy == SEG_MERGE ? SORT_INSERTION
                                          : SORT_RADIX;
    return spec;
}

/* A fixed key of more than 64 bits spills into the word beside it, as if it had a value. */
static sort_problem widened(sort_problem problem) {
    return (sort_problem){KEY_U64, problem.pairs || key_bytes(problem.type) == 8, problem.count};
}

static size_t wide_item_bytes(sort_problem problem) {
    return round_up(problem.count * packed_bytes(widened(problem)), CACHE_LINE);
}

static sorter_spec wide_spec(sorter_spec spec) {
    spec.allowance -= min_size(spec.allowance, wide_item_bytes(spec.problem));
    spec.problem = widened(spec.problem);
    return spec_for(SEG_FIX, spec);
}

size_t segsorter_bytes(seg_strategy strategy, sorter_spec spec) {
    if (spec.method != SORT_RADIX)
        return sorter_bytes(spec);
    return max_size(
        sorter_bytes(spec_for(strategy, spec)),
        strategy == SEG_FIX ? wide_item_bytes(spec.problem) + sorter_bytes(wide_spec(spec)) : 0);
}

void segsorter_init(segsorter *sorter, seg_strategy strategy, sorter_spec spec, uint8_t *memory) {
    const bool named = spec.method != SORT_RADIX;
    *sorter = (segsorter){strategy, spec.method, .wide_items = memory};
    sorter_init(&sorter->typed, named ? spec : spec_for(strategy, spec), memory);
    if (strategy == SEG_FIX && memory && !named)
        sorter_init(&sorter->wide, wide_spec(spec), memory + wide_item_bytes(spec.problem));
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

bool segsorter_run(const segsorter *whole, segment_list list, uint32_t *values,
                   bool parallel_form) {
    const size_t count = list.segments > 0 ? list.offsets[list.segments] : 0;
    if (count < 2)
        return false;
    sorter typed = whole->typed;
    typed.problem.count = count;
    /* The default's kernels for these two can do without a workspace. */
    const bool is_hybrid = whole->method == SORT_RADIX || whole->method == SORT_IN_PLACE;
    if (is_hybrid && (whole->strategy == SEG_LOOP || whole->strategy == SEG_BINNED)) {
        (whole->strategy == SEG_LOOP ? seg_loop : seg_binned)(&typed, list);
        return false;
    }
    if (whole->method != SORT_RADIX ||
        (whole->strategy == SEG_FIX && has_wide_values(&typed, list.items))) {
        seg_named(&(named_sort){typed, whole->method, parallel_form, values}, whole->strategy,
                  list);
        return false;
    }
    const sorter encoded = sorter_of_encoded(&typed);
    bool widens = false;
    sorter_encode(&typed, list.items, count);
    if (whole->strategy == SEG_FIX)
        widens = seg_fix(&encoded, &whole->wide, whole->wide_items, list);
    else if (whole->strategy == SEG_MERGE)
        seg_merge(&encoded, list);
    else
        seg_radix(&encoded, list);
    sorter_decode(&typed, list.items, count);
    return widens;
}
