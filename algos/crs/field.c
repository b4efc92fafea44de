#include "algos/crs/field.h"

uint8_t gf_multiply(uint8_t a, uint8_t b) {
    uint8_t product = 0;
    for (; b; b >>= 1, a = gf_double(a))
        product ^= b & 1 ? a : 0;
    return product;
}

/* value^254, since value^255 is 1. */
uint8_t gf_invert(uint8_t value) {
    uint8_t inverse = 1;
    for (uint32_t bit = 1; bit < 8; bit++) {
        value = gf_multiply(value, value);
        inverse = gf_multiply(inverse, value);
    }
    return inverse;
}

void gf_scale(uint8_t *row, size_t length, uint8_t factor) {
    for (size_t j = 0; j < length; j++)
        row[j] = gf_multiply(row[j], factor);
}
