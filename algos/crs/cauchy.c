/* The matrices are those of Bloemer et al., "An XOR-based erasure-resilient coding scheme" (1995);
 * the scaling of the good one is from Plank and Xu, "Optimizing Cauchy Reed-Solomon codes" (2006).
 */
#include "algos/crs/cauchy.h"

#include "algos/crs/field.h"

#include <string.h>

static uint32_t bit_matrix_ones(uint8_t factor) {
    uint32_t ones = 0;
    for (uint32_t column = 0; column < 8; column++, factor = gf_double(factor))
        ones += (uint32_t)__builtin_popcount(factor);
    return ones;
}

/* Divides the row by the first of its elements that leaves the fewest ones. */
static void lighten_row(uint8_t *row, uint32_t k) {
    uint32_t fewest = UINT32_MAX;
    uint8_t best = 1;
    for (uint32_t candidate = 0; candidate <= k; candidate++) {
        const uint8_t factor = candidate == 0 ? 1 : gf_invert(row[candidate - 1]);
        uint32_t ones = 0;
        for (uint32_t j = 0; j < k; j++)
            ones += bit_matrix_ones(gf_multiply(row[j], factor));
        if (ones < fewest) {
            fewest = ones;
            best = factor;
        }
    }
    gf_scale(row, k, best);
}

/* With two parity rows, any distinct elements under a row of ones do, so take the k lightest. */
static void fill_lightest_pair(uint8_t *parity, uint32_t k) {
    memset(parity, 1, k);
    for (uint32_t ones = 8, taken = 0; taken < k; ones++) {
        for (uint32_t element = 1; element < 256 && taken < k; element++) {
            if (bit_matrix_ones((uint8_t)element) == ones)
                parity[k + taken++] = (uint8_t)element;
        }
    }
}

void crs_fill_cauchy(uint8_t *parity, pb_crs_matrix kind, uint32_t k, uint32_t m) {
    if (kind == PB_MATRIX_GOOD && m == 2) {
        fill_lightest_pair(parity, k);
        return;
    }
    for (uint32_t i = 0; i < m; i++) {
        uint8_t *row = parity + (size_t)i * k;
        for (uint32_t j = 0; j < k; j++) {
            row[j] = gf_invert((uint8_t)(kind == PB_MATRIX_ISAL ? (k + i) ^ j : i ^ (m + j)));
            if (kind == PB_MATRIX_GOOD) /* the first row held 1 / (m + j) */
                row[j] = gf_multiply(row[j], (uint8_t)(m + j));
        }
        if (kind == PB_MATRIX_GOOD)
            lighten_row(row, k);
    }
}
