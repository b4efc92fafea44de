/* The AVX-512 intrinsics that the sorts use, in plain C. The sorts also apply C's operators to
 * their vectors, so these are the compiler's own, unlike those that the coder's tests emulate. */
#ifndef TESTS_ALGOS_EMULATED_SORT_IMMINTRIN_H
#define TESTS_ALGOS_EMULATED_SORT_IMMINTRIN_H

#include <stdint.h>
#include <string.h>

typedef int64_t __m512i __attribute__((vector_size(64)));
typedef int64_t __m256i __attribute__((vector_size(32)));
typedef int64_t __m128i __attribute__((vector_size(16)));
typedef uint32_t lanes32 __attribute__((vector_size(64)));
typedef uint64_t lanes64 __attribute__((vector_size(64)));
typedef uint32_t half_lanes32 __attribute__((vector_size(32)));
typedef uint16_t __mmask16;
typedef uint8_t __mmask8;

#define MEMORY_INTRINSICS(type, load, store)                                                       \
    static inline type load(const void *from) {                                                    \
        type loaded;                                                                               \
        memcpy(&loaded, from, sizeof loaded);                                                      \
        return loaded;                                                                             \
    }                                                                                              \
    static inline void store(void *to, type stored) {                                              \
        memcpy(to, &stored, sizeof stored);                                                        \
    }

MEMORY_INTRINSICS(__m512i, _mm512_loadu_si512, _mm512_storeu_si512)
MEMORY_INTRINSICS(__m256i, _mm256_loadu_si256, _mm256_storeu_si256)
MEMORY_INTRINSICS(__m128i, _mm_loadu_si128, _mm_storeu_si128)

/* Defines an intrinsic whose lane `i`, of `count`, is the expression. */
#define BY_LANE(bits, name, parameters, ...)                                                       \
    static inline __m512i _mm512_##name##bits parameters {                                         \
        const uint32_t count = 512 / (bits);                                                       \
        lanes##bits result = {0};                                                                  \
        for (uint32_t i = 0; i < count; i++)                                                       \
            result[i] = (__VA_ARGS__);                                                             \
        return (__m512i)result;                                                                    \
    }

#define COMPARISON(bits, name, operator)                                                           \
    static inline uint16_t _mm512_##name##_epu##bits##_mask(__m512i a, __m512i b) {                \
        uint32_t mask = 0;                                                                         \
        for (uint32_t i = 0; i < 512 / (bits); i++)                                                \
            mask |= (uint32_t)(LANE(bits, a, i) operator LANE(bits, b, i)) << i;                   \
        return (uint16_t)mask;                                                                     \
    }

#define LANE(bits, vector, i) ((lanes##bits)(vector))[i]
#define CHOSEN (mask >> i & 1)
#define UNPACKED(bits, half)                                                                       \
    LANE(bits, i % 2 ? b : a, i - i % (count / 4) + (half)*count / 8 + i % (count / 4) / 2)

#define INTRINSICS_OF_WIDTH(bits)                                                                  \
    COMPARISON(bits, cmpgt, >)                                                                     \
    COMPARISON(bits, cmpeq, ==)                                                                    \
    BY_LANE(bits, min_epu, (__m512i a, __m512i b),                                                 \
            LANE(bits, LANE(bits, a, i) < LANE(bits, b, i) ? a : b, i))                            \
    BY_LANE(bits, max_epu, (__m512i a, __m512i b),                                                 \
            LANE(bits, LANE(bits, a, i) < LANE(bits, b, i) ? b : a, i))                            \
    BY_LANE(bits, unpacklo_epi, (__m512i a, __m512i b), UNPACKED(bits, 0))                         \
    BY_LANE(bits, unpackhi_epi, (__m512i a, __m512i b), UNPACKED(bits, 1))                         \
    BY_LANE(bits, permutexvar_epi, (__m512i order, __m512i a),                                     \
            LANE(bits, a, LANE(bits, order, i) % count))                                           \
    BY_LANE(bits, permutex2var_epi, (__m512i a, __m512i order, __m512i b),                         \
            LANE(bits, LANE(bits, order, i) & count ? b : a, LANE(bits, order, i) % count))        \
    BY_LANE(bits, mask_mov_epi, (__m512i a, uint32_t mask, __m512i b),                             \
            LANE(bits, CHOSEN ? b : a, i))                                                         \
    BY_LANE(bits, mask_blend_epi, (uint32_t mask, __m512i a, __m512i b),                           \
            LANE(bits, CHOSEN ? b : a, i))                                                         \
    BY_LANE(bits, mask_add_epi, (__m512i kept, uint32_t mask, __m512i a, __m512i b),               \
            CHOSEN ? LANE(bits, a, i) + LANE(bits, b, i) : LANE(bits, kept, i))                    \
    BY_LANE(bits, mask_loadu_epi, (__m512i kept, uint32_t mask, const uint##bits##_t *from),       \
            CHOSEN ? from[i] : LANE(bits, kept, i))                                                \
    static inline void _mm512_mask_storeu_epi##bits(uint##bits##_t *to, uint32_t mask,             \
                                                    __m512i a) {                                   \
        for (uint32_t i = 0; i < 512 / (bits); i++) {                                              \
            if (CHOSEN)                                                                            \
                to[i] = LANE(bits, a, i);                                                          \
        }                                                                                          \
    }

INTRINSICS_OF_WIDTH(32)
INTRINSICS_OF_WIDTH(64)

static inline __m512i _mm512_mask_compress_epi32(__m512i kept, uint32_t mask, __m512i a) {
    lanes32 result = (lanes32)kept;
    for (uint32_t i = 0, next = 0; i < 16; i++) {
        if (CHOSEN)
            result[next++] = LANE(32, a, i);
    }
    return (__m512i)result;
}

static inline __m512i _mm512_inserti32x4(__m512i a, __m128i quad, size_t place) {
    _mm_storeu_si128((uint8_t *)&a + sizeof quad * place, quad);
    return a;
}

static inline __m128i _mm512_extracti32x4_epi32(__m512i a, size_t place) {
    return _mm_loadu_si128((uint8_t *)&a + sizeof(__m128i) * place);
}

#define _knot_mask16(mask) ((uint16_t) ~(mask))
#define _mm512_set1_epi32(word) ((__m512i)((lanes32){0} + (uint32_t)(word)))
#define _mm512_cvtepu32_epi64(a) ((__m512i) __builtin_convertvector((half_lanes32)(a), lanes64))
#define _mm512_cvtepi64_epi32(a) ((__m256i) __builtin_convertvector((lanes64)(a), half_lanes32))
#define _mm512_castsi512_si128(a) _mm512_extracti32x4_epi32(a, 0)
#define _mm512_castsi128_si512(a) _mm512_inserti32x4((__m512i){0}, a, 0)
#define _mm512_ternarylogic_epi32(a, b, c, table) ((table) == 0x96 ? (a) ^ (b) ^ (c) : (__m512i){0})

#endif
