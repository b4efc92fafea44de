/* What a sample of a piece's keys tells the hybrid sort. */
#ifndef ALGOS_SORT_ITEMS_SAMPLE_INL_H
#define ALGOS_SORT_ITEMS_SAMPLE_INL_H

#include "algos/sort/items/quicksort-inl.h"

enum {
    MIN_SAMPLE = 32,
    MAX_SAMPLE = 128,
    DENSITY_WINDOW = 4, /* gaps of a sample: more are less noisy, but blur its clusters */
};

typedef struct {
    uint32_t size;
    word keys[MAX_SAMPLE]; /* ascending */
} sample;

/* Within 0.09, and exact at powers of two. */
static inline float rough_log2(size_t number) {
    const uint32_t whole = bit_length(number >> 1);
    return (float)whole - 1 + (float)number / (float)((size_t)1 << whole);
}

static void take_sample(const sorter *sorter, const piece *piece, size_t size, sample *taken) {
    taken->size = (uint32_t)size;
    const size_t stretch = piece->count / taken->size;
    item items[MAX_SAMPLE];
    items[0] = piece->from[sample_place(0, stretch)];
    for (uint32_t i = 1; i < taken->size; i++)
        items[i] = piece->from[sample_place(i, stretch)];
    sort_short(sorter, items, taken->size);
    for (uint32_t i = 0; i < taken->size; i++)
        taken->keys[i] = key_of(items[i]);
}

/* Kolmogorov's test, which evenly spread keys fail about once in a hundred samples. */
static bool spreads_evenly(const sample *taken, word low, word high) {
    const float ranks_per_key = (float)taken->size / ((float)key_distance(low, high) + 1);
    const float allowed = 2.4F * (float)taken->size;
    for (uint32_t rank = 1; rank < taken->size; rank += 4) {
        const float error =
            (float)key_distance(low, taken->keys[rank]) * ranks_per_key - (float)rank;
        if (error * error > allowed)
            return false;
    }
    return true;
}

typedef struct {
    float levels;   /* the partitions that an average item needs because its bucket is too full */
    size_t fullest; /* the most items in a bucket */
} crowding;

/* What to expect of equally wide buckets, each of which is meant to hold `room` items. */
static crowding estimate_crowding(const piece *piece, const sample *taken, size_t buckets,
                                  size_t room) {
    const double bucket_width = 1 + key_distance(piece->low, piece->high) / (double)buckets;
    const double window_items = (double)piece->count * DENSITY_WINDOW / taken->size;
    crowding found = {0, 0};
    for (uint32_t first = 0; first + DENSITY_WINDOW < taken->size; first += DENSITY_WINDOW) {
        const double width = key_distance(taken->keys[first], taken->keys[first + DENSITY_WINDOW]);
        const double items = window_items * bucket_width / (width + 1);
        const size_t held = items < piece->count ? (size_t)items : piece->count;
        found.levels += rough_log2(max_size(held, room)) - rough_log2(room);
        found.fullest = max_size(found.fullest, held);
    }
    found.levels *= DENSITY_WINDOW / (float)taken->size;
    return found;
}

typedef struct {
    uint32_t distinct; /* how many keys are frequent */
    float share;       /* of the sample, that those make up */
    float bits;        /* the sample's entropy, which is about how many partitions a key needs */
} repeats;

/* Lists the first of the keys that occur `least` times or more. */
static repeats list_frequent(const sample *taken, uint32_t least, key_tally *tally) {
    repeats found = {0, 0, rough_log2(taken->size)};
    for (uint32_t first = 0, end = 1; first < taken->size; first = end++) {
        while (end < taken->size && taken->keys[end] == taken->keys[first])
            end++;
        if (end - first < least)
            continue;
        if (found.distinct < SORT_MAX_TALLIED)
            tally->keys[found.distinct] = taken->keys[first];
        const float share = (float)(end - first) / (float)taken->size;
        found = (repeats){found.distinct + 1, found.share + share,
                          found.bits - share * rough_log2(end - first)};
    }
    tally->distinct = (uint32_t)min_size(found.distinct, SORT_MAX_TALLIED);
    return found;
}

/* Among keys that nearly all repeat, one that was drawn only once is probably frequent too. */
static repeats find_repeats(const sample *taken, key_tally *tally) {
    const repeats found = list_frequent(taken, 2, tally);
    return found.share > 0.95F && found.share < 1 ? list_frequent(taken, 1, tally) : found;
}

/* Where most keys repeat and they are of many values, a small sample misses some of the frequent
 * ones. A full one is drawn then. */
static repeats sample_piece(const sorter *sorter, const piece *piece, sample *taken,
                            key_tally *tally) {
    const size_t full = min_size(MAX_SAMPLE, sorter->narrow->network_max);
    const size_t half_root = (size_t)1 << (bit_length(piece->count) / 2 - 1);
    take_sample(sorter, piece, min_size(max_size(half_root, MIN_SAMPLE), full), taken);
    const repeats found = find_repeats(taken, tally);
    if (PAIRS || taken->size == full || found.share < 0.7F || found.distinct < taken->size / 8)
        return found;
    take_sample(sorter, piece, full, taken);
    return find_repeats(taken, tally);
}

/* The median, or the key before it if its copies are better placed in the upper part. */
static word sample_pivot(const sample *taken) {
    const uint32_t middle = taken->size / 2;
    const word median = taken->keys[middle];
    uint32_t below = 0;
    uint32_t above = 0;
    for (uint32_t i = 0; i < taken->size; i++) {
        below += taken->keys[i] < median;
        above += taken->keys[i] > median;
    }
    return median - (below > above);
}

#endif
