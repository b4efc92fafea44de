/* Segmented sorting on the CPU. Pairs are laid out as in algos/sort/sorter.h. */
#ifndef ALGOS_SEGSORT_SEGSORTER_H
#define ALGOS_SEGSORT_SEGSORTER_H

#include "algos/segsort/strategies.h"
#include "algos/segsort/strategy.h"

typedef struct {
    seg_strategy strategy;
    sort_method method;
    sorter typed;
    sorter wide; /* SEG_FIX only, as is `wide_items`. It shares the other's memory. */
    void *wide_items;
} segsorter;

/* With SORT_RADIX, the default, each strategy has kernels of its own. */
size_t segsorter_bytes(seg_strategy strategy, sorter_spec spec);
void segsorter_init(segsorter *sorter, seg_strategy strategy, sorter_spec spec, uint8_t *memory);

/* `values` and `parallel_form` are as for sorter_run(). Returns whether SEG_FIX widened its keys.
 */
bool segsorter_run(const segsorter *sorter, segment_list list, uint32_t *values,
                   bool parallel_form);

#endif
