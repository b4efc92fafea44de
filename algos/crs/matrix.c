/* The matrices are those of Bloemer et al., "An XOR-based erasure-resilient coding scheme" (1995);
 * the scaling of the good one is from Plank and Xu, "Optimizing Cauchy Reed-Solomon codes" (2006).
 * Nothing is tabulated, so there is no shared state for threads to race on. */
#include "algos/crs/matrix.h"

#include <string.h>

uint8_t gf_multiply(uint8_t a, uint8_t b) {
    uint8_t product = 0;
    for (; b; b >>= 1, a = gf_double(a))
        product ^= b & 1 ? a : 0;
    return product;
}

/* value^254, since value^255 is 1. */
static uint8_t gf_invert(uint8_t value) {
    uint8_t inverse = 1;
    for (uint32_t bit = 1; bit < 8; bit++) {
        value = gf_multiply(value, value);
        inverse = gf_multiply(inverse, value);
    }
    return inverse;
}

static uint32_t bit_matrix_ones(uint8_t factor) {
    uint32_t ones = 0;
    for (uint32_t column = 0; column < 8; column++, factor = gf_double(factor))
        ones += (uint32_t)__builtin_popcount(factor);
    return ones;
}

static void scale_row(uint8_t *row, size_t length, uint8_t factor) {
    for (size_t j = 0; j < length; j++)
        row[j] = gf_multiply(row[j], factor);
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
    scale_row(row, k, best);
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

static void fill_parity_rows(uint8_t *parity, crs_matrix_kind kind, uint32_t k, uint32_t m) {
    if (kind == CRS_MATRIX_GOOD && m == 2) {
        fill_lightest_pair(parity, k);
        return;
    }
    for (uint32_t i = 0; i < m; i++) {
        uint8_t *row = parity + (size_t)i * k;
        for (uint32_t j = 0; j < k; j++) {
            row[j] = gf_invert((uint8_t)(kind == CRS_MATRIX_ISAL ? (k + i) ^ j : i ^ (m + j)));
            if (kind == CRS_MATRIX_GOOD) /* the first row held 1 / (m + j) */
                row[j] = gf_multiply(row[j], (uint8_t)(m + j));
        }
        if (kind == CRS_MATRIX_GOOD)
            lighten_row(row, k);
    }
}

/* Each parity row is an equation among k + 1 shards. Solves equation `pivot` for the shard in
 * `column` and substitutes that in the others, so the two shards swap roles. Every square part of
 * a Cauchy matrix is invertible, so no pivot is zero. */
static void exchange(uint8_t *rows, uint32_t k, uint32_t m, uint32_t pivot, uint32_t column) {
    uint8_t *solved = rows + (size_t)pivot * k;
    const uint8_t inverse = gf_invert(solved[column]);
    solved[column] = 1;
    scale_row(solved, k, inverse);
    for (uint32_t i = 0; i < m; i++) {
        if (i == pivot)
            continue;
        uint8_t *row = rows + (size_t)i * k;
        const uint8_t factor = row[column];
        row[column] = 0;
        for (uint32_t j = 0; j < k; j++)
            row[j] ^= gf_multiply(solved[j], factor);
    }
}

void crs_transform_init(crs_transform *transform, crs_matrix_kind kind, uint32_t k, uint32_t m,
                        const uint8_t *lost, uint32_t lost_count) {
    uint8_t *rows = transform->coefficients;
    bool missing[CRS_MAX_SHARDS] = {false};
    for (uint32_t i = 0; i < lost_count; i++)
        missing[lost[i]] = true;
    fill_parity_rows(rows, kind, k, m);
    for (uint32_t i = 0; i < m; i++)
        transform->target[i] = (uint8_t)(k + i);

    for (uint32_t j = 0, spare = 0; j < k; j++) {
        transform->source[j] = (uint8_t)j;
        if (!missing[j])
            continue;
        while (missing[k + spare])
            spare++;
        exchange(rows, k, m, spare, j);
        transform->source[j] = (uint8_t)(k + spare);
        transform->target[spare++] = (uint8_t)j;
    }

    transform->sources = k;
    transform->targets = 0;
    for (uint32_t i = 0; i < m; i++) {
        if (lost_count > 0 && !missing[transform->target[i]])
            continue;
        memmove(rows + (size_t)transform->targets * k, rows + (size_t)i * k, k);
        transform->target[transform->targets++] = transform->target[i];
    }
}
