/* The unstable radix sort: passes on the most significant digit, until a bucket fits a network.
 *
 * Each pass first finds the range of its own keys, so shared prefixes cost nothing and every pass
 * narrows the range at least 32-fold. Evenly spread keys end with a pass into slots, which needs no
 * histogram. Crowded keys get many more buckets, and neighbours that stay small share a network. */
#ifndef ALGOS_SORT_ITEMS_MSD_H
#define ALGOS_SORT_ITEMS_MSD_H

#include "algos/sort/items/digits.h"
#include "algos/sort/items/sample.h"
#include "algos/sort/items/short.h"

enum {
    SAMPLE_FROM = 2048, /* below this, a sample costs more than a wrong guess */
    MIN_BUCKETS = 32,
    SLOT_ITEMS = SORT_SLOT_BYTES / sizeof(item),
    /* Beyond this many slots, a larger network costs less than the cache misses. */
    EASY_SLOTS = 1024,
    /* What a large even pass aims to leave in each bucket, and the most buckets that it takes to:
     * more strain the TLB, and fewer push the next pass out of L2. */
    BUCKET_ITEMS = 128 * KIB / sizeof(item),
    MAX_EVEN_BUCKETS = 1024,
    CROWDED_BUCKET_ITEMS = 4,
};

/* Items at `from` that must end up at `to`, which is `from` or `spare`. */
typedef struct {
    item *from, *spare, *to;
    size_t count;
    bool decode;
} piece;

/* The outcome of a pass: bucket b is now at spare[ends[b - 1], ends[b]). */
typedef struct {
    piece whole;
    digit_map map;
    uint32_t ends[SORT_BUCKETS];
} split;

static void sort_piece(const sorter *sorter, piece piece);

typedef enum { SPREAD_EVEN, SPREAD_CROWDED, SPREAD_HEAVY_TAILED } spread;

static spread judge_spread(const sample *taken, key_range range) {
    const digit_map map = digit_map_over(range, 1 << SAMPLE_CELL_BITS);
    uint8_t cells[1 << SAMPLE_CELL_BITS] = {0};
    bool crowded = taken->repeats;
    for (uint32_t i = 0; i < SAMPLE_KEYS; i++)
        crowded |= ++cells[digit_of(map, taken->keys[i])] >= CROWDED_CELL;
    return cells[0] > SAMPLE_KEYS * 2 / 3 ? SPREAD_HEAVY_TAILED
           : crowded                      ? SPREAD_CROWDED
                                          : SPREAD_EVEN;
}

/* About a bucket's standard deviation. */
static uint32_t deviation(uint32_t mean) {
    return (uint32_t)__builtin_sqrt(mean);
}

static bool sort_through_slots(const sorter *sorter, piece piece, key_range range) {
    const uint32_t most = sorter->narrow->network_max;
    const uint32_t best = sorter->narrow->network_best;
    const uint32_t network = piece.count > (size_t)EASY_SLOTS * best ? 2 * best : best;
    /* Few buckets should need the next larger network, and almost none overflow their slot. */
    const uint32_t mean = network - deviation(network) * (network < most ? 3 : 9) / 2;
    if (mean < 2 * SORT_TINY)
        return false;
    /* An odd number of lines, so that slots which fill in step use all the cache's sets. */
    const size_t lines = divide_up((mean + 5 * deviation(mean)) * sizeof(item), CACHE_LINE) | 1;
    const uint32_t capacity = (uint32_t)(lines * CACHE_LINE / sizeof(item));
    const size_t buckets = divide_up(piece.count, mean);
    /* A whole input has no other use for the scratch, which the first thread's slots follow. */
    const size_t extra = piece.count == sorter->problem.count ? piece.count : 0;
    item *slots = (item *)sorter->slots - extra;
    if (buckets > SORT_BUCKETS || buckets * capacity > sorter->slot_items + extra ||
        range.high - range.low < piece.count)
        return false;
    const digit_map map = digit_map_over(range, buckets);
    uint32_t ends[SORT_BUCKETS];
    if (!scatter_to_slots(map, piece.from, piece.count, slots, capacity, most, ends))
        return false;
    for (size_t bucket = 0; bucket < map.buckets; bucket++) {
        const uint32_t count = ends[bucket] - (uint32_t)bucket * capacity;
        sort_leaf(sorter, slots + bucket * capacity, piece.to, count, bucket_low(&map, bucket),
                  bucket_bits(&map, bucket, bucket + 1));
        piece.to += count;
    }
    return true;
}

