/* Segmented sorting of 32-bit keys on the CPU. Pairs are packed, as in algos/sort/sorter.h. */
#ifndef ALGOS_SEGSORT_SEGSORTER_H
#define ALGOS_SEGSORT_SEGSORTER_H

#include "algos/segsort/strategy.h"
#include "algos/sort/sorter.h"

typedef struct {
    seg_strategy strategy;
    sorter typed;   /* encodes and decodes */
    sorter encoded; /* shares its memory, and takes the keys to be unsigned */
    sorter wide;    /* SEG_FIX only, as is `wide_items` */
    void *wide_items;
} segsorter;

/* Segment i is items[offsets[i], offsets[i + 1]). The offsets run from 0 to the shape's count. */
typedef struct {
    void *items;
    const uint64_t *offsets;
    size_t segments;
} segment_list;

size_t segsorter_bytes(seg_strategy strategy, sort_shape shape, uint32_t threads);

/* Free it either way. */
bool segsorter_init(segsorter *sorter, seg_strategy strategy, sort_shape shape, isa_set isa,
                    uint32_t threads, pb_error *error);
void segsorter_free(segsorter *sorter);

/* Returns whether SEG_FIX had to widen its keys. */
bool segsorter_run(const segsorter *sorter, segment_list list);

#endif
