/* The CPU coder. Its parts, from the public calls down:
 *
 *   coder.c     makes a coder, encodes and updates
 *   decode.c    rebuilds shards, and keeps the tables for each set of lost ones
 *   verify.c    checks a stripe, and finds the damaged shard
 *   recipe.c    turns a matrix and the lost shards into a matrix product
 *   product.c   turns that into tables, with the saving that pairs.c finds
 *   runner.c    runs a product on a stripe, prefetching in the way that race.c finds fastest
 *   gf_*.c      the byte-wise kernels, one file for each instruction set
 *   xor_*.c     the packet kernels */
#ifndef ALGOS_CRS_CODER_H
#define ALGOS_CRS_CODER_H

#include "algos/crs/recipe.h"
#include "algos/crs/runner.h"

enum { CRS_CACHED_DECODERS = 2048 }; /* a 10+4 code has 1,470 sets of lost shards */

typedef struct {
    crs_erasures erasures;
    crs_product *product;
} crs_decoder;

/* All that changes while a coder is in use. */
typedef struct {
    race races[CRS_RACES];
    /* Decoders are only ever added, each by one compare-and-swap, so readers need no lock. */
    _Atomic(crs_decoder *) decoders[CRS_CACHED_DECODERS];
    atomic_size_t decoder_bytes;
} crs_memory;

struct pb_crs {
    crs_code code;
    crs_runner runner;
    const pb_profile *profile; /* that has the runner's tuning, or NULL */
    crs_product *encoder, *updater;
    crs_memory *memory;
    uint8_t rows[];
};

void crs_decoder_free(crs_decoder *decoder);

static inline bool crs_size_suits(const pb_crs *coder, size_t shard_size) {
    return !coder->runner.packet || shard_size % (8 * coder->runner.packet) == 0;
}

/* A stripe's buffers in the order in which a product takes them. */
typedef struct {
    const uint8_t *source[PB_CRS_MAX_SHARDS];
    uint8_t *target[PB_CRS_MAX_SHARDS];
} crs_buffers;

/* `sources` is indexed by shard number, and `targets` by that less `first_target`. False if one of
 * the buffers is null. */
ALWAYS_INLINE bool crs_gather(crs_buffers *buffers, const crs_product *product,
                              const uint8_t *const *sources, uint8_t *const *targets,
                              size_t first_target) {
    for (size_t j = 0; j < product->source_count; j++) {
        buffers->source[j] = sources[product->sources[j]];
        if (!buffers->source[j])
            return false;
    }
    size_t r = 0;
    do {
        buffers->target[r] = targets[product->targets[r] - first_target];
        if (!buffers->target[r])
            return false;
    } while (++r < product->target_count);
    return true;
}

/* Computes the product's targets. */
ALWAYS_INLINE pb_status crs_store(const pb_crs *coder, const crs_product *product,
                                  const uint8_t *const *sources, uint8_t *const *targets,
                                  size_t first_target, size_t shard_size) {
    crs_buffers buffers;
    if (!crs_gather(&buffers, product, sources, targets, first_target))
        return shard_size ? PB_ERROR_NULL : PB_OK;
    crs_run(&coder->runner, product,
            &(crs_job){buffers.source, buffers.target, .action = CRS_STORE}, shard_size);
    return PB_OK;
}

#endif
