/* Byte-vector operations on plain 64-bit words. */
#ifndef ALGOS_RUNTIME_SIMD_SCALAR_H
#define ALGOS_RUNTIME_SIMD_SCALAR_H

#include "algos/runtime/base.h"

#include <string.h>

typedef uint64_t vec;
#define VEC_BYTES ((size_t)8)
#define VEC_HAS_MASKS 0

ALWAYS_INLINE vec vec_load(const uint8_t *from) {
    vec value;
    memcpy(&value, from, sizeof value);
    return value;
}

ALWAYS_INLINE void vec_store(uint8_t *to, vec value) {
    memcpy(to, &value, sizeof value);
}

/* Plain C has no streaming store. */
ALWAYS_INLINE void vec_stream(uint8_t *to, vec value) {
    vec_store(to, value);
}

ALWAYS_INLINE void vec_stream_end(void) {
}

ALWAYS_INLINE vec vec_zero(void) {
    return 0;
}

ALWAYS_INLINE bool vec_is_zero(vec value) {
    return value == 0;
}

ALWAYS_INLINE vec vec_and(vec a, vec b) {
    return a & b;
}

ALWAYS_INLINE vec vec_or(vec a, vec b) {
    return a | b;
}

ALWAYS_INLINE vec vec_xor(vec a, vec b) {
    return a ^ b;
}

ALWAYS_INLINE vec vec_xor3(vec a, vec b, vec c) {
    return a ^ b ^ c;
}

#endif
