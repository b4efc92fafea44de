/* The forms in which kernels take their coefficients. */
#include "algos/crs/field.h"
#include "algos/crs/tier.h"

#include <string.h>

/* The GFNI multiply is fixed to another polynomial, but the affine transform takes any matrix. */
void crs_tabulate_affine(uint8_t *tables, const uint8_t *coefficients, uint32_t rows) {
    for (uint32_t r = 0; r < rows; r++, tables += CRS_AFFINE_BYTES) {
        for (uint32_t bit = 0; bit < 8; bit++)
            tables[7 - bit] = (uint8_t)gf_bit_row(coefficients[r], bit);
    }
}

void crs_tabulate_nibbles(uint8_t *tables, const uint8_t *coefficients, uint32_t rows) {
    for (uint32_t r = 0; r < rows; r++, tables += CRS_NIBBLE_BYTES) {
        for (uint8_t nibble = 0; nibble < 16; nibble++) {
            tables[nibble] = gf_multiply(coefficients[r], nibble);
            tables[16 + nibble] = gf_multiply(coefficients[r], (uint8_t)(nibble << 4));
        }
    }
}

void crs_tabulate_plain(uint8_t *tables, const uint8_t *coefficients, uint32_t rows) {
    memcpy(tables, coefficients, rows);
}
