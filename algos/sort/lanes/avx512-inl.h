/* Sorting operations on AVX-512. */
#ifndef ALGOS_SORT_LANES_AVX512_INL_H
#define ALGOS_SORT_LANES_AVX512_INL_H

#include "algos/sort/lanes/split_order.h"
#include "algos/sort/lanes/word-inl.h"

#include <immintrin.h>

typedef BY_WIDTH(uint32_t, uint64_t) vec __attribute__((vector_size(64)));
typedef BY_WIDTH(__mmask16, __mmask8) lane_set;
enum { LANES = 512 / KEY_BITS, VECTOR_REGISTERS = 32, TIER_NEEDS = ISA_AVX2 | ISA_AVX512 };
#define LANE_NUMBERS                                                                               \
    BY_WIDTH(((vec){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}),                        \
             ((vec){0, 1, 2, 3, 4, 5, 6, 7}))
#define INTRINSIC(stem) BY_WIDTH(_mm512_##stem##32, _mm512_##stem##64)

ALWAYS_INLINE vec vec_load(const word *from) {
    return (vec)_mm512_loadu_si512(from);
}

ALWAYS_INLINE void vec_store(word *to, vec keys) {
    _mm512_storeu_si512(to, (__m512i)keys);
}

ALWAYS_INLINE vec vec_reverse(vec lanes) {
    return (vec)INTRINSIC(permutexvar_epi)((__m512i)((word)LANES - 1 - LANE_NUMBERS),
                                           (__m512i)lanes);
}

ALWAYS_INLINE vec vec_splat(word key) {
    return (vec){0} + key;
}

