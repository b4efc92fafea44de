/* One affine instruction multiplies 32 bytes. */
#include "algos/crs/tier.h"
#include "algos/runtime/simd/avx2.h"

#include <string.h>

enum { GF_MAX_ROWS = 6, GF_TABLE_BYTES = CRS_AFFINE_BYTES, GF_PARTS = 1, GF_FOLD = 1 };
#define GF_VECTORS(rows) ((rows) <= 2 ? 4U : 2U)

ALWAYS_INLINE vec gf_part(vec bytes, size_t part) {
    (void)part;
    return bytes;
}

ALWAYS_INLINE vec gf_fetch(const uint8_t *table) {
    int64_t matrix;
    memcpy(&matrix, table, sizeof matrix);
    return _mm256_set1_epi64x(matrix);
}

ALWAYS_INLINE vec gf_times(vec operand, vec factor) {
    return _mm256_gf2p8affine_epi64_epi8(operand, factor, 0);
}

#include "algos/crs/gf_product-inl.h"
#include "algos/crs/gf_update-inl.h"

const crs_tier crs_gf_avx2_gfni = {.needs = ISA_AVX2 | ISA_GFNI,
                                   .width = GF_WIDTH,
                                   .max_rows = GF_MAX_ROWS,
                                   .column_bytes = GF_COLUMN_BYTES,
                                   .takes_pairs = true,
                                   .tabulate = crs_tabulate_affine,
                                   .product = gf_product_kernel,
                                   .update = gf_update_kernel};
