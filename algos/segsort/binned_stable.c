/* The binned sort's stable form. Its lanes would order equal keys by their values, so short
 * segments go through it as tags, which end in their positions, a few thousand items at a time. */
#include "algos/runtime/float_state.h"
#include "algos/segsort/strategies.h"

enum { MOST_TAGGED_SEGMENTS = 1024 };

static void sort_tags(const sorter *sorter, void *tags, const uint64_t *offsets, size_t segments) {
    seg_binned(sorter, (segment_list){tags, offsets, segments});
}

/* Sorts some segments from `first` on, and returns the next. */
static NEVER_INLINE size_t sort_some(const sorter *whole, uint32_t thread, segment_list list,
                                     size_t first, size_t end) {
    const size_t start = list.offsets[first];
    const size_t longest = whole->narrow->network_max;
    uint64_t offsets[MOST_TAGGED_SEGMENTS + 1];
    size_t segments = 0;
    for (offsets[0] = 0; segments < min_size(end - first, MOST_TAGGED_SEGMENTS); segments++) {
        const uint64_t next = list.offsets[first + segments + 1] - start;
        if (next > SORT_MAX_TAGGED || next - offsets[segments] > longest)
            break;
        offsets[segments + 1] = next;
    }
    const sorter own = sorter_share(whole, thread, start);
    void *items = item_at(whole, list.items, start);
    if (offsets[segments] > longest) {
        own.methods->stable_segments(&own, items, offsets, segments, sort_tags);
        return first + segments;
    }
    for (size_t i = 0; i < segments; i++)
        own.methods->hybrid(&own, item_at(whole, items, offsets[i]), offsets[i + 1] - offsets[i]);
    return first + segments;
}

static void sort_batches(const sorter *whole, uint32_t thread, segment_list list, size_t *taken) {
    const size_t longest_alone = longest_for_one_thread(whole);
    const float_state callers = float_state_hold();
    for (span batch; (batch = next_batch(whole, list, taken)).end > 0;) {
        while (batch.begin < batch.end) {
            const span segment = segment_span(list, batch.begin);
            const size_t length = segment.end - segment.begin;
            if (length <= whole->narrow->network_max) {
                batch.begin = sort_some(whole, thread, list, batch.begin, batch.end);
                continue;
            }
            const sorter own = sorter_share(whole, thread, segment.begin);
            if (length <= longest_alone)
                own.methods->hybrid(&own, item_at(whole, list.items, segment.begin), length);
            batch.begin++;
        }
    }
    float_state_restore(&callers);
}

void seg_binned_stably(const sorter *sorter, segment_list list) {
    size_t taken = 0;
    FOR_EACH_SHARE(sorter, sorter_threads(sorter, sorter->problem.count),
                   sort_batches(sorter, part, list, &taken));
    sort_giant_segments(sorter, list);
}
