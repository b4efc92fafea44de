/* Byte-vector operations on NEON. */
#ifndef ALGOS_RUNTIME_SIMD_NEON_H
#define ALGOS_RUNTIME_SIMD_NEON_H

#include "algos/runtime/base.h"

#include <arm_neon.h>

typedef uint8x16_t vec;
#define VEC_BYTES ((size_t)16)
#define VEC_HAS_MASKS 0

ALWAYS_INLINE vec vec_load(const uint8_t *from) {
    return vld1q_u8(from);
}

ALWAYS_INLINE void vec_store(uint8_t *to, vec value) {
    vst1q_u8(to, value);
}

/* NEON has no intrinsic for a streaming store. */
ALWAYS_INLINE void vec_stream(uint8_t *to, vec value) {
    vec_store(to, value);
}

ALWAYS_INLINE void vec_stream_end(void) {
}

ALWAYS_INLINE vec vec_zero(void) {
    return vdupq_n_u8(0);
}

ALWAYS_INLINE bool vec_is_zero(vec value) {
    return vmaxvq_u32(vreinterpretq_u32_u8(value)) == 0;
}

ALWAYS_INLINE vec vec_and(vec a, vec b) {
    return vandq_u8(a, b);
}

ALWAYS_INLINE vec vec_or(vec a, vec b) {
    return vorrq_u8(a, b);
}

ALWAYS_INLINE vec vec_xor(vec a, vec b) {
    return veorq_u8(a, b);
}

ALWAYS_INLINE vec vec_xor3(vec a, vec b, vec c) {
    return vec_xor(a, vec_xor(b, c));
}

#endif
