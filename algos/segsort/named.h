/* Segmented sorting by a method that the caller has named. The strategy still divides the work, but
 * the method sorts every piece, and the method's promise holds for the whole: nothing here needs a
 * workspace, or changes the order of equal keys. */
#ifndef ALGOS_SEGSORT_NAMED_H
#define ALGOS_SEGSORT_NAMED_H

#include "algos/segsort/strategies.h"
#include "algos/segsort/strategy.h"

typedef struct {
    sorter sorter;
    uint32_t *values; /* if they are apart from the keys */
} named_sort;

void seg_named(const named_sort *sort, pb_segsort_method strategy, segment_list list);

#endif
