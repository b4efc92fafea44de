/* Sorting operations on AVX2. */
#ifndef ALGOS_SORT_LANES_AVX2_INL_H
#define ALGOS_SORT_LANES_AVX2_INL_H

#include "algos/sort/lanes/split_order.h"
#include "algos/sort/lanes/word-inl.h"

#include <immintrin.h>

typedef BY_WIDTH(uint32_t, uint64_t) vec __attribute__((vector_size(32)));
typedef uint32_t lane_set;
enum { LANES = 256 / KEY_BITS, VECTOR_REGISTERS = 16, TIER_NEEDS = ISA_AVX2 };
#define LANE_NUMBERS BY_WIDTH(((vec){0, 1, 2, 3, 4, 5, 6, 7}), ((vec){0, 1, 2, 3}))

/* 64-bit lanes compare only as signed, so those keys have their top bit flipped while loaded. */
#define KEY_BIAS BY_WIDTH(0U, (uint64_t)1 << 63)

ALWAYS_INLINE vec vec_load(const word *from) {
    return (vec)_mm256_loadu_si256((const __m256i *)from) ^ (KEY_BIAS);
}

ALWAYS_INLINE void vec_store(word *to, vec keys) {
    _mm256_storeu_si256((__m256i *)to, (__m256i)(keys ^ (KEY_BIAS)));
}

ALWAYS_INLINE vec vec_splat(word key) {
    return (vec){0} + (key ^ (KEY_BIAS));
}

ALWAYS_INLINE vec vec_count_equal(vec counts, vec a, vec b) {
    return counts - (vec)(a == b);
}

/* `b` in the lanes that `mask` fills, and `a` elsewhere. */
ALWAYS_INLINE vec vec_select(vec mask, vec a, vec b) {
    return (vec)_mm256_blendv_ps((__m256)a, (__m256)b, (__m256)mask);
}

ALWAYS_INLINE void vec_swap_where(vec mask, vec *a, vec *b) {
    const vec first = vec_select(mask, *a, *b);
    *b = vec_select(mask, *b, *a);
    *a = first;
}

#if KEY_BITS == 32

ALWAYS_INLINE vec vec_load_values(const uint32_t *from) {
    return vec_load(from);
}

ALWAYS_INLINE void vec_store_values(uint32_t *to, vec values) {
    vec_store(to, values);
}

ALWAYS_INLINE void vec_order(vec *a, vec *b) {
    const vec low = (vec)_mm256_min_epu32((__m256i)*a, (__m256i)*b);
    *b = (vec)_mm256_max_epu32((__m256i)*a, (__m256i)*b);
    *a = low;
}

ALWAYS_INLINE void vec_order_pairs(vec *a, vec *b, vec *a_values, vec *b_values) {
    const vec before = *a;
    vec_order(a, b);
    const vec kept = (vec)(*a == before);
    const vec first = vec_select(kept, *b_values, *a_values);
    *b_values = vec_select(kept, *a_values, *b_values);
    *a_values = first;
}

ALWAYS_INLINE vec vec_reverse(vec lanes) {
    return (vec)_mm256_permutevar8x32_epi32((__m256i)lanes, (__m256i)(7 - LANE_NUMBERS));
}

ALWAYS_INLINE vec vec_load_offsets(const uint64_t *from) {
    const __m256 low_halves = _mm256_shuffle_ps((__m256)vec_load((const word *)from),
                                                (__m256)vec_load((const word *)from + LANES), 0x88);
    return (vec)_mm256_permute4x64_epi64((__m256i)low_halves, 0xD8);
}

/* A length of 2^31 or more would count as negative, were it not for the minimum. */
ALWAYS_INLINE vec vec_pad(vec keys, vec lengths, word row) {
    const __m256i capped = _mm256_min_epu32((__m256i)lengths, _mm256_set1_epi32(INT32_MAX));
    return keys | (vec)_mm256_cmpgt_epi32((__m256i)vec_splat(row + 1), capped);
}

ALWAYS_INLINE lane_set lanes_above(vec a, vec b) {
    return (lane_set)_mm256_movemask_ps(
        (__m256)_mm256_cmpgt_epi32((__m256i)(a ^ 1U << 31), (__m256i)(b ^ 1U << 31)));
}

#else

ALWAYS_INLINE vec vec_load_values(const uint32_t *from) {
    return (vec)_mm256_cvtepu32_epi64(_mm_loadu_si128((const __m128i *)from));
}

