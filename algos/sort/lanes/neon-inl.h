/* Sorting operations on NEON. */
#ifndef ALGOS_SORT_LANES_NEON_INL_H
#define ALGOS_SORT_LANES_NEON_INL_H

#include "algos/sort/lanes/split_order.h"
#include "algos/sort/lanes/word-inl.h"

#include <arm_neon.h>

typedef BY_WIDTH(uint32x4_t, uint64x2_t) vec;
typedef uint32_t lane_set;
enum { LANES = 128 / KEY_BITS, VECTOR_REGISTERS = 32, TIER_NEEDS = ISA_NEON };
#define LANE_NUMBERS BY_WIDTH(((vec){0, 1, 2, 3}), ((vec){0, 1}))
#define INTRINSIC(stem) BY_WIDTH(stem##_u32, stem##_u64)

ALWAYS_INLINE vec vec_load(const word *from) {
    return INTRINSIC(vld1q)(from);
}

ALWAYS_INLINE void vec_store(word *to, vec keys) {
    INTRINSIC(vst1q)(to, keys);
}

ALWAYS_INLINE vec vec_load_values(const uint32_t *from) {
    return BY_WIDTH(vld1q_u32(from), vmovl_u32(vld1_u32(from)));
}

ALWAYS_INLINE void vec_store_values(uint32_t *to, vec values) {
    BY_WIDTH(vst1q_u32(to, values), vst1_u32(to, vmovn_u64(values)));
}

ALWAYS_INLINE void vec_swap_where(vec mask, vec *a, vec *b) {
    const vec first = INTRINSIC(vbslq)(mask, *b, *a);
    *b = INTRINSIC(vbslq)(mask, *a, *b);
    *a = first;
}

ALWAYS_INLINE void vec_order(vec *a, vec *b) {
#if KEY_BITS == 32
    const vec low = vminq_u32(*a, *b);
    *b = vmaxq_u32(*a, *b);
    *a = low;
#else
    vec_swap_where(vcgtq_u64(*a, *b), a, b);
#endif
}

ALWAYS_INLINE void vec_order_pairs(vec *a, vec *b, vec *a_values, vec *b_values) {
    vec_swap_where(INTRINSIC(vcgtq)(*a, *b), a_values, b_values);
    vec_order(a, b);
}

ALWAYS_INLINE void vec_zip(vec *a, vec *b, uint32_t span) {
    const vec low = span == LANES ? INTRINSIC(vzip1q)(*a, *b) : INTRINSIC(vtrn1q)(*a, *b);
    *b = span == LANES ? INTRINSIC(vzip2q)(*a, *b) : INTRINSIC(vtrn2q)(*a, *b);
    *a = low;
}

ALWAYS_INLINE vec vec_reverse(vec lanes) {
    const vec halves = BY_WIDTH(vrev64q_u32(lanes), lanes);
    return INTRINSIC(vextq)(halves, halves, LANES / 2);
}

ALWAYS_INLINE vec vec_raise(vec lanes, size_t by) {
    const uint8x16_t bytes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return (vec)vqtbl1q_u8((uint8x16_t)lanes, bytes - (uint8_t)(by * sizeof(word)));
}

ALWAYS_INLINE vec vec_splat(word key) {
    return INTRINSIC(vdupq_n)(key);
}

ALWAYS_INLINE lane_set lanes_above(vec a, vec b) {
    return (lane_set)INTRINSIC(vaddvq)(INTRINSIC(vcgtq)(a, b) & vec_splat(1) << LANE_NUMBERS);
}

ALWAYS_INLINE vec vec_count_equal(vec counts, vec a, vec b) {
    return counts - INTRINSIC(vceqq)(a, b);
}

ALWAYS_INLINE void vec_store_split(vec keys, lane_set upper, word *lower_begin, word *upper_end) {
    /* The lanes that this tier lacks count as upper ones, and so stay out of the way. */
    const uint32_t order = BY_WIDTH(split_order[upper | 0xF0], split_order_doubled[upper | 0xC]);
    const uint32x4_t lanes = vdupq_n_u32(order) >> (uint32x4_t){0, 4, 8, 12} & 3;
    const vec split =
        (vec)vqtbl1q_u8((uint8x16_t)keys, (uint8x16_t)(lanes * 0x04040404 + 0x03020100));
    vec_store(lower_begin, split);
    vec_store(upper_end - LANES, split);
}

ALWAYS_INLINE vec vec_load_quads(const word *const *quads) {
    return vec_load(quads[0]);
}

ALWAYS_INLINE void vec_store_quad(word *to, vec keys, size_t quad) {
    (void)quad;
    vec_store(to, keys);
}

ALWAYS_INLINE vec vec_load_offsets(const uint64_t *from) {
    return BY_WIDTH(vmovn_high_u64(vmovn_u64(vld1q_u64(from)), vld1q_u64(from + 2)),
                    vld1q_u64(from));
}

ALWAYS_INLINE vec vec_pad(vec keys, vec lengths, word row) {
    return keys | INTRINSIC(vcleq)(lengths, vec_splat(row));
}

#endif
