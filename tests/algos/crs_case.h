/* A stripe under test, and the code's definition to compare it with. */
#ifndef TESTS_ALGOS_CRS_CASE_H
#define TESTS_ALGOS_CRS_CASE_H

#include "tests/algos/property.h"

typedef enum {
    BUILT_IN,
    RANDOM_MATRIX,
    SPARSE_MATRIX, /* zeros and ones above all, so that columns vanish or repeat */
    SHUFFLED_ISAL, /* has pairs, but not side by side */
    GIVEN_MATRIX,  /* the test has filled `rows` */
} matrix_origin;

typedef enum { ANY_OFFSETS, ALIGNED, ONE_OFFSET } shard_offsets;

typedef struct {
    uint32_t k, m;
    size_t length, packet;
    matrix_origin origin;
    shard_offsets offsets;
    uint32_t isa;
    uint32_t threads; /* if this is set, the other options are the defaults and not random */
    pb_crs *coder;
    uint8_t *shards[PB_CRS_MAX_SHARDS];
    uint8_t rows[PB_CRS_MAX_SHARDS * PB_CRS_MAX_SHARDS / 4];
} crs_case;

/* Makes the matrix, the coder and random shards. */
void crs_case_open(crs_case *code);
void crs_case_close(crs_case *code);

void crs_case_scramble(const crs_case *code, size_t shard);

/* That each target of the recipe holds the sum that the recipe says. */
void crs_case_expect_recipe(const crs_case *code, const pb_crs_recipe *recipe);

/* Whether `shard` is a linear function of the shards that are not lost. */
bool crs_case_determines(const crs_case *code, const bool *lost, size_t shard);

/* Whether damage to `shard` changes any parity equation, and whether damage to some other shard
 * could change them in just the same way. */
bool crs_case_shows(const crs_case *code, size_t shard);
bool crs_case_has_twin(const crs_case *code, size_t shard);

#endif
