#include "algos/segsort/strategies.h"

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

/* The first segment with at least `weight` segments and items before it, or the end. */
static size_t segment_at_weight(segment_list list, size_t weight) {
    size_t low = 0;
    for (size_t high = list.segments; low < high;) {
        const size_t middle = (low + high) / 2;
        if (list.offsets[middle] + middle < weight)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

span next_batch(const sorter *sorter, segment_list list, size_t *taken) {
    const segsort_tuning *tuning = &sorter->tuning->segsort;
    const uint32_t threads = sorter_threads(sorter, sorter->problem.count);
    const size_t total = list.offsets[list.segments] + list.segments;
    const size_t weight = threads == 1 ? total
                                       : max_size(total / threads / tuning->batches_per_thread,
                                                  tuning->lightest_batch);
    for (size_t first; (first = __atomic_fetch_add(taken, weight, __ATOMIC_RELAXED)) < total;) {
        const span batch = {segment_at_weight(list, first),
                            segment_at_weight(list, first + weight)};
        if (batch.begin < batch.end)
            return batch;
    }
    return (span){0, 0};
}

size_t longest_for_one_thread(const sorter *sorter) {
    const uint32_t threads = sorter_threads(sorter, sorter->problem.count);
    return threads == 1
               ? SIZE_MAX
               : max_size(sorter->problem.count / threads / 4, sorter->tuning->segsort.shared_from);
}

void sort_giant_segments(const sorter *sorter, segment_list list) {
    /* A segment longer than the stride holds one of the items that are probed. */
    const size_t longest = longest_for_one_thread(sorter);
    for (size_t probe = longest; probe < sorter->problem.count;) {
        const span segment = segment_span(list, segment_holding(list, probe));
        if (segment.end - segment.begin > longest)
            sorter->methods->hybrid(sorter, item_at(sorter, list.items, segment.begin),
                                    segment.end - segment.begin);
        probe = segment.end + longest;
    }
}
