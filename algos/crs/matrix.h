/* Cauchy matrices over GF(2^8) with the polynomial 0x11D, and the matrices that undo erasures. */
#ifndef ALGOS_CRS_MATRIX_H
#define ALGOS_CRS_MATRIX_H

#include "algos/runtime/base.h"

enum { CRS_MAX_SHARDS = 256 };

typedef enum {
    CRS_MATRIX_ISAL,     /* 1 / ((k + row) ^ column) */
    CRS_MATRIX_ORIGINAL, /* Jerasure's: 1 / (row ^ (m + column)) */
    CRS_MATRIX_GOOD,     /* Jerasure's, scaled to have few ones as a bit matrix */
} crs_matrix_kind;

/* Encoding and decoding are one job: shard target[r] = sum of coefficient(r, j) * shard source[j].
 * Shards 0 .. k-1 are data and k .. k+m-1 are parity. */
typedef struct {
    uint32_t sources, targets;
    uint8_t source[CRS_MAX_SHARDS], target[CRS_MAX_SHARDS];
    uint8_t coefficients[CRS_MAX_SHARDS * CRS_MAX_SHARDS / 4]; /* targets rows of `sources` */
} crs_transform;

/* Rebuilds the `lost` shards, which are distinct and at most m, from the first k that survive.
 * With none lost it is the encoder. Needs k, m >= 1 and k + m <= CRS_MAX_SHARDS. */
void crs_transform_init(crs_transform *transform, crs_matrix_kind kind, uint32_t k, uint32_t m,
                        const uint8_t *lost, uint32_t lost_count);

ALWAYS_INLINE uint8_t gf_double(uint8_t value) {
    return (uint8_t)(value << 1 ^ (value & 0x80 ? 0x1D : 0));
}

uint8_t gf_multiply(uint8_t a, uint8_t b);

/* Multiplication by `factor` as an 8x8 bit matrix: bit c of the result says whether bit c of the
 * operand feeds bit `row` of the product. */
ALWAYS_INLINE uint32_t gf_bit_row(uint8_t factor, uint32_t row) {
    uint32_t bits = 0;
    UNROLL
    for (uint32_t column = 0; column < 8; column++) {
        bits |= ((uint32_t)factor >> row & 1U) << column;
        factor = gf_double(factor);
    }
    return bits;
}

#endif
