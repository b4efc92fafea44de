/* The ways to sort many segments of one array, after Schmid, Pisani, Caceres and Borin, "An
 * evaluation of fast segmented sorting implementations on GPUs" (2022). */
#ifndef ALGOS_SEGSORT_STRATEGY_H
#define ALGOS_SEGSORT_STRATEGY_H

#include "algos/sort/keys.h"

/* How many bits a fixed key needs. Past 32, keys are widened to 64. */
static inline uint32_t fixed_key_bits(uint32_t range_bits, size_t segments) {
    return range_bits + log2_up(segments);
}

#endif
