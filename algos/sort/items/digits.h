/* The MSD sort's digit, and its passes over memory. A digit is a key's place within the range of
 * the keys at hand, scaled to any number of buckets. */
#ifndef ALGOS_SORT_ITEMS_DIGITS_H
#define ALGOS_SORT_ITEMS_DIGITS_H

#include "algos/sort/items/item.h"

typedef struct {
    word low;
    uint32_t shift; /* brings the range within 32 bits */
    uint32_t buckets;
    uint64_t scale; /* 2^32 when each bucket holds one key value */
    uint64_t step;  /* a bucket's width after the shift, rounded down */
} digit_map;

#define EXACT_SCALE ((uint64_t)1 << 32)

/* Runs of similar keys would wait on one counter, so a pass reads this many places in turn. */
enum { STREAMS = 4 };

static digit_map digit_map_over(key_range range, size_t buckets) {
    const uint32_t bits = bit_length(range.high - range.low);
    const uint32_t shift = bits > 32 ? bits - 32 : 0;
    const uint64_t width = ((range.high - range.low) >> shift) + 1;
    buckets = min_size(buckets, width);
    const uint64_t scale = (buckets << 32) / width;
    return (digit_map){(word)range.low, shift, (uint32_t)buckets, scale, EXACT_SCALE / scale};
}

ALWAYS_INLINE size_t digit_of(digit_map map, word key) {
    return (uint64_t)((word)(key - map.low) >> (KEY_BITS == 32 ? 0 : map.shift)) * map.scale >> 32;
}

/* The keys in buckets [first, end) lie within 2^bucket_bits() above bucket_low(). */
ALWAYS_INLINE word bucket_low(const digit_map *map, size_t first) {
    return map->low + (word)(first * map->step << map->shift);
}

ALWAYS_INLINE uint32_t bucket_bits(const digit_map *map, size_t first, size_t end) {
    return (uint32_t)min_size(bit_length((end - first) * map->step + end) + map->shift, KEY_BITS);
}

#define FOR_EACH_ITEM(next, items, share, ...)                                                     \
    do {                                                                                           \
        const size_t length = ((share).end - (share).begin) / STREAMS;                             \
        for (const item *lead = (items) + (share).begin; lead < (items) + (share).begin + length;  \
             lead++) {                                                                             \
            UNROLL for (size_t stream = 0; stream < STREAMS; stream++) {                           \
                const item next = lead[stream * length];                                           \
                __VA_ARGS__                                                                        \
            }                                                                                      \
        }                                                                                          \
        for (size_t i = (share).begin + STREAMS * length; i < (share).end; i++) {                  \
            const item next = (items)[i];                                                          \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    } while (0)

static void count_digits(digit_map map, const item *items, span share, uint32_t *restrict counts) {
    memset(counts, 0, map.buckets * sizeof *counts);
    FOR_EACH_ITEM(next, items, share, counts[digit_of(map, key_of(next))]++;);
}

static void scatter_digits(digit_map map, const item *from, span share, item *restrict to,
                           uint32_t *restrict cursors) {
    FOR_EACH_ITEM(next, from, share, {
        item *place = to + cursors[digit_of(map, key_of(next))]++;
        *place = next;
        __builtin_prefetch((const uint8_t *)place + CACHE_LINE, 1);
    });
}

/* Scatters into equal slots with no counting pass. False if one overflows. */
static bool scatter_to_slots(digit_map map, const item *from, size_t count, item *restrict slots,
                             uint32_t capacity, uint32_t *restrict ends) {
    const uint32_t limit = map.buckets * capacity;
    for (uint32_t bucket = 0; bucket < map.buckets; bucket++)
        ends[bucket] = bucket * capacity;
    const span all = {0, count};
    FOR_EACH_ITEM(next, from, all, {
        const uint32_t place = ends[digit_of(map, key_of(next))]++;
        if (__builtin_expect(place >= limit, 0))
            return false;
        slots[place] = next;
    });
    uint32_t overflows = 0;
    for (uint32_t bucket = 0; bucket < map.buckets; bucket++)
        overflows += ends[bucket] > (bucket + 1) * capacity;
    return overflows == 0;
}

#endif
