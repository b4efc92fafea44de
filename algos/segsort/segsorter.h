/* Segmented sorting of 32-bit keys on the CPU. Pairs are packed, as in algos/sort/sorter.h. */
#ifndef ALGOS_SEGSORT_SEGSORTER_H
#define ALGOS_SEGSORT_SEGSORTER_H

#include "algos/segsort/strategies.h"
#include "algos/segsort/strategy.h"

typedef struct {
    seg_strategy strategy;
    sorter typed;   /* encodes and decodes */
    sorter encoded; /* shares its memory, and takes the keys to be unsigned */
    sorter wide;    /* SEG_FIX only, as is `wide_items` */
    void *wide_items;
} segsorter;

size_t segsorter_bytes(seg_strategy strategy, sort_problem problem, uint32_t threads);

/* `memory` has segsorter_bytes(), and starts on a cache line. */
void segsorter_init(segsorter *sorter, seg_strategy strategy, sort_problem problem, isa_set isa,
                    uint32_t threads, uint8_t *memory);

/* Returns whether SEG_FIX had to widen its keys. */
bool segsorter_run(const segsorter *sorter, segment_list list);

#endif
