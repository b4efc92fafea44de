/* The digit of a radix pass, and its passes over memory. A digit is a key's place within the bounds
 * of the keys at hand, scaled to any number of buckets. */
#ifndef ALGOS_SORT_ITEMS_DIGITS_INL_H
#define ALGOS_SORT_ITEMS_DIGITS_INL_H

#include "algos/sort/items/stage-inl.h"

typedef struct {
    word low;
    uint32_t shift; /* brings the range within 32 bits */
    uint32_t buckets;
    uint64_t scale; /* 2^32 when each bucket holds one key value */
    uint64_t step;  /* a bucket's width after the shift, rounded down */
} digit_map;

#define EXACT_SCALE ((uint64_t)1 << 32)

/* Runs of similar keys would wait on one counter, so a pass reads this many places in turn,
 * unless it has to keep the items in order. */
enum { STREAMS = 4 };

static digit_map digit_map_over(word low, word high, size_t buckets) {
    const uint32_t bits = bit_length(high - low);
    const uint32_t shift = bits > 32 ? bits - 32 : 0;
    const uint64_t width = (uint64_t)((high - low) >> shift) + 1;
    buckets = min_size(buckets, width);
    const uint64_t scale = (buckets << 32) / width;
    /* The scale is rounded down, so the last bucket that was asked for may be out of reach. */
    return (digit_map){low, shift, (uint32_t)((width - 1) * scale >> 32) + 1, scale,
                       EXACT_SCALE / scale};
}

ALWAYS_INLINE size_t digit_of(digit_map map, word key) {
    return (uint64_t)((key - map.low) >> (KEY_BITS == 32 ? 0 : map.shift)) * map.scale >> 32;
}

/* The largest key of any bucket but the last. */
static word bucket_high(const digit_map *map, size_t bucket) {
    return map->low + (word)(divide_up((bucket + 1) << 32, map->scale) << map->shift) - 1;
}

/* Looser bounds, without a division: a bucket's keys lie within 2^bucket_bits() above bucket_low().
 */
ALWAYS_INLINE word bucket_low(const digit_map *map, size_t first) {
    return map->low + (word)(first * map->step << map->shift);
}

ALWAYS_INLINE uint32_t bucket_bits(const digit_map *map, size_t first, size_t end) {
    return (uint32_t)min_size(bit_length((end - first) * map->step + end) + map->shift, KEY_BITS);
}

/* Calls `visit` on every item, four at a time. Finding all four digits first, and storing last,
 * lets the loads run ahead of stores whose addresses are not yet known. */
ALWAYS_INLINE bool for_each_batch(digit_map map, const item *items, span share, bool in_order,
                                  void *context,
                                  bool (*visit)(void *context, const item *batch,
                                                const size_t *digits, size_t count)) {
    const size_t length = (share.end - share.begin) / STREAMS;
    item batch[STREAMS];
    size_t digits[STREAMS];
    const size_t step = in_order ? STREAMS : 1;
    const size_t apart = in_order ? 1 : length;
    for (const item *lead = items + share.begin; lead < items + share.begin + length * step;
         lead += step) {
        UNROLL
        for (size_t i = 0; i < STREAMS; i++)
            digits[i] = digit_of(map, key_of(batch[i] = lead[i * apart]));
        if (!visit(context, batch, digits, STREAMS))
            return false;
    }
    for (size_t i = share.begin + STREAMS * length; i < share.end; i++) {
        digits[0] = digit_of(map, key_of(items[i]));
        if (!visit(context, items + i, digits, 1))
            return false;
    }
    return true;
}

typedef struct {
    item *to;
    uint32_t *cursors;
    uint32_t limit;     /* for bins */
    const stage *stage; /* whose buffers are then `to` */
} target;

ALWAYS_INLINE bool count_batch(void *counts, const item *batch, const size_t *digits,
                               size_t count) {
    (void)batch;
    UNROLL
    for (size_t i = 0; i < count; i++)
        ((uint32_t *)counts)[digits[i]]++;
    return true;
}

