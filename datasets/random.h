/* Seeded random numbers. Each is a function of its index, so any thread can make any part. */
#ifndef DATASETS_RANDOM_H
#define DATASETS_RANDOM_H

#include "datasets/support/base.h"

/* The finaliser of SplitMix64 (Steele, Lea and Flood, 2014): a bijection that mixes all bits. */
static inline uint64_t random_mix(uint64_t x) {
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9U;
    x = (x ^ x >> 27) * 0x94D049BB133111EBU;
    return x ^ x >> 31;
}

static inline uint64_t random_at(uint64_t seed, uint64_t index) {
    return random_mix(random_mix(seed) + (index + 1) * 0x9E3779B97F4A7C15U);
}

void random_bytes(uint8_t *bytes, size_t count, uint64_t seed);

#endif