ALWAYS_INLINE lane_set lanes_above(vec a, vec b) {
    return BY_WIDTH(_mm512_cmpgt_epu32_mask, _mm512_cmpgt_epu64_mask)((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE vec vec_count_equal(vec counts, vec a, vec b) {
    const lane_set equal =
        BY_WIDTH(_mm512_cmpeq_epu32_mask, _mm512_cmpeq_epu64_mask)((__m512i)a, (__m512i)b);
    return (vec)INTRINSIC(mask_add_epi)((__m512i)counts, equal, (__m512i)counts,
                                        (__m512i)vec_splat(1));
}

#define HAS_MASKED_MEMORY

ALWAYS_INLINE lane_set lanes_within(uint32_t first, uint32_t count) {
    return lanes_above(vec_splat(count), LANE_NUMBERS + first);
}

/* The vector at `first` of `count` keys, with `padding` in the lanes past them. */
ALWAYS_INLINE vec vec_load_within(const word *keys, uint32_t first, uint32_t count, vec padding) {
    return (vec)INTRINSIC(mask_loadu_epi)((__m512i)padding, lanes_within(first, count),
                                          keys + first);
}

ALWAYS_INLINE void vec_store_within(word *keys, uint32_t first, uint32_t count, vec lanes) {
    INTRINSIC(mask_storeu_epi)(keys + first, lanes_within(first, count), (__m512i)lanes);
}

#if KEY_BITS == 32

ALWAYS_INLINE vec vec_load_values(const uint32_t *from) {
    return vec_load(from);
}

ALWAYS_INLINE void vec_store_values(uint32_t *to, vec values) {
    vec_store(to, values);
}

/* On Zen 4, compressing straight to memory is twenty times slower, and the zeroing form waits for
 * the last value of the register that it writes. */
ALWAYS_INLINE void vec_store_split(vec keys, lane_set upper, word *lower_begin, word *upper_end) {
    const vec top =
        vec_reverse((vec)_mm512_mask_compress_epi32((__m512i)keys, upper, (__m512i)keys));
    const vec split =
        (vec)_mm512_mask_compress_epi32((__m512i)top, _knot_mask16(upper), (__m512i)keys);
    vec_store(lower_begin, split);
    vec_store(upper_end - LANES, split);
}

#else

ALWAYS_INLINE vec vec_load_values(const uint32_t *from) {
    return (vec)_mm512_cvtepu32_epi64(_mm256_loadu_si256((const __m256i *)from));
}

ALWAYS_INLINE void vec_store_values(uint32_t *to, vec values) {
    _mm256_storeu_si256((__m256i *)to, _mm512_cvtepi64_epi32((__m512i)values));
}

ALWAYS_INLINE void vec_store_split(vec keys, lane_set upper, word *lower_begin, word *upper_end) {
    const vec order = (vec)_mm512_set1_epi32((int32_t)split_order[upper]) >> 4 * LANE_NUMBERS;
    const vec split = (vec)_mm512_permutexvar_epi64((__m512i)order, (__m512i)keys);
    vec_store(lower_begin, split);
    vec_store(upper_end - LANES, split);
}

#endif

ALWAYS_INLINE void vec_order(vec *a, vec *b) {
    const vec low = (vec)INTRINSIC(min_epu)((__m512i)*a, (__m512i)*b);
#ifdef MAX_BY_XOR
    *b = (vec)_mm512_ternarylogic_epi32((__m512i)*b, (__m512i)*a, (__m512i)low, 0x96);
#else
    *b = (vec)INTRINSIC(max_epu)((__m512i)*a, (__m512i)*b);
#endif
    *a = low;
}

ALWAYS_INLINE void vec_order_pairs(vec *a, vec *b, vec *a_values, vec *b_values) {
    const lane_set swap = lanes_above(*a, *b);
    const vec first = (vec)INTRINSIC(mask_blend_epi)(swap, (__m512i)*a_values, (__m512i)*b_values);
    *b_values = (vec)INTRINSIC(mask_blend_epi)(swap, (__m512i)*b_values, (__m512i)*a_values);
    *a_values = first;
    vec_order(a, b);
}

ALWAYS_INLINE void vec_zip(vec *a, vec *b, uint32_t span) {
    const __m512i x = (__m512i)*a;
    const __m512i y = (__m512i)*b;
    if (span == LANES / 4) {
        *a = (vec)INTRINSIC(unpacklo_epi)(x, y);
        *b = (vec)INTRINSIC(unpackhi_epi)(x, y);
        return;
    }
    const vec within = LANE_NUMBERS & (span - 1);
    const vec low = LANE_NUMBERS - within + (within >> 1) + (within & 1) * (word)LANES;
    *a = (vec)INTRINSIC(permutex2var_epi)(x, (__m512i)low, y);
    *b = (vec)INTRINSIC(permutex2var_epi)(x, (__m512i)(low + span / 2), y);
}

ALWAYS_INLINE vec vec_load_quads(const word *const *quads) {
    __m512i keys = _mm512_castsi128_si512(_mm_loadu_si128((const __m128i *)quads[0]));
    keys = _mm512_inserti32x4(keys, _mm_loadu_si128((const __m128i *)quads[1]), 1);
    keys = _mm512_inserti32x4(keys, _mm_loadu_si128((const __m128i *)quads[2]), 2);
    return (vec)_mm512_inserti32x4(keys, _mm_loadu_si128((const __m128i *)quads[3]), 3);
}

ALWAYS_INLINE void vec_store_quad(word *to, vec keys, size_t quad) {
    _mm_storeu_si128((__m128i *)to, quad == 0   ? _mm512_castsi512_si128((__m512i)keys)
                                    : quad == 1 ? _mm512_extracti32x4_epi32((__m512i)keys, 1)
                                    : quad == 2 ? _mm512_extracti32x4_epi32((__m512i)keys, 2)
                                                : _mm512_extracti32x4_epi32((__m512i)keys, 3));
}

ALWAYS_INLINE vec vec_load_offsets(const uint64_t *from) {
    return (vec)BY_WIDTH(_mm512_permutex2var_epi32(_mm512_loadu_si512(from),
                                                   (__m512i)(2 * LANE_NUMBERS),
                                                   _mm512_loadu_si512(from + LANES / 2)),
                         _mm512_loadu_si512(from));
}

ALWAYS_INLINE vec vec_pad(vec keys, vec lengths, word row) {
    return (vec)INTRINSIC(mask_mov_epi)(_mm512_set1_epi32(-1), lanes_above(lengths, vec_splat(row)),
                                        (__m512i)keys);
}

#endif
