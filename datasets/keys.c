#include "datasets/keys.h"

#include "datasets/random.h"

#include <math.h>

enum {
    FEW_VALUES = 16,
    HASHED_VALUES = 100,
    DISPLACED_ONE_IN = 100,
    NONZERO_ONE_IN = 10,
    OUTLIER_ONE_IN = 1000,
    ZIPF_BITS = 20,
    HASHED_RANKS = 1000000,
    COMPOSITE_RANKS = 200,
    COMPOSITE_RANK_BITS = 12,
    COMPOSITE_LOW_VALUES = 50000,
    PARALLEL_FROM = 1 << 16,
};
#define PARETO_SHAPE 1.2

const char *const distribution_names[DIST_COUNT + 1] = {
    "uniform",     "sorted",     "reversed",    "almost-sorted", "few-unique", "equal",
    "zipf",        "gaussian",   "mostly-zero", "two-dup",       "eight-dup",  "exponential",
    "zipf-hashed", "few-hashed", "composite",   "outliers",      "normal",     "unit",
    NULL};

/* In (0, 1]. */
static double unit_random(uint64_t random) {
    return (double)((random >> 11) + 1) * 0x1p-53;
}

/* One key from each of `count` equal stretches of the range. */
static uint64_t ascending(uint64_t random, size_t index, size_t count) {
    const uint64_t stretch = UINT64_MAX / count;
    return index * stretch + (uint64_t)((unsigned __int128)random * stretch >> 64);
}

/* Box and Muller's method. */
static double standard_normal(uint64_t random) {
    return sqrt(-2 * log(unit_random(random))) * cos(2 * M_PI * unit_random(random_mix(random)));
}

static uint64_t gaussian(uint64_t random) {
    return (uint64_t)(fmin(fmax(0.5 + standard_normal(random) / 8, 0), 1 - 0x1p-53) * 0x1p64);
}

/* From 1 and below `limit`, each about as likely as its reciprocal. */
static uint64_t zipf_below(uint64_t random, double limit) {
    return (uint64_t)fmin(exp((1 - unit_random(random)) * log(limit)), limit - 1);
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
    case DIST_ZIPF_HASHED:
        return random_at(~seed, zipf_below(random, HASHED_RANKS));
    case DIST_FEW_HASHED:
        return random_at(~seed, random % HASHED_VALUES);
    default:
        return random;
    }
}

/* (index^(2^squarings) + count / 2) mod count. */
static uint64_t power_residue(size_t index, size_t count, uint32_t squarings) {
    unsigned __int128 power = index;
    for (; squarings > 0; squarings--)
        power = power * power % count;
    return (uint64_t)((power + count / 2) % count);
}

/* For the distributions that give whole numbers, of which the low `bits` count. */
static bool draw_whole(key_distribution distribution, uint64_t random, size_t index, size_t count,
                       uint32_t bits, uint64_t *number) {
    const uint64_t other = random_mix(random);
    switch (distribution) {
    case DIST_ZIPF:
        *number = zipf_below(random, (1 << min_size(bits, ZIPF_BITS)) + 1) - 1;
        return true;
    case DIST_MOSTLY_ZERO:
        *number = 0;
        return other % NONZERO_ONE_IN != 0;
    case DIST_TWO_DUP:
    case DIST_EIGHT_DUP:
        *number = power_residue(index, count, distribution == DIST_TWO_DUP ? 1 : 3);
        return true;
    case DIST_EXPONENTIAL:
        *number = random >> (64 - bits + other % bits);
        return true;
    case DIST_COMPOSITE:
        *number = zipf_below(random, COMPOSITE_RANKS)
                      << (bits - min_size(bits, COMPOSITE_RANK_BITS)) |
                  other % COMPOSITE_LOW_VALUES;
        return true;
    case DIST_OUTLIERS:
        *number = other % OUTLIER_ONE_IN ? random % FEW_VALUES : random;
        return true;
    default:
        return false;
    }
}

static void store_real(void *keys, size_t index, pb_type type, key_distribution distribution,
                       uint64_t random) {
    /* An odd multiple of a power of two that the type holds exactly is neither 0 nor 1. */
    const double unit = type == PB_F32 ? (double)(random >> 40 | 1) * 0x1p-24
                                       : (double)(random >> 11 | 1) * 0x1p-53;
    const double number = distribution == DIST_UNIT ? unit : standard_normal(random) + 0.0;
    if (type == PB_F32)
        ((float *)keys)[index] = (float)number;
    else
        ((double *)keys)[index] = number;
}

/* `number` is a whole number if `whole`, and otherwise a fraction of the type's range. */
static void store_key(void *keys, size_t index, pb_type type, uint64_t number, bool whole) {
    const int64_t centred = (int64_t)(number ^ (uint64_t)1 << 63);
    const uint64_t bits = whole || key_is_unsigned(type) ? number : (uint64_t)centred;
    if (type == PB_F32)
        ((float *)keys)[index] = whole ? (float)number : (float)centred * 0x1p-63F;
    else if (type == PB_F64)
        ((double *)keys)[index] = whole ? (double)number : (double)centred * 0x1p-63;
    else if (pb_type_bytes(type) == 4)
        ((uint32_t *)keys)[index] = (uint32_t)(whole ? bits : bits >> 32);
    else
        ((uint64_t *)keys)[index] = bits;
}

void keys_generate(void *keys, size_t count, pb_type type, key_distribution distribution,
                   uint32_t bits, uint64_t seed) {
    const uint32_t width = bits ? bits : 8 * (uint32_t)pb_type_bytes(type);
#pragma omp parallel for if (count >= PARALLEL_FROM)
    for (size_t i = 0; i < count; i++) {
        const uint64_t place = draw(distribution, seed, i, count);
        uint64_t whole = 0;
        if (distribution_is_real(distribution) && key_is_float(type))
            store_real(keys, i, type, distribution, place);
        else if (draw_whole(distribution, place, i, count, width, &whole))
            store_key(keys, i, type, whole & UINT64_MAX >> (64 - width), true);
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
