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

static void fill_parity_rows(uint8_t *parity, pb_crs_matrix kind, uint32_t k, uint32_t m) {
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

/* Each parity row is an equation among k + 1 shards. Solves equation `pivot` for the shard in
 * `column` and substitutes that in the others, so the two shards swap roles. Every square part of
 * a Cauchy matrix is invertible, so no pivot is zero. */
static void exchange(uint8_t *rows, uint32_t k, uint32_t m, uint32_t pivot, uint32_t column) {
    uint8_t *solved = rows + (size_t)pivot * k;
    ASSERT(solved[column] != 0);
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

void crs_solve_for(pb_crs_recipe *recipe, uint32_t k, uint32_t m, const shard_set *lost) {
    uint8_t *rows = recipe->coefficients;
    for (uint32_t i = 0; i < m; i++)
        recipe->targets[i] = (uint8_t)(k + i);

    for (uint32_t j = 0, spare = 0; j < k; j++) {
        recipe->sources[j] = (uint8_t)j;
        if (!shard_set_has(lost, j))
            continue;
        while (shard_set_has(lost, k + spare))
            spare++;
        exchange(rows, k, m, spare, j);
        recipe->sources[j] = (uint8_t)(k + spare);
        recipe->targets[spare++] = (uint8_t)j;
    }

    recipe->source_count = k;
    recipe->target_count = 0;
    for (uint32_t i = 0; i < m; i++) {
        if (lost->count > 0 && !shard_set_has(lost, recipe->targets[i]))
            continue;
        memmove(rows + (size_t)recipe->target_count * k, rows + (size_t)i * k, k);
        recipe->targets[recipe->target_count++] = recipe->targets[i];
    }
}

pb_status shard_set_init(shard_set *set, uint32_t k, uint32_t m, const uint8_t *shards,
                         size_t count) {
    *set = (shard_set){.count = (uint32_t)count};
    if (count > m)
        return PB_ERROR_SHARD;
    if (count > 0 && !shards)
        return PB_ERROR_NULL;
    for (size_t i = 0; i < count; i++) {
        if (shards[i] >= k + m || shard_set_has(set, shards[i]))
            return PB_ERROR_SHARD;
        set->words[shards[i] / 64] |= (uint64_t)1 << shards[i] % 64;
    }
    return PB_OK;
}

pb_status pb_crs_solve(uint32_t k, uint32_t m, pb_crs_matrix matrix, const uint8_t *lost,
                       size_t lost_count, pb_crs_recipe *recipe) {
    if (k == 0 || m == 0 || (uint64_t)k + m > PB_CRS_MAX_SHARDS)
        return PB_ERROR_CODE;
    if (matrix > PB_MATRIX_GOOD)
        return PB_ERROR_OPTIONS;
    shard_set set;
    const pb_status status = recipe ? shard_set_init(&set, k, m, lost, lost_count) : PB_ERROR_NULL;
    if (status != PB_OK)
        return status;
    fill_parity_rows(recipe->coefficients, matrix, k, m);
    crs_solve_for(recipe, k, m, &set);
    return PB_OK;
}
