#include "algos/crs/product.h"

#include "algos/crs/pairs.h"

#include <stdlib.h>

/* Fills the tables of a pass whose rows are set. Returns how many pairs of rows they use. */
static uint32_t tabulate_pass(crs_pass *pass, uint8_t *tables, const pb_crs_recipe *recipe,
                              const crs_tier *tier, crs_pairing pairing) {
    ASSERT(pass->rows >= 1 && pass->rows <= tier->max_rows && pass->first_row % 2 == 0);
    const size_t paired_rows = max_size(pairing.paired_rows, pass->first_row) - pass->first_row;
    const uint32_t pairs =
        crs_usable_pairs(pass->rows, (uint32_t)min_size(paired_rows, pass->rows) / 2);
    if (pairs == 0)
        pairing.paired_rows = pairing.paired_columns = 0;
    for (uint32_t j = 0; j < recipe->source_count; j++) {
        uint8_t column[CRS_MAX_ROWS];
        for (uint32_t r = 0; r < pass->rows; r++)
            column[r] = crs_paired_coefficient(&pairing, recipe, pass->first_row + r, j);
        tier->tabulate(tables + j * tier->column_bytes, column, pass->rows);
    }
    pass->tables = tables;
    pass->paired_sources = pairing.paired_columns;
    return pairs;
}

crs_product *crs_product_new(const pb_crs_recipe *recipe, const crs_tier *tier, size_t packet,
                             const crs_tuning *tuning, bool updater) {
    const uint32_t sources = recipe->source_count;
    const uint32_t rows = recipe->target_count;
    ASSERT(sources > 0 && rows > 0);
    const size_t passes =
        divide_up(rows, updater ? min_size(tier->max_rows, CRS_MAX_UPDATE_ROWS) : tier->max_rows);
    const size_t header = round_up(sizeof(crs_product) + passes * sizeof(crs_pass), CACHE_LINE);
    const size_t bytes = header + round_up(passes * sources * tier->column_bytes, CACHE_LINE);
    crs_product *product = aligned_alloc(CACHE_LINE, bytes);
    if (!product)
        return NULL;
    const size_t grain = packet % CACHE_LINE ? packet : CACHE_LINE;
    const size_t block = crs_positions(tuning->block_bytes, packet) / (updater ? 1 : sources);
    *product = (crs_product){.tier = tier,
                             .bytes = bytes,
                             .grain = grain,
                             .block = round_up(max_size(block, 1), grain),
                             .source_count = sources,
                             .target_count = rows,
                             .pass_count = (uint32_t)passes};

    crs_pairing pairing;
    if (tier->takes_pairs && !updater)
        crs_find_pairs(&pairing, recipe);
    else
        crs_no_pairs(&pairing, recipe);
    for (uint32_t j = 0; j < sources; j++)
        product->sources[j] = recipe->sources[pairing.columns[j]];
    for (uint32_t r = 0; r < rows; r++)
        product->targets[r] = recipe->targets[pairing.rows[r]];

    /* An even number of rows to a pass keeps the pairs together. */
    const size_t share = round_up(divide_up(rows, passes), 2);
    uint8_t *tables = (uint8_t *)product + header;
    for (size_t p = 0; p < passes; p++, tables += sources * tier->column_bytes) {
        crs_pass *pass = &product->passes[p];
        *pass = (crs_pass){.sources = sources,
                           .first_row = (uint32_t)(p * share),
                           .rows = (uint32_t)min_size(share, rows - p * share),
                           .packet = packet};
        const uint32_t pairs = tabulate_pass(pass, tables, recipe, tier, pairing);
        pass->kernel = updater ? tier->update(pass->rows) : tier->product(pass->rows, pairs);
    }
    return product;
}