static size_t bucket_start(const split *split, size_t bucket) {
    return bucket ? split->ends[bucket - 1] : 0;
}

static piece piece_of(const split *split, size_t first, size_t end) {
    const size_t start = bucket_start(split, first);
    const piece *whole = &split->whole;
    return (piece){whole->spare + start, whole->from + start, whole->to + start,
                   split->ends[end - 1] - start, whole->decode};
}

/* Sorts those of the buckets that hold at most `largest` items. */
static void sort_buckets(const sorter *sorter, const split *split, span buckets, size_t largest) {
    const size_t leaf = sorter->narrow->network_best;
    for (size_t first = buckets.begin, end = first + 1; first < buckets.end; first = end++) {
        const size_t limit = bucket_start(split, first) + leaf;
        while (end < buckets.end && split->ends[end] <= limit)
            end++;
        const piece next = piece_of(split, first, end);
        if (next.count <= sorter->narrow->network_max) {
            if (split->map.logarithmic)
                sort_short_into(sorter, next.from, next.to, next.count);
            else
                sort_leaf(sorter, next.from, next.to, (uint32_t)next.count,
                          bucket_low(&split->map, first), bucket_bits(&split->map, first, end));
            if (next.decode)
                sorter_decode(sorter, next.to, next.count);
        } else if (next.count <= largest) {
            sort_piece(sorter, next);
        }
    }
}

/* Threads take buckets as they come free, and then all work together on any that is too large. */
static void share_buckets(const sorter *whole, const split *split, uint32_t parts) {
    const size_t largest = max_size(split->whole.count / parts / 2, SORT_MAX_NETWORK);
    const size_t buckets = split->map.buckets;
    size_t taken = 0;
#pragma omp parallel for num_threads(parts)
    for (uint32_t part = 0; part < parts; part++) {
        const sorter own = sorter_share(whole, part, 0);
        const size_t task = max_size(buckets / parts / 64, 1);
        for (size_t first; (first = __atomic_fetch_add(&taken, task, __ATOMIC_RELAXED)) < buckets;)
            sort_buckets(&own, split, (span){first, min_size(first + task, buckets)}, largest);
    }
    for (size_t bucket = 0; bucket < buckets; bucket++) {
        if (piece_of(split, bucket, bucket + 1).count > largest)
            sort_piece(whole, piece_of(split, bucket, bucket + 1));
    }
}

static void fill_buckets(const sorter *sorter, const split *split, span share) {
    for (size_t bucket = 0; bucket < split->map.buckets; bucket++) {
        const size_t end = min_size(split->ends[bucket], share.end);
        if (end > share.begin) {
            sorter->tier->fill(split->whole.to + share.begin, end - share.begin,
                               split->map.low + bucket);
            share.begin = end;
        }
    }
}

/* Counts, scatters and sorts the buckets. False if it leaves the keys encoded. */
static bool distribute(const sorter *sorter, piece whole, digit_map map) {
    split split;
    split.whole = whole;
    split.map = map;
    const uint32_t parts = sorter_threads(sorter, whole.count);
    uint32_t own_counts[SORT_BUCKETS];
    uint32_t *counts = parts == 1 ? own_counts : sorter->counts;
    FOR_EACH_PART(parts, count_digits(map, whole.from, pass_share(whole.count, part, parts),
                                      counts + (size_t)part * SORT_BUCKETS));
    counts_to_cursors(counts, map.buckets, parts, split.ends);

    const bool exact = map.scale == EXACT_SCALE;
    if (exact && !PAIRS) {
        FOR_EACH_PART(parts, fill_buckets(sorter, &split, pass_share(whole.count, part, parts)));
        return false;
    }
    const bool stream = whole.count >= sorter->stream_from && can_stage(sorter, map.buckets);
    FOR_EACH_PART(parts, {
        const span share = pass_share(whole.count, part, parts);
        uint32_t *cursors = counts + (size_t)part * SORT_BUCKETS;
        if (stream)
            stream_digits(sorter, part, map, whole.from, share, whole.spare, cursors);
        else
            scatter_digits(map, whole.from, share, whole.spare, cursors);
    });
    if (exact)
        sorter_copy(sorter, whole.to, whole.spare, whole.count);
    else if (parts == 1)
        sort_buckets(sorter, &split, (span){0, map.buckets}, SIZE_MAX);
    else
        share_buckets(sorter, &split, parts);
    return !exact;
}

