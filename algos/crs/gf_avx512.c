/* The byte-wise coder on AVX-512, by nibble shuffles. */
#include "algos/runtime/simd/avx512.h"

enum { GF_MAX_ROWS = 8, GF_FOLD = 2 };
#define GF_VECTORS(rows) ((rows) <= 4 ? 4U : 2U)

ALWAYS_INLINE vec vec_low_nibbles(vec bytes) {
    return _mm512_and_si512(bytes, _mm512_set1_epi8(15));
}

ALWAYS_INLINE vec vec_high_nibbles(vec bytes) {
    return vec_low_nibbles(_mm512_srli_epi16(bytes, 4));
}

ALWAYS_INLINE vec gf_fetch(const uint8_t *entries) {
    return _mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)entries));
}

ALWAYS_INLINE vec gf_times(vec nibbles, vec table) {
    return _mm512_shuffle_epi8(table, nibbles);
}

#include "algos/crs/gf_nibbles-inl.h"

const crs_tier crs_gf_avx512 = {.needs = ISA_AVX512,
                                .width = GF_WIDTH,
                                .max_rows = GF_MAX_ROWS,
                                .column_bytes = GF_COLUMN_BYTES,
                                .takes_pairs = true,
                                .tabulate = crs_tabulate_nibbles,
                                .product = gf_product_kernel,
                                .update = gf_update_kernel};
