/* A recipe in the form that a tier's kernels take: its targets cut into passes that fit the
 * registers, with the tables of each. */
#ifndef ALGOS_CRS_PRODUCT_H
#define ALGOS_CRS_PRODUCT_H

#include "algos/crs/tier.h"
#include "algos/runtime/tuning/crs.h"

typedef struct {
    const crs_tier *tier;
    size_t bytes; /* of this allocation */
    size_t grain; /* ranges of positions are cut at multiples of this */
    size_t block; /* with several passes, the positions that are finished at a time */
    uint32_t source_count, target_count, pass_count;
    uint8_t sources[PB_CRS_MAX_SHARDS], targets[PB_CRS_MAX_SHARDS]; /* in the kernels' order */
    crs_pass passes[];
} crs_product;

/* NULL if memory has run out; release it with free(). An `updater` serves only for CRS_ADD, and
 * keeps the recipe's order. Any other product serves for the other actions. */
crs_product *crs_product_new(const pb_crs_recipe *recipe, const crs_tier *tier, size_t packet,
                             const crs_tuning *tuning, bool updater);

static inline size_t crs_positions(size_t bytes, size_t packet) {
    return packet ? bytes / 8 : bytes;
}

#endif
