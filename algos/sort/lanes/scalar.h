/* One key to a register. */
#ifndef ALGOS_SORT_LANES_SCALAR_H
#define ALGOS_SORT_LANES_SCALAR_H

#include "algos/sort/lanes/word.h"

typedef word vec;
enum { LANES = 1, VECTOR_REGISTERS = 16, TIER_NEEDS = 0 };
#define LANE_NUMBERS ((vec)0)

ALWAYS_INLINE vec vec_load(const word *from) {
    return *from;
}

ALWAYS_INLINE void vec_store(word *to, vec keys) {
    *to = keys;
}

ALWAYS_INLINE vec vec_load_values(const uint32_t *from) {
    return *from;
}

ALWAYS_INLINE void vec_store_values(uint32_t *to, vec values) {
    *to = (uint32_t)values;
}

ALWAYS_INLINE void vec_order(vec *a, vec *b) {
    const vec low = *a < *b ? *a : *b;
    *b = *a < *b ? *b : *a;
    *a = low;
}

ALWAYS_INLINE void vec_order_pairs(vec *a, vec *b, vec *a_values, vec *b_values) {
    const vec change = (*a_values ^ *b_values) & -(vec)(*a > *b);
    *a_values ^= change;
    *b_values ^= change;
    vec_order(a, b);
}

ALWAYS_INLINE void vec_zip(vec *a, vec *b, uint32_t span) {
    (void)a, (void)b, (void)span;
}

ALWAYS_INLINE vec vec_reverse(vec lanes) {
    return lanes;
}

ALWAYS_INLINE vec vec_raise(vec lanes, size_t by) {
    (void)by;
    return lanes;
}

#endif
