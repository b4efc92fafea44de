/* The CPU strategies, on encoded keys, and how they divide their work. */
#ifndef ALGOS_SEGSORT_STRATEGIES_H
#define ALGOS_SEGSORT_STRATEGIES_H

#include "algos/sort/sorter.h"

/* Segment i is items[offsets[i], offsets[i + 1]). The offsets run from 0 to the problem's count. */
typedef struct {
    void *items;
    const uint64_t *offsets;
    size_t segments;
} segment_list;

/* Returns whether it had to widen the keys, into `wide_items`. */
bool seg_fix(const sorter *narrow, const sorter *wide, void *wide_items, segment_list list);
void seg_merge(const sorter *sorter, segment_list list);
void seg_binned(const sorter *sorter, segment_list list);

static inline span segment_span(segment_list list, size_t segment) {
    return (span){list.offsets[segment], list.offsets[segment + 1]};
}

/* The segment that holds an item. */
size_t segment_holding(segment_list list, size_t index);

/* A batch starts at most this many segments and items together, so it mostly stays in L1. */
enum { BATCH_WEIGHT = 4096 };

/* One thread's place in the list. It starts as zeros but for `taken`, which all threads share. */
typedef struct {
    size_t *taken;
    size_t weight; /* where the batch ends */
    span segments;
} batch_cursor;

/* Moves on to a batch that no thread has had. False when there is none. */
bool next_batch(batch_cursor *cursor, segment_list list);

#endif
