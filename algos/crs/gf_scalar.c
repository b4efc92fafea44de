/* The byte-wise coder in plain C. One look-up gives a source byte's products for four targets. */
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

ALWAYS_INLINE void step(const crs_pass *pass, size_t at, uint32_t bytes) {
    uint32_t sums[STEP_BYTES] = {0};
    for (size_t j = 0; j < pass->sources; j++) {
        const uint8_t *from = pass->source[j] + at;
        const uint8_t *table = pass->tables + j * COLUMN_BYTES;
        UNROLL
        for (uint32_t i = 0; i < bytes; i++) {
            uint32_t products;
            memcpy(&products, table + from[i] * sizeof products, sizeof products);
            sums[i] ^= products;
        }
    }
    for (uint32_t r = 0; r < pass->rows; r++) {
        uint8_t *to = pass->target[r] + at;
        UNROLL
        for (uint32_t i = 0; i < bytes; i++) {
            to[i] = (uint8_t)sums[i];
            sums[i] >>= 8;
        }
    }
}

static void run(const crs_pass *shared, span range) {
    const crs_pass pass = *shared;
    for (; range.begin + STEP_BYTES <= range.end; range.begin += STEP_BYTES)
        step(&pass, range.begin, STEP_BYTES);
    for (; range.begin < range.end; range.begin++)
        step(&pass, range.begin, 1);
}

static void update(const crs_pass *shared, span range) {
    const crs_pass pass = *shared;
    for (size_t at = range.begin; at < range.end; at++) {
        const size_t change = pass.source[0][at] ^ (pass.sources == 2 ? pass.source[1][at] : 0U);
        uint32_t products;
        memcpy(&products, pass.tables + change * sizeof products, sizeof products);
        for (uint32_t r = 0; r < pass.rows; r++)
            pass.target[r][at] ^= (uint8_t)(products >> 8 * r);
    }
}

const crs_tier crs_gf_scalar = {.width = 1,
                                .max_rows = MAX_ROWS,
                                .column_bytes = COLUMN_BYTES,
                                .tabulate = tabulate,
                                .run = run,
                                .update = update};
