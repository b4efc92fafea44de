/* Small definitions that the whole library uses. */
#ifndef ALGOS_RUNTIME_BASE_H
#define ALGOS_RUNTIME_BASE_H

#include <pbench/algos.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))

/* States what the code relies on. Only a bug in the library can break it, never a bad argument, and
 * it then stops at a trap, since the library does not print. */
#define ASSERT(condition) ((condition) ? (void)0 : __builtin_trap())

#if defined(__has_feature) && !defined(__SANITIZE_ADDRESS__)
#if __has_feature(address_sanitizer)
#define __SANITIZE_ADDRESS__ 1
#endif
#endif

/* For loops whose bounds are constants after inlining, so that their arrays stay in registers. */
#if defined(__SANITIZE_ADDRESS__) /* they stay in memory there, and unrolling takes minutes */
#define UNROLL
#elif defined(__clang__)
#pragma clang diagnostic ignored "-Wpass-failed" /* below -O3, it leaves some of them rolled */
#define UNROLL _Pragma("clang loop unroll(full)")
#else
#define UNROLL _Pragma("GCC unroll 64")
#endif

/* Follows a streaming store. Clang otherwise merges it with a plain store in another branch, and a
 * line that gets both kinds is ten times slower. */
#ifdef __clang__
#define STAY_NON_TEMPORAL() __asm__ volatile("")
#else
#define STAY_NON_TEMPORAL() (void)0
#endif

#define KIB ((size_t)1 << 10)
#define MIB ((size_t)1 << 20)
#define CACHE_LINE ((size_t)64)

/* For a function whose loop is so short that straddling two lines of code costs it a third. */
#ifdef __clang__
#define ALIGNED_LOOPS
#else
#define ALIGNED_LOOPS __attribute__((optimize("align-loops=64")))
#endif

/* To a power of two. */
static inline bool is_aligned(const void *address, size_t alignment) {
    return ((uintptr_t)address & (alignment - 1)) == 0;
}

static inline size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t max_size(size_t a, size_t b) {
    return a > b ? a : b;
}

static inline size_t divide_up(size_t value, size_t divisor) {
    return (value + divisor - 1) / divisor;
}

static inline size_t round_up(size_t value, size_t multiple) {
    return divide_up(value, multiple) * multiple;
}

/* The bits needed to write `value`: 0 for 0. */
static inline uint32_t bit_length(uint64_t value) {
    return value ? 64 - (uint32_t)__builtin_clzll(value) : 0;
}

/* The least b with 2^b >= value. */
static inline uint32_t log2_up(uint64_t value) {
    return value ? bit_length(value - 1) : 0;
}

/* The place of the lowest set bit, which must exist. */
ALWAYS_INLINE uint32_t lowest_bit(uint64_t bits) {
    return (uint32_t)__builtin_ctzll(bits);
}

/* Baseline x86-64 has no such instruction, and the compiler's own version is a call. */
ALWAYS_INLINE size_t count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return ((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56;
}

#endif
