/* The ways to sort many segments of one array, after Schmid, Pisani, Caceres and Borin, "An
 * evaluation of fast segmented sorting implementations on GPUs" (2022). */
#ifndef ALGOS_SEGSORT_STRATEGY_H
#define ALGOS_SEGSORT_STRATEGY_H

#include "algos/sort/keys.h"

/* In the order of pb_segsort_method, which says what each does. */
typedef enum {
    SEG_FIX,
    SEG_MERGE,
    SEG_RADIX,
    SEG_BINNED,
    SEG_LOOP,
    SEG_STRATEGY_COUNT
} seg_strategy;

static inline seg_strategy strategy_of(pb_segsort_method method) {
    ASSERT(method >= PB_SEGSORT_FIX && method <= PB_SEGSORT_LOOP);
    return (seg_strategy)(method - PB_SEGSORT_FIX);
}

/* How many bits a fixed key needs. Past 32, keys are widened to 64. */
static inline uint32_t fixed_key_bits(uint32_t range_bits, size_t segments) {
    return range_bits + log2_up(segments);
}

#endif
