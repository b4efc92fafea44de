/* A Cauchy matrix over consecutive points is made of 2 × 2 blocks [a b; b a], which take three
 * products and not four, as in Karatsuba's method:
 *
 *     p0      = (a + b) x0 + b (x0 + x1)
 *     p0 + p1 =        (a + b) (x0 + x1)
 *
 * So in the paired matrix each odd column multiplies its source plus the one before, each odd row
 * gives its target plus the one before, and odd rows are zero in even columns. */
#ifndef ALGOS_CRS_PAIRS_H
#define ALGOS_CRS_PAIRS_H

#include "algos/runtime/base.h"

/* `matrix` has `k` coefficients to a row. */
static inline uint8_t crs_paired_coefficient(const uint8_t *matrix, size_t k, size_t r, size_t j) {
    uint8_t sum = 0;
    for (size_t row = r - r % 2; row <= r; row++) {
        for (size_t column = j; column <= (j | 1); column++)
            sum ^= matrix[row * k + column];
    }
    return sum;
}

static inline bool crs_can_pair(const uint8_t *matrix, size_t rows, size_t k) {
    bool can = rows > 1 && k % 2 == 0;
    for (size_t r = 1; can && r < rows; r += 2) {
        for (size_t j = 0; can && j < k; j += 2)
            can = crs_paired_coefficient(matrix, k, r, j) == 0;
    }
    return can;
}

#endif
