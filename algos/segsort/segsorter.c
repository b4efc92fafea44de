#include "algos/segsort/segsorter.h"

/* Below this, clearing and summing the histograms costs more than a network. */
enum { SHORTEST_RADIX_SEGMENT = 32 };

static void radix_segment(const sorter *whole, uint32_t thread, void *all, span segment) {
    void *items = item_at(whole, all, segment.begin);
    if (segment.end - segment.begin < SHORTEST_RADIX_SEGMENT) {
        whole->methods->sort_short(whole, items, segment.end - segment.begin);
    } else {
        const sorter own = sorter_share(whole, thread, segment.begin);
        own.methods->radix_lsd(&own, items, segment.end - segment.begin);
    }
}

static void seg_radix(const sorter *sorter, segment_list list) {
    size_t taken = 0;
    FOR_EACH_PART(sorter_threads(sorter, sorter->problem.count), {
        for (batch_cursor batch = {.taken = &taken}; next_batch(&batch, list);) {
            for (size_t i = batch.segments.begin; i < batch.segments.end; i++)
                radix_segment(sorter, part, list.items, segment_span(list, i));
        }
    });
}

static void seg_loop(const sorter *sorter, segment_list list) {
    for (size_t i = 0; i < list.segments; i++)
        sorter->methods->radix(sorter, item_at(sorter, list.items, list.offsets[i]),
                               list.offsets[i + 1] - list.offsets[i]);
}

static sort_method method_for(seg_strategy strategy) {
    return strategy == SEG_RADIX   ? SORT_RADIX_LSD
           : strategy == SEG_MERGE ? SORT_INSERTION
                                   : SORT_RADIX;
}

static sort_problem widened(sort_problem problem) {
    return (sort_problem){KEY_U64, problem.pairs, problem.count};
}

size_t segsorter_bytes(seg_strategy strategy, sort_problem problem, uint32_t threads) {
    const size_t wide = sorter_bytes(SORT_RADIX, widened(problem), threads) +
                        problem.count * packed_bytes(widened(problem));
    return sorter_bytes(method_for(strategy), problem, threads) + (strategy == SEG_FIX ? wide : 0);
}

void segsorter_init(segsorter *sorter, seg_strategy strategy, sort_problem problem, isa_set isa,
                    uint32_t threads, uint8_t *memory) {
    *sorter = (segsorter){.strategy = strategy};
    sorter_init(&sorter->typed, method_for(strategy), problem, isa, threads, memory);
    sorter->encoded = sorter->typed;
    sorter->encoded.problem.type = KEY_U32;
    if (strategy != SEG_FIX)
        return;
    memory += sorter_bytes(method_for(strategy), problem, threads);
    sorter_init(&sorter->wide, SORT_RADIX, widened(problem), isa, threads, memory);
    sorter->wide_items = memory + sorter_bytes(SORT_RADIX, widened(problem), threads);
}

bool segsorter_run(const segsorter *sorter, segment_list list) {
    const size_t count = sorter->typed.problem.count;
    bool widens = false;
    if (count < 2)
        return widens;
    sorter_encode(&sorter->typed, list.items, count);
    if (sorter->strategy == SEG_FIX)
        widens = seg_fix(&sorter->encoded, &sorter->wide, sorter->wide_items, list);
    else if (sorter->strategy == SEG_MERGE)
        seg_merge(&sorter->encoded, list);
    else if (sorter->strategy == SEG_RADIX)
        seg_radix(&sorter->encoded, list);
    else if (sorter->strategy == SEG_BINNED)
        seg_binned(&sorter->encoded, list);
    else
        seg_loop(&sorter->encoded, list);
    sorter_decode(&sorter->typed, list.items, count);
    return widens;
}
