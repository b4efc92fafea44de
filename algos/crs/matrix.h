/* Cauchy matrices over GF(2^8) with the polynomial 0x11D, and the matrices that undo erasures. */
#ifndef ALGOS_CRS_MATRIX_H
#define ALGOS_CRS_MATRIX_H

#include "algos/runtime/base.h"

typedef struct {
    uint64_t words[PB_CRS_MAX_SHARDS / 64];
    uint32_t count;
} shard_set;

/* Checks that the shards are distinct, exist, and are few enough to be rebuilt. */
pb_status shard_set_init(shard_set *set, uint32_t k, uint32_t m, const uint8_t *shards,
                         size_t count);

static inline bool shard_set_has(const shard_set *set, size_t shard) {
    return set->words[shard / 64] >> shard % 64 & 1;
}

/* Turns the m parity rows in the recipe's coefficients into the recipe that rebuilds the `lost`
 * shards from the first k that survive. With none lost, that is the encoder. */
void crs_solve_for(pb_crs_recipe *recipe, uint32_t k, uint32_t m, const shard_set *lost);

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
