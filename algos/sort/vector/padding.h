/* Loading the end of a run where memory cannot be masked. */
#ifndef ALGOS_SORT_VECTOR_PADDING_H
#define ALGOS_SORT_VECTOR_PADDING_H

#include "algos/sort/tier.h"

/* For a vector that has moved back to fit: the `repeated` keys that it shares with earlier ones
 * become the largest key. */
ALWAYS_INLINE vec load_moved_back(const word *from, size_t repeated) {
    static const word ones_then_zeros[SORT_MAX_ABREAST + LANES] = {[0 ... SORT_MAX_ABREAST - 1] =
                                                                       UINT32_MAX};
    return vec_load(from) | vec_load(ones_then_zeros + SORT_MAX_ABREAST - repeated);
}

#endif
