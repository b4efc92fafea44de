/* Segmented sorting on the CPU. Pairs are packed, as in algos/sort/sorter.h. */
#ifndef ALGOS_SEGSORT_SEGSORTER_H
#define ALGOS_SEGSORT_SEGSORTER_H

#include "algos/segsort/strategies.h"
#include "algos/segsort/strategy.h"

typedef struct {
    seg_strategy strategy;
    sorter typed;
    sorter wide; /* SEG_FIX only, as is `wide_items`. It shares the other's memory. */
    void *wide_items;
} segsorter;

/* The strategy chooses the method, whatever `spec` says. */
size_t segsorter_bytes(seg_strategy strategy, sorter_spec spec);
void segsorter_init(segsorter *sorter, seg_strategy strategy, sorter_spec spec, uint8_t *memory);

/* Returns whether SEG_FIX had to widen its keys. */
bool segsorter_run(const segsorter *sorter, segment_list list);

#endif
