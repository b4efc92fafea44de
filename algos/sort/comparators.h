/* Batcher's two sorting networks ("Sorting networks and their applications", 1968), in the form
 * where every comparator puts the smaller key at the lower index. Cutting such a network off at any
 * length leaves a network for that length.
 *
 * Phase p merges runs of 2^p keys, in steps p down to 0. These give the higher index that `i` meets
 * in a step, or `i` itself if it meets none. */
#ifndef ALGOS_SORT_COMPARATORS_H
#define ALGOS_SORT_COMPARATORS_H

#include "algos/runtime/base.h"

ALWAYS_INLINE uint32_t bitonic_partner(uint32_t i, uint32_t phase, uint32_t step) {
    const uint32_t j = i ^ (step == phase ? (2U << step) - 1 : 1U << step);
    return j > i ? j : i;
}

/* Odd-even merging needs fewer comparators: 19 against 24 for eight keys. */
ALWAYS_INLINE uint32_t odd_even_partner(uint32_t i, uint32_t phase, uint32_t step) {
    const uint32_t j = i + (1U << step);
    const bool same_merge = i >> (phase + 1) == j >> (phase + 1);
    return same_merge && (i >> step & 1) == (step != phase) ? j : i;
}

#endif
