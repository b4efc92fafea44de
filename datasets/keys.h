/* Seeded keys and segment lengths. They are the same whatever the thread count. */
#ifndef DATASETS_KEYS_H
#define DATASETS_KEYS_H

#include "datasets/key_type.h"

typedef enum {
    DIST_UNIFORM,
    DIST_SORTED, /* uniform keys in ascending order */
    DIST_REVERSED,
    DIST_ALMOST_SORTED, /* sorted, with one key in 100 replaced by a uniform one */
    DIST_FEW_UNIQUE,    /* 16 uniform values */
    DIST_EQUAL,
    DIST_ZIPF,        /* ranks below 2^20, each about as likely as 1 / (rank + 1) */
    DIST_GAUSSIAN,    /* centred, with a deviation of an eighth of the range */
    DIST_MOSTLY_ZERO, /* 0 nine times in ten, and otherwise uniform */
    /* (i^2 + n / 2) mod n and (i^8 + n / 2) mod n, after Axtmann, Witt, Ferizovic and Sanders */
    DIST_TWO_DUP,
    DIST_EIGHT_DUP,
    DIST_EXPONENTIAL, /* whole numbers whose bit lengths are about equally likely */
    DIST_ZIPF_HASHED, /* a million uniform values, as likely as Zipf's ranks */
    DIST_FEW_HASHED,  /* 100 uniform values */
    DIST_COMPOSITE,   /* one of 200 Zipf ranks in the top 12 bits, over a number below 50,000 */
    DIST_OUTLIERS,    /* 0 to 15, but any whole number once in 1000 */
    DIST_NORMAL,      /* floats only: the standard normal distribution */
    DIST_UNIT,        /* floats only: uniform between 0 and 1 */
    DIST_COUNT
} key_distribution;

extern const char *const distribution_names[]; /* by key_distribution, then NULL */

/* Whether it gives real numbers, which suit only floats, and only with `bits` 0. */
static inline bool distribution_is_real(key_distribution distribution) {
    return distribution == DIST_NORMAL || distribution == DIST_UNIT;
}

/* With `bits` 0, keys span their type, or [-1, 1] for floats. Otherwise they are whole numbers in
 * [0, 2^bits). Floats are never NaN or -0. */
void keys_generate(void *keys, size_t count, pb_type type, key_distribution distribution,
                   uint32_t bits, uint64_t seed);

typedef enum {
    LENGTHS_EQUAL,    /* within one of each other */
    LENGTHS_RANDOM,   /* between uniform cut points */
    LENGTHS_POWERLAW, /* in proportion to Pareto weights of shape 1.2 */
} length_law;

/* Fills `segments` + 1 offsets, from 0 to `count`. */
void offsets_generate(uint64_t *offsets, size_t segments, size_t count, length_law law,
                      uint64_t seed);

#endif
