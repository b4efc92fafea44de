/* The byte-wise coder in plain C. One look-up gives a source byte's products for four targets. */
#include "algos/crs/field.h"
#include "algos/crs/tier.h"

#include <string.h>

enum {
    MAX_ROWS = 4,
    COLUMN_BYTES = 256 * MAX_ROWS,
    /* Bytes per step: enough to hide the loop over sources, few enough to stay in registers. */
    STEP_BYTES = 8,
};

/* Entry b is a word whose byte r, counted from the low end, is coefficients[r] * b. */
static void tabulate(uint8_t *tables, const uint8_t *coefficients, uint32_t rows) {
    for (size_t byte = 0; byte < 256; byte++) {
        uint32_t products = 0;
        for (uint32_t r = 0; r < rows; r++)
            products |= (uint32_t)gf_multiply(coefficients[r], (uint8_t)byte) << 8 * r;
        memcpy(tables + byte * sizeof products, &products, sizeof products);
    }
}

/* False if it compares and finds a difference. */
ALWAYS_INLINE bool step(const crs_pass *pass, const crs_job *job, size_t at, uint32_t bytes) {
    uint32_t sums[STEP_BYTES] = {0};
    for (size_t j = 0; j < pass->sources; j++) {
        const uint8_t *from = job->source[j] + at;
        const uint8_t *table = pass->tables + j * COLUMN_BYTES;
        UNROLL
        for (uint32_t i = 0; i < bytes; i++) {
            uint32_t products;
            memcpy(&products, table + from[i] * sizeof products, sizeof products);
            sums[i] ^= products;
        }
    }
    uint32_t differences = 0;
    for (uint32_t r = 0; r < pass->rows; r++) {
        uint8_t *to = job->target[pass->first_row + r] + at;
        UNROLL
        for (uint32_t i = 0; i < bytes; i++) {
            if (job->action == CRS_COMPARE)
                differences |= to[i] ^ (uint8_t)sums[i];
            else
                to[i] = (uint8_t)sums[i];
            sums[i] >>= 8;
        }
    }
    return differences == 0;
}

/* It works on copies, since the compiler must assume that every store changes the originals. */
ALWAYS_INLINE size_t sweep(crs_pass pass, crs_job job, span range, crs_action action) {
    job.action = action;
    while (range.begin + STEP_BYTES <= range.end && step(&pass, &job, range.begin, STEP_BYTES))
        range.begin += STEP_BYTES;
    while (range.begin < range.end && step(&pass, &job, range.begin, 1))
        range.begin++;
    return range.begin < range.end ? range.begin : CRS_NO_DIFFERENCE;
}

static size_t product(const crs_pass *pass, const crs_job *job, span range) {
    return job->action == CRS_COMPARE ? sweep(*pass, *job, range, CRS_COMPARE)
                                      : sweep(*pass, *job, range, CRS_STORE);
}

static size_t update(const crs_pass *pass, const crs_job *job, span range) {
    const uint8_t *table = pass->tables + (size_t)job->column * COLUMN_BYTES;
    const uint8_t *after = job->source[0];
    const uint8_t *before = job->adds_sources ? job->source[1] : NULL;
    uint8_t *const *target = job->target + pass->first_row;
    const uint32_t rows = pass->rows;
    for (size_t at = range.begin; at < range.end; at++) {
        const size_t change = after[at] ^ (before ? before[at] : 0U);
        uint32_t products;
        memcpy(&products, table + change * sizeof products, sizeof products);
        for (uint32_t r = 0; r < rows; r++)
            target[r][at] ^= (uint8_t)(products >> 8 * r);
    }
    return CRS_NO_DIFFERENCE;
}

static crs_kernel *product_kernel(uint32_t rows, uint32_t pairs) {
    ASSERT(rows <= MAX_ROWS && pairs == 0);
    return product;
}

static crs_kernel *update_kernel(uint32_t rows) {
    ASSERT(rows <= MAX_ROWS);
    return update;
}

const crs_tier crs_gf_scalar = {.width = 1,
                                .max_rows = MAX_ROWS,
                                .column_bytes = COLUMN_BYTES,
                                .tabulate = tabulate,
                                .product = product_kernel,
                                .update = update_kernel};