/* Large inputs that nearly fill their type's range are not worth a pass to find the rest. */
static key_range range_of(const sorter *sorter, piece piece, const sample *taken) {
    const word most = (word) ~(word)0;
    if (piece.count > SLOT_ITEMS) {
        const key_range seen = sorter->tier->survey(taken->keys, SAMPLE_KEYS, false);
        if (seen.high - seen.low > most - most / 8)
            return (key_range){0, most};
    }
    return sorter_survey(sorter, piece.from, piece.count);
}

static digit_map choose_digit(size_t count, key_range range, spread spread) {
    if (range.high - range.low < min_size(count, SORT_BUCKETS))
        return digit_map_over(range, SORT_BUCKETS);
    const size_t wanted = spread == SPREAD_EVEN ? min_size(count / BUCKET_ITEMS, MAX_EVEN_BUCKETS)
                                                : count / CROWDED_BUCKET_ITEMS;
    const size_t buckets = min_size(max_size(wanted, MIN_BUCKETS), SORT_BUCKETS);
    return (spread == SPREAD_HEAVY_TAILED ? log_map_over : digit_map_over)(range, buckets);
}

/* False if it leaves the keys encoded. */
static bool sort_long(const sorter *sorter, piece piece) {
    if (sizeof(item) == sizeof(uint32_t) &&
        piece.count <= 2 * (size_t)sorter->narrow->network_max) {
        sorter->narrow->double_network((uint32_t *)piece.from, (uint32_t *)piece.to,
                                       (uint32_t)piece.count);
        return false;
    }
    sample taken;
    const bool sampled = piece.count >= SAMPLE_FROM;
    if (sampled)
        take_sample(&taken, piece.from, piece.count);
    if (sampled && taken.repeats &&
        sort_by_tally(sorter, &taken, piece.from, piece.to, piece.count))
        return false;
    const key_range range = range_of(sorter, piece, &taken);
    if (range.low == range.high) {
        sorter_copy(sorter, piece.to, piece.from, piece.count);
        return false;
    }
    spread spread = sampled ? judge_spread(&taken, range) : SPREAD_EVEN;
    if (spread == SPREAD_EVEN && piece.count <= SLOT_ITEMS &&
        sorter_threads(sorter, piece.count) == 1) {
        if (sort_through_slots(sorter, piece, range))
            return false;
        spread = SPREAD_CROWDED;
    }
    return distribute(sorter, piece, choose_digit(piece.count, range, spread));
}

/* Keys are decoded by the largest piece that is still in cache when it is done. */
static void sort_piece(const sorter *sorter, piece piece) {
    const bool decode = piece.decode;
    piece.decode &= piece.count > SLOT_ITEMS;
    const bool passed_on = sort_long(sorter, piece) && piece.decode;
    if (decode && !passed_on)
        sorter_decode(sorter, piece.to, piece.count);
}

static bool is_monotonic(const sorter *sorter, const item *items, size_t count, bool descending) {
    if (!sorter->tier->is_monotonic(items, min_size(count, 16), PAIRS, descending))
        return false;
    const uint32_t parts = sorter_threads(sorter, count);
    bool monotonic = true;
    FOR_EACH_PART(parts, {
        const span share = pass_share(count - 1, part, parts);
        if (!sorter->tier->is_monotonic(items + share.begin, share.end - share.begin + 1, PAIRS,
                                        descending))
            __atomic_store_n(&monotonic, false, __ATOMIC_RELAXED);
    });
    return monotonic;
}

/* Half the loads of a test for order. */
static bool all_equal(const sorter *sorter, const item *items, size_t count) {
    return !PAIRS && sorter->threads == 1 && items[0] == items[count - 1] &&
           items[0] == items[count / 2] &&
           sorter->tier->count_equal(items, (uint32_t)count, key_of(items[0])) == count;
}

static void sort_radix(const sorter *sorter, void *items, size_t count) {
    if (count <= sorter->narrow->network_max) {
        sort_short(sorter, items, count);
    } else if (all_equal(sorter, items, count) || is_monotonic(sorter, items, count, false)) {
        /* nothing to move */
    } else if (is_monotonic(sorter, items, count, true)) {
        const uint32_t parts = sorter_threads(sorter, count);
        FOR_EACH_PART(parts, reverse_items(items, count, pass_share(count / 2, part, parts)));
    } else {
        sort_piece(sorter, (piece){items, sorter->scratch, items, count,
                                   !key_is_unsigned(sorter->problem.type)});
        return;
    }
    sorter_decode(sorter, items, count);
}

#endif
