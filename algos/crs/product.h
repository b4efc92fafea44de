/* A recipe in the form that a tier's kernels take: its targets cut into passes that fit the
 * registers, with the tables of each. */
#ifndef ALGOS_CRS_PRODUCT_H
#define ALGOS_CRS_PRODUCT_H

#include "algos/crs/tier.h"

typedef struct {
    const uint8_t *tables;
    uint32_t first_row, rows;
    bool paired;
} product_pass;

typedef struct {
    const crs_tier *tier;
    size_t packet;
    size_t grain; /* ranges of positions are cut at multiples of this */
    size_t block; /* with several passes, the positions that are finished at a time */
    bool prefetches_starts;
    size_t prefetch, far_prefetch; /* bytes ahead in each shard, of a small and a large stripe */
    size_t l1_prefetch;            /* the furthest that L1 has room for */
    size_t far_from, stream_from;  /* bytes in all of a stripe's shards */
    uint32_t source_count, target_count, pass_count;
    uint8_t sources[PB_CRS_MAX_SHARDS], targets[PB_CRS_MAX_SHARDS];
    product_pass passes[];
} crs_product;

size_t crs_product_bytes(const crs_tier *tier, uint32_t sources, uint32_t targets);

/* NULL if memory has run out; release it with free(). An `updater` serves only for
 * updates, and any other product only for runs. */
crs_product *crs_product_new(const pb_crs_recipe *recipe, const crs_tier *tier,
                             const pb_options *options, bool updater);

/* The buffers of one call, in the order of the product's sources and targets. */
typedef struct {
    const uint8_t *const *source;
    uint8_t *const *target;
    size_t bytes;
} crs_stripe;

/* Targets need no initial value, and no byte outside the buffers is read or written. */
void crs_product_run(const crs_product *product, const crs_stripe *stripe,
                     const pb_options *options);

/* Adds to each target its coefficient in `column` times the XOR of one or two `sources`. */
void crs_product_update(const crs_product *product, const crs_stripe *stripe, uint32_t sources,
                        uint32_t column, const pb_options *options);

#endif
