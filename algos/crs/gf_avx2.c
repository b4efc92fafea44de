/* The byte-wise coder on AVX2, by nibble shuffles. */
#include "algos/runtime/simd/avx2.h"

enum { GF_MAX_ROWS = 6, GF_FOLD = 1 };
#define GF_VECTORS(rows) ((rows) == 1 ? 4U : (rows) == 2 ? 3U : 2U)

ALWAYS_INLINE vec vec_low_nibbles(vec bytes) {
    return _mm256_and_si256(bytes, _mm256_set1_epi8(15));
}

ALWAYS_INLINE vec vec_high_nibbles(vec bytes) {
    return vec_low_nibbles(_mm256_srli_epi16(bytes, 4));
}

ALWAYS_INLINE vec gf_fetch(const uint8_t *entries) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)entries));
}

ALWAYS_INLINE vec gf_times(vec nibbles, vec table) {
    return _mm256_shuffle_epi8(table, nibbles);
}

#include "algos/crs/gf_nibbles-inl.h"

const crs_tier crs_gf_avx2 = {.needs = ISA_AVX2,
                              .width = GF_WIDTH,
                              .max_rows = GF_MAX_ROWS,
                              .column_bytes = GF_COLUMN_BYTES,
                              .takes_pairs = true,
                              .tabulate = crs_tabulate_nibbles,
                              .product = gf_product_kernel,
                              .update = gf_update_kernel};
