/* The ways to sort many segments of one array, after Schmid, Pisani, Caceres and Borin, "An
 * evaluation of fast segmented sorting implementations on GPUs" (2022). */
#ifndef ALGOS_SEGSORT_STRATEGY_H
#define ALGOS_SEGSORT_STRATEGY_H

#include "algos/sort/keys.h"

typedef enum {
    SEG_FIX,    /* put the segment's number above each key, and sort once */
    SEG_MERGE,  /* sort tiles, then merge where a segment crosses their boundaries */
    SEG_RADIX,  /* one thread or work-group radix-sorts each segment */
    SEG_BINNED, /* bin segments by length, with a kernel for each bin */
    SEG_LOOP,   /* one whole sort for each segment, in turn */
    SEG_STRATEGY_COUNT
} seg_strategy;

/* How many bits a fixed key needs. Past 32, keys are widened to 64. */
static inline uint32_t fixed_key_bits(uint32_t range_bits, size_t segments) {
    return range_bits + log2_up(segments);
}

#endif
