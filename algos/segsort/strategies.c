#include "algos/segsort/strategies.h"

enum { BATCHES_PER_TASK = 4 };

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