ALWAYS_INLINE bool count_batch_apart(void *counts, const item *batch, const size_t *digits,
                                     size_t count) {
    (void)batch;
    UNROLL
    for (size_t i = 0; i < count; i++)
        ((uint32_t *)counts)[digits[i] * STREAMS + i]++;
    return true;
}

ALWAYS_INLINE bool scatter_batch(void *context, const item *batch, const size_t *digits,
                                 size_t count) {
    const target *into = context;
    size_t places[STREAMS];
    UNROLL
    for (size_t i = 0; i < count; i++)
        places[i] = into->cursors[digits[i]]++;
    UNROLL
    for (size_t i = 0; i < count; i++) {
        if (into->limit && __builtin_expect(places[i] >= into->limit, 0))
            return false;
        into->to[places[i]] = batch[i];
        if (!into->limit)
            __builtin_prefetch((const uint8_t *)(into->to + places[i]) + CACHE_LINE, 1);
    }
    return true;
}

ALWAYS_INLINE bool stage_batch(void *context, const item *batch, const size_t *digits,
                               size_t count) {
    const target *into = context;
    UNROLL
    for (size_t i = 0; i < count; i++)
        stage_add(into->stage, into->to, into->cursors, digits[i], batch[i]);
    return true;
}

/* Among few buckets each count would wait for the last, so each stream gets counters of its own. */
static void count_digits(digit_map map, const item *items, span share, uint32_t *counts) {
    enum { FEW_BUCKETS = 128 };
    if (map.buckets > FEW_BUCKETS) {
        memset(counts, 0, map.buckets * sizeof *counts);
        for_each_batch(map, items, share, false, counts, count_batch);
        return;
    }
    uint32_t apart[FEW_BUCKETS * STREAMS] = {0};
    for_each_batch(map, items, share, false, apart, count_batch_apart);
    for (size_t bucket = 0; bucket < map.buckets; bucket++) {
        counts[bucket] = 0;
        for (size_t i = 0; i < STREAMS; i++)
            counts[bucket] += apart[bucket * STREAMS + i];
    }
}

static void scatter_digits(digit_map map, const item *from, span share, item *to, uint32_t *cursors,
                           bool in_order) {
    target into = {.to = to, .cursors = cursors};
    if (PAIRS && in_order)
        for_each_batch(map, from, share, true, &into, scatter_batch);
    else
        for_each_batch(map, from, share, false, &into, scatter_batch);
}

static void stream_digits(const sorter *sorter, digit_map map, const item *from, span share,
                          item *to, uint32_t *cursors, bool in_order) {
    stage stage;
    stage_begin(&stage, sorter, 0, to, cursors, map.buckets, true);
    target into = {.to = stage.buffers, .cursors = cursors, .stage = &stage};
    if (PAIRS && in_order)
        for_each_batch(map, from, share, true, &into, stage_batch);
    else
        for_each_batch(map, from, share, false, &into, stage_batch);
    stage_end(&stage);
}

/* Scatters into equal bins with no counting pass. False if one overflows, or gets more than
 * `most`. */
static bool scatter_to_bins(digit_map map, const item *from, size_t count, item *restrict bins,
                            uint32_t capacity, uint32_t most, uint32_t *restrict ends) {
    for (uint32_t bucket = 0; bucket < map.buckets; bucket++)
        ends[bucket] = bucket * capacity;
    target into = {.to = bins, .cursors = ends, .limit = map.buckets * capacity};
    if (!into.limit || !for_each_batch(map, from, (span){0, count}, false, &into, scatter_batch))
        return false;
    uint32_t overflows = 0;
    for (uint32_t bucket = 0; bucket < map.buckets; bucket++)
        overflows += ends[bucket] - bucket * capacity > (capacity < most ? capacity : most);
    return overflows == 0;
}

#endif
