/* Byte-vector operations on AVX2. */
#ifndef ALGOS_RUNTIME_SIMD_AVX2_H
#define ALGOS_RUNTIME_SIMD_AVX2_H

#include "algos/runtime/base.h"

#include <immintrin.h>

typedef __m256i vec;
#define VEC_BYTES ((size_t)32)
#define VEC_HAS_MASKS 0

ALWAYS_INLINE vec vec_load(const uint8_t *from) {
    return _mm256_loadu_si256((const vec *)from);
}

ALWAYS_INLINE void vec_store(uint8_t *to, vec value) {
    _mm256_storeu_si256((vec *)to, value);
}

/* Bypasses the caches. `to` is aligned to VEC_BYTES, and vec_stream_end() follows the last one. */
ALWAYS_INLINE void vec_stream(uint8_t *to, vec value) {
    _mm256_stream_si256((vec *)to, value);
    STAY_NON_TEMPORAL();
}

ALWAYS_INLINE void vec_stream_end(void) {
    _mm_sfence();
}

ALWAYS_INLINE vec vec_zero(void) {
    return _mm256_setzero_si256();
}

ALWAYS_INLINE bool vec_is_zero(vec value) {
    return _mm256_testz_si256(value, value);
}

/* A bit for each byte. Only this tier has it. */
#define VEC_ALL_EQUAL UINT32_MAX
ALWAYS_INLINE uint32_t vec_equal_bytes(vec a, vec b) {
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(a, b));
}

ALWAYS_INLINE vec vec_and(vec a, vec b) {
    return _mm256_and_si256(a, b);
}

ALWAYS_INLINE vec vec_or(vec a, vec b) {
    return _mm256_or_si256(a, b);
}

ALWAYS_INLINE vec vec_xor(vec a, vec b) {
    return _mm256_xor_si256(a, b);
}

ALWAYS_INLINE vec vec_xor3(vec a, vec b, vec c) {
    return vec_xor(a, vec_xor(b, c));
}

#endif
