/* Vectors that may pass the end of an array of keys. */
#ifndef ALGOS_SORT_VECTOR_PADDING_INL_H
#define ALGOS_SORT_VECTOR_PADDING_INL_H

#include "algos/sort/tier.h"

/* A vector that has moved back to fit shares its first `repeated` keys with earlier ones. This has
 * all bits set in those lanes. */
ALWAYS_INLINE vec repeated_lanes(size_t repeated) {
    static const word ones_then_zeros[SORT_MAX_LANEWISE + LANES] = {[0 ... SORT_MAX_LANEWISE - 1] =
                                                                        (word)UINT64_MAX};
    return vec_load(ones_then_zeros + SORT_MAX_LANEWISE - repeated) ^ vec_splat(0);
}

#ifdef HAS_MASKED_MEMORY

ALWAYS_INLINE vec load_ragged(const word *keys, uint32_t count, uint32_t first, vec padding) {
    return vec_load_within(keys, first, count, padding);
}

ALWAYS_INLINE void store_ragged(word *keys, uint32_t count, uint32_t first, vec lanes) {
    vec_store_within(keys, first, count, lanes);
}

#else

/* A vector that would pass the end moves back until it fits. */
ALWAYS_INLINE vec load_ragged(const word *keys, uint32_t count, uint32_t first, vec padding) {
    const size_t start = min_size(first, count - (size_t)LANES);
    const vec repeated = repeated_lanes(first - start);
    return (vec_load(keys + start) & ~repeated) | (padding & repeated);
}

/* This spoils the keys before `first`, so arrays are stored from back to front. */
ALWAYS_INLINE void store_ragged(word *keys, uint32_t count, uint32_t first, vec lanes) {
    const size_t start = min_size(first, count - (size_t)LANES);
    vec_store(keys + start, vec_raise(lanes, first - start));
}

#endif

#endif
