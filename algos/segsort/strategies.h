/* The CPU strategies, on encoded keys, and how they divide their work. */
#ifndef ALGOS_SEGSORT_STRATEGIES_H
#define ALGOS_SEGSORT_STRATEGIES_H

#include "algos/segsort/segsorter.h"

bool seg_fix(const segsorter *sorter, segment_list list);
void seg_merge(const sorter *sorter, segment_list list);
void seg_binned(const sorter *sorter, segment_list list);

static inline span segment_span(segment_list list, size_t segment) {
    return (span){list.offsets[segment], list.offsets[segment + 1]};
}

/* The segment that holds an item. */
size_t segment_holding(segment_list list, size_t index);

/* A batch starts at most this many segments and items together, so it mostly stays in L1. */
enum { BATCH_WEIGHT = 4096 };

/* Hands out every segment, a batch at a time, to whichever thread is free. */
void for_each_batch(const sorter *sorter, segment_list list,
                    void (*work)(const struct sorter *sorter, uint32_t thread, segment_list list,
                                 span segments));

#endif
