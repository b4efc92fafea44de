/* The x86 intrinsics that the erasure coder uses, in plain C. With this folder on the include path,
 * the coder's own AVX-512 and GFNI files build and run on any x86-64 CPU. */
#ifndef TESTS_ALGOS_EMULATED_IMMINTRIN_H
#define TESTS_ALGOS_EMULATED_IMMINTRIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Vectors of every width are the same type, and one of 256 bits has zeros in its upper half. The
 * pointers that the coder casts to them are never dereferenced as such. */
typedef struct {
    uint8_t bytes[64];
} emulated;
typedef emulated __m128i, __m256i, __m512i;

typedef enum { EMULATE_AND, EMULATE_OR, EMULATE_XOR } emulated_logic;

emulated emulate_load(const void *from, uint64_t mask);
void emulate_store(void *to, uint64_t mask, emulated value);
void emulate_stream(void *to, size_t width, emulated value);
emulated emulate_repeat(emulated value, size_t period, size_t width);
emulated emulate_set(uint64_t value, size_t period, size_t width);
emulated emulate_logic(emulated_logic logic, emulated a, emulated b);
emulated emulate_ternary(emulated a, emulated b, emulated c, uint8_t table);
bool emulate_overlap(emulated a, emulated b);
emulated emulate_equal(emulated a, emulated b, size_t width);
uint64_t emulate_top_bits(emulated value);
emulated emulate_shift_right_16(emulated value, uint32_t count);
emulated emulate_shuffle(emulated table, emulated indices, size_t width);
emulated emulate_affine(emulated bytes, emulated matrices, uint8_t constant, size_t width);

#define _mm_loadu_si128(from) emulate_load(from, UINT16_MAX)
#define _mm_sfence() ((void)0)

#define _mm256_loadu_si256(from) emulate_load(from, UINT32_MAX)
#define _mm256_storeu_si256(to, value) emulate_store(to, UINT32_MAX, value)
#define _mm256_stream_si256(to, value) emulate_stream(to, 32, value)
#define _mm256_setzero_si256() emulate_set(0, 8, 32)
#define _mm256_set1_epi8(value) emulate_set(value, 1, 32)
#define _mm256_set1_epi64x(value) emulate_set((uint64_t)(value), 8, 32)
#define _mm256_broadcastsi128_si256(value) emulate_repeat(value, 16, 32)
#define _mm256_and_si256(a, b) emulate_logic(EMULATE_AND, a, b)
#define _mm256_or_si256(a, b) emulate_logic(EMULATE_OR, a, b)
#define _mm256_xor_si256(a, b) emulate_logic(EMULATE_XOR, a, b)
#define _mm256_testz_si256(a, b) (!emulate_overlap(a, b))
#define _mm256_cmpeq_epi8(a, b) emulate_equal(a, b, 32)
#define _mm256_movemask_epi8(value) emulate_top_bits(value)
#define _mm256_srli_epi16(value, count) emulate_shift_right_16(value, count)
#define _mm256_shuffle_epi8(table, indices) emulate_shuffle(table, indices, 32)
#define _mm256_gf2p8affine_epi64_epi8(x, matrices, constant)                                       \
    emulate_affine(x, matrices, constant, 32)

#define _mm512_loadu_si512(from) emulate_load(from, UINT64_MAX)
#define _mm512_maskz_loadu_epi8(mask, from) emulate_load(from, mask)
#define _mm512_storeu_si512(to, value) emulate_store(to, UINT64_MAX, value)
#define _mm512_mask_storeu_epi8(to, mask, value) emulate_store(to, mask, value)
#define _mm512_stream_si512(to, value) emulate_stream(to, 64, value)
#define _mm512_setzero_si512() emulate_set(0, 8, 64)
#define _mm512_set1_epi8(value) emulate_set(value, 1, 64)
#define _mm512_set1_epi64(value) emulate_set((uint64_t)(value), 8, 64)
#define _mm512_broadcast_i32x4(value) emulate_repeat(value, 16, 64)
#define _mm512_and_si512(a, b) emulate_logic(EMULATE_AND, a, b)
#define _mm512_or_si512(a, b) emulate_logic(EMULATE_OR, a, b)
#define _mm512_xor_si512(a, b) emulate_logic(EMULATE_XOR, a, b)
#define _mm512_ternarylogic_epi64(a, b, c, table) emulate_ternary(a, b, c, table)
/* Only whether the mask is zero is right. */
#define _mm512_test_epi64_mask(a, b) emulate_overlap(a, b)
#define _mm512_srli_epi16(value, count) emulate_shift_right_16(value, count)
#define _mm512_shuffle_epi8(table, indices) emulate_shuffle(table, indices, 64)
#define _mm512_gf2p8affine_epi64_epi8(x, matrices, constant)                                       \
    emulate_affine(x, matrices, constant, 64)

#endif
