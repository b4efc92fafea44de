#include "datasets/keys.h"

#include "datasets/random.h"

#include <math.h>

enum { FEW_VALUES = 16, DISPLACED_ONE_IN = 100, ZIPF_BITS = 20, PARALLEL_FROM = 1 << 16 };
#define PARETO_SHAPE 1.2

/* In (0, 1]. */
static double unit_random(uint64_t random) {
    return (double)((random >> 11) + 1) * 0x1p-53;
}

/* One key from each of `count` equal stretches of the range. */
static uint64_t ascending(uint64_t random, size_t index, size_t count) {
    const uint64_t stretch = UINT64_MAX / count;
    return index * stretch + (uint64_t)((unsigned __int128)random * stretch >> 64);
}

static uint64_t gaussian(uint64_t random) {
    const double radius = sqrt(-2 * log(unit_random(random)));
    const double place = 0.5 + radius * cos(2 * M_PI * unit_random(random_mix(random))) / 8;
    return (uint64_t)(fmin(fmax(place, 0), 1 - 0x1p-53) * 0x1p64);
}

/* A place in the range, as a 64-bit fraction. */
static uint64_t draw(key_distribution distribution, uint64_t seed, size_t index, size_t count) {
    const uint64_t random = random_at(seed, index);
    switch (distribution) {
    case DIST_SORTED:
        return ascending(random, index, count);
    case DIST_REVERSED:
        return ascending(random, count - 1 - index, count);
    case DIST_ALMOST_SORTED:
        return random_mix(random) % DISPLACED_ONE_IN ? ascending(random, index, count) : random;
    case DIST_FEW_UNIQUE:
        return random_at(~seed, random % FEW_VALUES);
    case DIST_EQUAL:
        return random_at(seed, 0);
    case DIST_GAUSSIAN:
        return gaussian(random);
    default:
        return random;
    }
}

static uint64_t zipf_rank(uint64_t random, uint32_t bits) {
    const double ranks = ldexp(1, bits && bits < ZIPF_BITS ? (int32_t)bits : ZIPF_BITS);
    return (uint64_t)fmin(exp((1 - unit_random(random)) * log(ranks + 1)), ranks) - 1;
}

/* `number` is a whole number if `whole`, and otherwise a fraction of the type's range. */
static void store_key(void *keys, size_t index, key_type type, uint64_t number, bool whole) {
    const int64_t centred = (int64_t)(number ^ (uint64_t)1 << 63);
    const uint64_t bits = whole || key_is_unsigned(type) ? number : (uint64_t)centred;
    if (type == KEY_F32)
        ((float *)keys)[index] = whole ? (float)number : (float)centred * 0x1p-63F;
    else if (type == KEY_F64)
        ((double *)keys)[index] = whole ? (double)number : (double)centred * 0x1p-63;
    else if (key_bytes(type) == 4)
        ((uint32_t *)keys)[index] = (uint32_t)(whole ? bits : bits >> 32);
    else
        ((uint64_t *)keys)[index] = bits;
}

void keys_generate(void *keys, size_t count, key_type type, key_distribution distribution,
                   uint32_t bits, uint64_t seed) {
#pragma omp parallel for if (count >= PARALLEL_FROM)
    for (size_t i = 0; i < count; i++) {
        const uint64_t place = draw(distribution, seed, i, count);
        if (distribution == DIST_ZIPF)
            store_key(keys, i, type, zipf_rank(place, bits), true);
        else
            store_key(keys, i, type, bits ? place >> (64 - bits) : place, bits != 0);
    }
}

/* The gaps between uniform cut points are in proportion to exponential weights. */
static double weight(length_law law, uint64_t seed, size_t segment) {
    const double unit = unit_random(random_at(random_mix(~seed), segment));
    return law == LENGTHS_RANDOM ? 0x1p-53 - log(unit) : pow(unit, -1 / PARETO_SHAPE);
}

void offsets_generate(uint64_t *offsets, size_t segments, size_t count, length_law law,
                      uint64_t seed) {
    double total = 0;
    for (size_t i = 0; law != LENGTHS_EQUAL && i < segments; i++)
        total += weight(law, seed, i);
    double before = 0;
    for (size_t i = 0; i < segments; i++) {
        offsets[i] = law == LENGTHS_EQUAL ? count * i / segments
                                          : (uint64_t)round(before / total * (double)count);
        before += law == LENGTHS_EQUAL ? 0 : weight(law, seed, i);
    }
    offsets[segments] = count;
}
