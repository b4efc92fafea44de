#include "algos/segsort/strategies.h"

enum {
    BATCHES_PER_THREAD = 32, /* more even out the threads' work */
    LIGHTEST_BATCH = 8192,   /* in items and segments; it repays two binary searches */
};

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

span next_batch(segment_list list, uint32_t threads, size_t *taken) {
    const size_t total = list.offsets[list.segments] + list.segments;
    const size_t weight =
        threads == 1 ? total : max_size(total / threads / BATCHES_PER_THREAD, LIGHTEST_BATCH);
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
               : max_size(sorter->problem.count / threads / 4, sorter->tuning->sort.team_from);
}
