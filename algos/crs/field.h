/* Arithmetic in GF(2^8) with the polynomial 0x11D. Nothing is tabulated, so there is no shared
 * state for threads to race on. */
#ifndef ALGOS_CRS_FIELD_H
#define ALGOS_CRS_FIELD_H

#include "algos/runtime/base.h"

ALWAYS_INLINE uint8_t gf_double(uint8_t value) {
    return (uint8_t)(value << 1 ^ (value & 0x80 ? 0x1D : 0));
}

uint8_t gf_multiply(uint8_t a, uint8_t b);
uint8_t gf_invert(uint8_t value);
void gf_scale(uint8_t *row, size_t length, uint8_t factor);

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
