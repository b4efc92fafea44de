/* The byte-wise coder on NEON, by nibble shuffles. */
#include "algos/runtime/simd/neon.h"

enum { GF_MAX_ROWS = 4, GF_FOLD = 1 };
#define GF_VECTORS(rows) 4U

ALWAYS_INLINE vec vec_low_nibbles(vec bytes) {
    return vandq_u8(bytes, vdupq_n_u8(15));
}

ALWAYS_INLINE vec vec_high_nibbles(vec bytes) {
    return vshrq_n_u8(bytes, 4);
}

ALWAYS_INLINE vec gf_fetch(const uint8_t *entries) {
    return vld1q_u8(entries);
}

ALWAYS_INLINE vec gf_times(vec nibbles, vec table) {
    return vqtbl1q_u8(table, nibbles);
}

#include "algos/crs/gf_nibbles-inl.h"

const crs_tier crs_gf_neon = {.needs = ISA_NEON,
                              .width = GF_WIDTH,
                              .max_rows = GF_MAX_ROWS,
                              .column_bytes = GF_COLUMN_BYTES,
                              .takes_pairs = true,
                              .tabulate = crs_tabulate_nibbles,
                              .product = gf_product_kernel,
                              .update = gf_update_kernel};
