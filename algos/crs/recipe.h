/* Recipes: the matrix products that encode a stripe, rebuild lost shards or check the others. */
#ifndef ALGOS_CRS_RECIPE_H
#define ALGOS_CRS_RECIPE_H

#include "algos/runtime/base.h"

typedef struct {
    uint64_t words[PB_CRS_MAX_SHARDS / 64];
} shard_set;

static inline bool shard_set_has(const shard_set *set, size_t shard) {
    return set->words[shard / 64] >> shard % 64 & 1;
}

static inline void shard_set_add(shard_set *set, size_t shard) {
    set->words[shard / 64] |= (uint64_t)1 << shard % 64;
}

typedef struct {
    shard_set lost;
    shard_set wanted; /* those of the lost shards that are to be rebuilt */
} crs_erasures;

typedef struct {
    uint32_t k, m;
    const uint8_t *rows; /* m rows of k coefficients */
    bool is_cauchy;      /* and so no repair can read fewer than k shards */
} crs_code;

static inline bool crs_code_exists(uint32_t k, uint32_t m) {
    return k > 0 && m > 0 && (uint64_t)k + m <= PB_CRS_MAX_SHARDS;
}

/* Checks that there are at most m shards, which exist and are distinct. */
pb_status crs_list_lost(shard_set *set, const crs_code *code, const uint8_t *lost, size_t count);

void crs_encoding_recipe(pb_crs_recipe *recipe, const crs_code *code);

/* Rebuilds the wanted shards, and lists no source that it does not need. False if the survivors do
 * not determine them. */
bool crs_decoding_recipe(pb_crs_recipe *recipe, const crs_code *code, const crs_erasures *erasures);

/* The m - 1 equations that hold whatever `shard` contains. It must appear in one of the m. */
void crs_recipe_without(pb_crs_recipe *recipe, const crs_code *code, uint32_t shard);

/* The work of pb_crs_solve() and pb_crs_recipe_of(). A failure leaves `recipe` as it was. */
pb_status crs_find_recipe(const crs_code *code, const uint8_t *lost, size_t lost_count,
                          pb_crs_recipe *recipe);

#endif
