/* Byte-vector operations on AVX-512. The headers in this folder define the same names. */
#ifndef ALGOS_RUNTIME_SIMD_AVX512_H
#define ALGOS_RUNTIME_SIMD_AVX512_H

#include "algos/runtime/base.h"

#include <immintrin.h>

typedef __m512i vec;
#define VEC_BYTES ((size_t)64)
#define VEC_HAS_MASKS 1 /* and so vec_load_first() and vec_store_first() */

ALWAYS_INLINE vec vec_load(const uint8_t *from) {
    return _mm512_loadu_si512(from);
}

ALWAYS_INLINE void vec_store(uint8_t *to, vec value) {
    _mm512_storeu_si512(to, value);
}

/* These two touch only the first 1 to 64 bytes, and a load gives zeros for the others. */
ALWAYS_INLINE vec vec_load_first(const uint8_t *from, size_t bytes) {
    return _mm512_maskz_loadu_epi8(UINT64_MAX >> (VEC_BYTES - bytes), from);
}

ALWAYS_INLINE void vec_store_first(uint8_t *to, size_t bytes, vec value) {
    _mm512_mask_storeu_epi8(to, UINT64_MAX >> (VEC_BYTES - bytes), value);
}

/* Bypasses the caches. `to` is aligned to VEC_BYTES, and vec_stream_end() follows the last one. */
ALWAYS_INLINE void vec_stream(uint8_t *to, vec value) {
    _mm512_stream_si512((vec *)to, value);
    STAY_NON_TEMPORAL();
}

ALWAYS_INLINE void vec_stream_end(void) {
    _mm_sfence();
}

ALWAYS_INLINE vec vec_zero(void) {
    return _mm512_setzero_si512();
}

ALWAYS_INLINE bool vec_is_zero(vec value) {
    return _mm512_test_epi64_mask(value, value) == 0;
}

ALWAYS_INLINE vec vec_and(vec a, vec b) {
    return _mm512_and_si512(a, b);
}

ALWAYS_INLINE vec vec_or(vec a, vec b) {
    return _mm512_or_si512(a, b);
}

ALWAYS_INLINE vec vec_xor(vec a, vec b) {
    return _mm512_xor_si512(a, b);
}

ALWAYS_INLINE vec vec_xor3(vec a, vec b, vec c) {
    return _mm512_ternarylogic_epi64(a, b, c, 0x96);
}

#endif
