/* Sorting operations on AVX-512. */
#ifndef ALGOS_SORT_LANES_AVX512_H
#define ALGOS_SORT_LANES_AVX512_H

#include "algos/sort/lanes/word.h"

#include <immintrin.h>

typedef BY_WIDTH(uint32_t, uint64_t) vec __attribute__((vector_size(64)));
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

#if KEY_BITS == 32

ALWAYS_INLINE vec vec_load_values(const uint32_t *from) {
    return vec_load(from);
}

ALWAYS_INLINE void vec_store_values(uint32_t *to, vec values) {
    vec_store(to, values);
}

#define HAS_MASKED_MEMORY

ALWAYS_INLINE __mmask16 lanes_below(uint32_t count, uint32_t first) {
    return _mm512_cmplt_epu32_mask((__m512i)(LANE_NUMBERS + first),
                                   _mm512_set1_epi32((int32_t)count));
}

/* The vector at `first` of `count` keys, with the largest key in the lanes past them. */
ALWAYS_INLINE vec vec_load_within(const word *keys, uint32_t first, uint32_t count) {
    return (vec)_mm512_mask_loadu_epi32(_mm512_set1_epi32(-1), lanes_below(count, first),
                                        keys + first);
}

ALWAYS_INLINE void vec_store_within(word *keys, uint32_t first, uint32_t count, vec lanes) {
    _mm512_mask_storeu_epi32(keys + first, lanes_below(count, first), (__m512i)lanes);
}

#else

ALWAYS_INLINE vec vec_load_values(const uint32_t *from) {
    return (vec)_mm512_cvtepu32_epi64(_mm256_loadu_si256((const __m256i *)from));
}

ALWAYS_INLINE void vec_store_values(uint32_t *to, vec values) {
    _mm256_storeu_si256((__m256i *)to, _mm512_cvtepi64_epi32((__m512i)values));
}

#endif

ALWAYS_INLINE void vec_order(vec *a, vec *b) {
    const vec low = (vec)INTRINSIC(min_epu)((__m512i)*a, (__m512i)*b);
    *b = (vec)INTRINSIC(max_epu)((__m512i)*a, (__m512i)*b);
    *a = low;
}

ALWAYS_INLINE void vec_order_pairs(vec *a, vec *b, vec *a_values, vec *b_values) {
    const BY_WIDTH(__mmask16, __mmask8) swap =
        BY_WIDTH(_mm512_cmplt_epu32_mask, _mm512_cmplt_epu64_mask)((__m512i)*b, (__m512i)*a);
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

ALWAYS_INLINE vec vec_reverse(vec lanes) {
    return (vec)INTRINSIC(permutexvar_epi)((__m512i)((word)LANES - 1 - LANE_NUMBERS),
                                           (__m512i)lanes);
}

#endif
