/* The CPU strategies, and how they divide their work. */
#ifndef ALGOS_SEGSORT_STRATEGIES_H
#define ALGOS_SEGSORT_STRATEGIES_H

#include "algos/sort/sorter.h"

/* Segment i is items[offsets[i], offsets[i + 1]). The offsets start at 0. */
typedef struct {
    void *items;
    const uint64_t *offsets;
    size_t segments;
} segment_list;

/* These two take encoded keys. The first returns whether it had to widen the keys, into
 * `wide_items`. */
bool seg_fix(const sorter *narrow, const sorter *wide, void *wide_items, segment_list list);
void seg_merge(const sorter *sorter, segment_list list);

void seg_binned(const sorter *sorter, segment_list list);

/* The same for pairs with no NaNs, stably. */
void seg_binned_stably(const sorter *sorter, segment_list list);

/* Has the whole team sort, in turn, the segments that are too long for one thread. */
void sort_giant_segments(const sorter *sorter, segment_list list);

static inline span segment_span(segment_list list, size_t segment) {
    return (span){list.offsets[segment], list.offsets[segment + 1]};
}

/* A longer segment is worth sharing among all threads. */
size_t longest_for_one_thread(const sorter *sorter);

/* The segment that holds an item. */
size_t segment_holding(segment_list list, size_t index);

/* Gives the next run of segments that no thread has had, or an empty one when there is none. The
 * threads share `taken`, which starts at 0. */
span next_batch(const sorter *sorter, segment_list list, size_t *taken);

#endif
