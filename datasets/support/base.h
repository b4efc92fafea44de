/* Small definitions that the whole program uses. The library keeps its own. */
#ifndef DATASETS_SUPPORT_BASE_H
#define DATASETS_SUPPORT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define KIB ((size_t)1024)
#define MIB (1024 * KIB)
#define CACHE_LINE ((size_t)64)

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 64")

static inline size_t min_size(size_t a, size_t b) {
    return b < a ? b : a;
}

static inline size_t max_size(size_t a, size_t b) {
    return a < b ? b : a;
}

static inline size_t divide_up(size_t value, size_t divisor) {
    return value / divisor + (value % divisor != 0);
}

static inline size_t round_up(size_t value, size_t multiple) {
    return multiple * divide_up(value, multiple);
}

/* The bits needed to write `value`: 0 for 0. */
static inline uint32_t bit_length(uint64_t value) {
    return value == 0 ? 0 : (uint32_t)(64 - __builtin_clzll(value));
}

/* The least b with 2^b >= value. */
static inline uint32_t log2_up(uint64_t value) {
    return bit_length(max_size(value, 1) - 1);
}

static inline uint32_t lowest_bit(uint64_t nonzero) {
    return (uint32_t)__builtin_ctzll(nonzero);
}

static inline size_t count_bits(uint64_t bits) {
    return (size_t)__builtin_popcountll(bits);
}

#endif
