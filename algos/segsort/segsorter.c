#include "algos/segsort/strategies.h"

#include "algos/runtime/memory.h"

#include <stdlib.h>

/* Below this, clearing and summing the histograms costs more than a network. */
enum { SHORTEST_RADIX_SEGMENT = 32, BATCHES_PER_TASK = 4 };

size_t segment_holding(segment_list list, size_t index) {
    size_t low = 0;
    for (size_t high = list.segments; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        if (list.offsets[middle] <= index)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/* The first of `among` with at least `weight` segments and items before it, or their end. */
static size_t segment_at_weight(segment_list list, span among, size_t weight) {
    while (among.begin < among.end) {
        const size_t middle = (among.begin + among.end) / 2;
        if (list.offsets[middle] + middle < weight)
            among.begin = middle + 1;
        else
            among.end = middle;
    }
    return among.begin;
}

bool next_batch(batch_cursor *cursor, segment_list list) {
    const size_t task = (size_t)BATCHES_PER_TASK * BATCH_WEIGHT;
    do {
        size_t first = cursor->segments.end;
        if (cursor->weight % task == 0) {
            const size_t next = __atomic_fetch_add(cursor->taken, task, __ATOMIC_RELAXED);
            const span skipped = {first, min_size(first + next - cursor->weight, list.segments)};
            first = segment_at_weight(list, skipped, next);
            cursor->weight = next;
        }
        if (first == list.segments)
            return false;
        cursor->weight += BATCH_WEIGHT;
        const span near = {first, min_size(first + BATCH_WEIGHT, list.segments)};
        cursor->segments = (span){first, segment_at_weight(list, near, cursor->weight)};
    } while (cursor->segments.begin == cursor->segments.end);
    return true;
}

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
    FOR_EACH_PART(sorter_threads(sorter, sorter->shape.count), {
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

static sort_shape widened(sort_shape shape) {
    return (sort_shape){KEY_U64, shape.pairs, shape.count};
}

size_t segsorter_bytes(seg_strategy strategy, sort_shape shape, uint32_t threads) {
    const size_t wide = sorter_bytes(SORT_RADIX, widened(shape), threads) +
                        shape.count * packed_bytes(widened(shape));
    return sorter_bytes(method_for(strategy), shape, threads) + (strategy == SEG_FIX ? wide : 0);
}

bool segsorter_init(segsorter *sorter, seg_strategy strategy, sort_shape shape, isa_set isa,
                    uint32_t threads, pb_error *error) {
    *sorter = (segsorter){.strategy = strategy};
    if (!sorter_init(&sorter->typed, method_for(strategy), shape, isa, threads, error))
        return false;
    sorter->encoded = sorter->typed;
    sorter->encoded.shape.type = KEY_U32;
    return strategy != SEG_FIX ||
           (sorter_init(&sorter->wide, SORT_RADIX, widened(shape), isa, threads, error) &&
            (sorter->wide_items = buffer_new(shape.count * packed_bytes(widened(shape)), error)));
}

void segsorter_free(segsorter *sorter) {
    sorter_free(&sorter->typed);
    sorter_free(&sorter->wide);
    free(sorter->wide_items);
}

bool segsorter_run(const segsorter *sorter, segment_list list) {
    const size_t count = sorter->typed.shape.count;
    bool widens = false;
    if (count < 2)
        return widens;
    sorter_encode(&sorter->typed, list.items, count);
    if (sorter->strategy == SEG_FIX)
        widens = seg_fix(sorter, list);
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
