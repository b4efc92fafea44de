/* One key to a register. */
#ifndef ALGOS_SORT_LANES_SCALAR_INL_H
#define ALGOS_SORT_LANES_SCALAR_INL_H

#include "algos/sort/lanes/word-inl.h"

typedef word vec;
typedef uint32_t lane_set;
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

ALWAYS_INLINE vec vec_splat(word key) {
    return key;
}

ALWAYS_INLINE lane_set lanes_above(vec a, vec b) {
    return a > b;
}

ALWAYS_INLINE vec vec_count_equal(vec counts, vec a, vec b) {
    return counts + (a == b);
}

ALWAYS_INLINE void vec_store_split(vec keys, lane_set upper, word *lower_begin, word *upper_end) {
    (void)upper;
    *lower_begin = upper_end[-1] = keys;
}

ALWAYS_INLINE vec vec_load_quads(const word *const *quads) {
    return *quads[0];
}

ALWAYS_INLINE void vec_store_quad(word *to, vec keys, size_t quad) {
    (void)quad;
    *to = keys;
}

ALWAYS_INLINE vec vec_load_offsets(const uint64_t *from) {
    return (word)*from;
}

ALWAYS_INLINE vec vec_pad(vec keys, vec lengths, word row) {
    return keys | (0 - (word)(lengths <= row));
}

#endif
