/* Segmented sorting on the CPU. Pairs are laid out as in algos/sort/run.h. */
#ifndef ALGOS_SEGSORT_SEGSORTER_H
#define ALGOS_SEGSORT_SEGSORTER_H

#include "algos/segsort/strategies.h"
#include "algos/segsort/strategy.h"
#include "algos/sort/setup.h"

typedef struct {
    pb_segsort_method strategy;
    /* With the default sort each strategy has kernels of its own, though not all are stable. */
    bool has_own_kernels;
    sorter typed;
    sorter wide;  /* for fixed keys that outgrow the others' width; it follows them in the memory */
    size_t bytes; /* of memory, which starts on a cache line */
} segsorter;

segsorter segsorter_for(pb_segsort_method strategy, const sort_setup *setup);

/* `values` is as for sorter_run(). Returns whether the fix method widened its keys. */
bool segsorter_run(const segsorter *planned, segment_list list, uint32_t *values, uint8_t *memory);

#endif