ALWAYS_INLINE void vec_store_values(uint32_t *to, vec values) {
    const __m256i evens = _mm256_setr_epi32(0, 2, 4, 6, 0, 2, 4, 6);
    _mm_storeu_si128((__m128i *)to,
                     _mm256_castsi256_si128(_mm256_permutevar8x32_epi32((__m256i)values, evens)));
}

ALWAYS_INLINE void vec_order(vec *a, vec *b) {
    vec_swap_where((vec)_mm256_cmpgt_epi64((__m256i)*a, (__m256i)*b), a, b);
}

ALWAYS_INLINE void vec_order_pairs(vec *a, vec *b, vec *a_values, vec *b_values) {
    vec_swap_where((vec)_mm256_cmpgt_epi64((__m256i)*a, (__m256i)*b), a_values, b_values);
    vec_order(a, b);
}

ALWAYS_INLINE vec vec_reverse(vec lanes) {
    return (vec)_mm256_permute4x64_epi64((__m256i)lanes, 0x1B);
}

ALWAYS_INLINE vec vec_load_offsets(const uint64_t *from) {
    return (vec)_mm256_loadu_si256((const __m256i *)from);
}

ALWAYS_INLINE vec vec_pad(vec keys, vec lengths, word row) {
    const __m256i present = _mm256_cmpgt_epi64((__m256i)lengths, _mm256_set1_epi64x((int64_t)row));
    return vec_select((vec)present, vec_splat(UINT64_MAX), keys);
}

ALWAYS_INLINE lane_set lanes_above(vec a, vec b) {
    return (lane_set)_mm256_movemask_pd((__m256d)_mm256_cmpgt_epi64((__m256i)a, (__m256i)b));
}

#endif

ALWAYS_INLINE vec vec_raise(vec lanes, size_t by) {
    static const uint32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7};
    const uint32_t *order = numbers + (0 - by) % LANES * (KEY_BITS / 32);
    return (vec)_mm256_permutevar8x32_epi32((__m256i)lanes,
                                            _mm256_loadu_si256((const __m256i *)order));
}

ALWAYS_INLINE void vec_store_split(vec keys, lane_set upper, word *lower_begin, word *upper_end) {
    const __m256i order = _mm256_srlv_epi32(
        _mm256_set1_epi32((int32_t)BY_WIDTH(split_order, split_order_doubled)[upper]),
        _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
    const vec split = (vec)_mm256_permutevar8x32_epi32((__m256i)keys, order);
    vec_store(lower_begin, split);
    vec_store(upper_end - LANES, split);
}

/* Shuffles within 128-bit halves cost less, so networks cross them only by this. */
#define HAS_HALVES
ALWAYS_INLINE void vec_trade_halves(vec *a, vec *b) {
    const __m256i x = (__m256i)*a;
    *a = (vec)_mm256_inserti128_si256(x, _mm256_castsi256_si128((__m256i)*b), 1);
    *b = (vec)_mm256_permute2x128_si256(x, (__m256i)*b, 0x31);
}

ALWAYS_INLINE vec vec_load_quads(const word *const *quads) {
    return (vec)_mm256_loadu2_m128i((const __m128i *)quads[1], (const __m128i *)quads[0]) ^
           (KEY_BIAS);
}

ALWAYS_INLINE void vec_store_quad(word *to, vec keys, size_t quad) {
    const __m256i stored = (__m256i)(keys ^ (KEY_BIAS));
    _mm_storeu_si128((__m128i *)to,
                     quad ? _mm256_extracti128_si256(stored, 1) : _mm256_castsi256_si128(stored));
}

ALWAYS_INLINE void vec_zip(vec *a, vec *b, uint32_t span) {
    const __m256i x = (__m256i)*a;
    const __m256i y = (__m256i)*b;
    const __m256i low = BY_WIDTH(_mm256_unpacklo_epi32, _mm256_unpacklo_epi64)(x, y);
    const __m256i high = BY_WIDTH(_mm256_unpackhi_epi32, _mm256_unpackhi_epi64)(x, y);
    if (span >= LANES / 2) {
        *a = (vec)low;
        *b = (vec)high;
        if (span == LANES)
            vec_trade_halves(a, b);
    } else {
        *a = (vec)_mm256_blend_epi32(x, _mm256_slli_epi64(y, 32), 0xAA);
        *b = (vec)_mm256_blend_epi32(_mm256_srli_epi64(x, 32), y, 0xAA);
    }
}

#endif
