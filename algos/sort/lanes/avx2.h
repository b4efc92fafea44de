/* Sorting operations on AVX2. */
#ifndef ALGOS_SORT_LANES_AVX2_H
#define ALGOS_SORT_LANES_AVX2_H

#include "algos/sort/lanes/word.h"

#include <immintrin.h>

typedef BY_WIDTH(uint32_t, uint64_t) vec __attribute__((vector_size(32)));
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

ALWAYS_INLINE vec vec_raise(vec lanes, size_t by) {
    static const word numbers[2 * LANES] = {0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7};
    return (vec)_mm256_permutevar8x32_epi32((__m256i)lanes,
                                            (__m256i)vec_load(numbers + (0 - by) % LANES));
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

#endif

/* Shuffles within 128-bit halves cost less, so networks cross them only by this. */
#define HAS_HALVES
ALWAYS_INLINE void vec_trade_halves(vec *a, vec *b) {
    const __m256i x = (__m256i)*a;
    *a = (vec)_mm256_inserti128_si256(x, _mm256_castsi256_si128((__m256i)*b), 1);
    *b = (vec)_mm256_permute2x128_si256(x, (__m256i)*b, 0x31);
}

ALWAYS_INLINE vec vec_load_halves(const word *low, const word *high) {
    return (vec)_mm256_loadu2_m128i((const __m128i *)high, (const __m128i *)low) ^ (KEY_BIAS);
}

ALWAYS_INLINE void vec_store_halves(word *low, word *high, vec keys) {
    _mm256_storeu2_m128i((__m128i *)high, (__m128i *)low, (__m256i)(keys ^ (KEY_BIAS)));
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
