/* Loading the end of a run where memory cannot be masked. */
#ifndef ALGOS_SORT_VECTOR_PADDING_H
#define ALGOS_SORT_VECTOR_PADDING_H

#include "algos/sort/tier.h"

/* A vector that has moved back to fit shares its first `repeated` keys with earlier ones. This has
 * all bits set in those lanes. */
ALWAYS_INLINE vec repeated_lanes(size_t repeated) {
    static const word ones_then_zeros[SORT_MAX_LANEWISE + LANES] = {[0 ... SORT_MAX_LANEWISE - 1] =
                                                                        (word)UINT64_MAX};
    return vec_load(ones_then_zeros + SORT_MAX_LANEWISE - repeated) ^ vec_splat(0);
}

#endif
