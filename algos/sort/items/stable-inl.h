/* The stable sort of pairs. Radix passes from the top keep each bucket in order, and tags finish
 * the pieces. Keys that would crowd into one bucket are partitioned first. Every piece has a spare,
 * and gets its exact bounds, so that no pass is spent on bits that all its keys share. */
#ifndef ALGOS_SORT_ITEMS_STABLE_INL_H
#define ALGOS_SORT_ITEMS_STABLE_INL_H

#include "algos/sort/items/radix_pass-inl.h"
#include "algos/sort/items/stable_tags-inl.h"

enum { FEWEST_STABLE_BUCKETS = 256 }; /* which bounds how many passes nest, and so the stack */

static void sort_bucket_stably(const sorter *sorter, team team, const piece *whole, span range) {
    piece bucket = piece_within(*whole, range.begin, range.end, whole->low, whole->high);
    tighten_bounds(sorter, team, &bucket);
    sort_piece(sorter, team, bucket);
}

/* Bucket b is from starts[b] to starts[b + 1]. The team sorts the largest together. Each member
 * then takes a run of the others, in which thin neighbours share a network. */
static void sort_buckets_stably(const sorter *sorter, team team, const piece *whole,
                                const digit_map *map, const uint32_t *starts) {
    const size_t largest =
        max_size(largest_bucket(team, whole->count), (size_t)team.size * SHORTEST_SHARE);
    size_t left = whole->count;
    for (size_t b = 0; team.size > 1 && b < map->buckets; b++) {
        if (starts[b + 1] - starts[b] <= largest)
            continue;
        sort_bucket_stably(sorter, team, whole, (span){starts[b], starts[b + 1]});
        left -= starts[b + 1] - starts[b];
    }
    const span own = team_share(team, left);
    for (size_t first = 0, end = 1, before = 0; first < map->buckets; first = end++) {
        while (end < map->buckets &&
               starts[end + 1] - starts[first] <= sorter->narrow->network_best)
            end++;
        const size_t count = starts[end] - starts[first];
        if (count == 0 || count > largest)
            continue;
        const size_t middle = before + count / 2;
        before += count;
        if (middle < own.begin || middle >= own.end)
            continue;
        if (count > sorter->narrow->network_max) {
            sort_bucket_stably(sorter, ALONE, whole, (span){starts[first], starts[end]});
            continue;
        }
        const piece leaf = piece_within(*whole, starts[first], starts[end], 0, 0);
        sort_leaf_stably(sorter, &leaf, bucket_low(map, first), bucket_bits(map, first, end));
        if (leaf.decode)
            decode_items(sorter, leaf.to, (span){0, count});
    }
}

static size_t stable_buckets(const sorter *sorter, const piece *piece) {
    const sort_tuning *tuning = &sorter->tuning->sort;
    const size_t most =
        piece->count * sizeof(item) > tuning->bin_bytes ? MAX_PASS_BUCKETS : SORT_BUCKETS;
    const word width = piece->high - piece->low;
    const size_t wanted =
        width < piece->count / 2 ? width + 1 : piece->count / tuning->counted_bin_items;
    return min_size(max_size(wanted, FEWEST_STABLE_BUCKETS), most);
}

static NEVER_INLINE void sort_by_stable_pass(const sorter *sorter, team team, const piece *whole) {
    const digit_map map = digit_map_over(whole->low, whole->high, stable_buckets(sorter, whole));
    uint32_t starts[1 + map.buckets];
    starts[0] = 0;
    scatter_piece(sorter, team, whole, map, starts + 1);
    const piece scattered = piece_moved(*whole);
    if (map.scale == EXACT_SCALE)
        deliver(sorter, &scattered, team_share(team, whole->count));
    else
        sort_buckets_stably(sorter, team, &scattered, &map, starts);
}

/* Returns how many items have keys up to `pivot`. A team moves the piece to its spare. */
static NEVER_INLINE size_t partition_stably(const sorter *sorter, team team, piece *whole,
                                            word pivot) {
    const span share = team_share(team, whole->count);
    const size_t count = share.end - share.begin;
    item *own = whole->from + share.begin;
    const size_t lower = sorter->wide->partition_stably(own, whole->spare + share.begin, count,
                                                        WIDE_PAIRS, vector_pivot(pivot));
    memcpy(own + lower, whole->spare + share.begin, (count - lower) * sizeof *own);
    if (team.size == 1)
        return lower;
    uint32_t places[2] = {(uint32_t)lower, (uint32_t)(count - lower)};
    uint32_t ends[2];
    team_place(team, 2, places, ends);
    if (count > 0) {
        memcpy(whole->spare + places[0], own, lower * sizeof *own);
        memcpy(whole->spare + places[1], own + lower, (count - lower) * sizeof *own);
    }
    team_wait(team);
    *whole = piece_moved(*whole);
    return ends[0];
}

/* Whether half of the keys lie closer together than a bucket is wide. */
ALWAYS_INLINE bool would_crowd(const sorter *sorter, const piece *piece, const glimpse *seen) {
    uint64_t narrowest = UINT64_MAX;
    UNROLL
    for (size_t i = 0; i < GLIMPSE_KEYS / 2; i++)
        narrowest = min_size(narrowest, seen->keys[i + GLIMPSE_KEYS / 2] - seen->keys[i]);
    return narrowest <= (piece->high - piece->low) >> log2_up(stable_buckets(sorter, piece));
}

/* Sorts a piece; or gives a pivot and returns false, if it is to be partitioned first. */
static NEVER_INLINE bool sort_by_glimpse(const sorter *sorter, team team, const piece *piece,
                                         word *pivot) {
    glimpse seen;
    take_glimpse(sorter, piece, &seen);
    team_wait(team);
    const bool is_short =
        team.size == 1 &&
        piece->count <= min_size(sorter->tuning->sort.sample_from, SORT_MAX_TAGGED);
    const bool is_crowded = piece->bad_cuts_left > 0 && would_crowd(sorter, piece, &seen);
    /* Where one pass would finish all but the outliers, the cut is between the two. */
    const word least = (word)seen.keys[0];
    const bool has_outliers = seen.keys[GLIMPSE_KEYS - 1] - least < FEWEST_STABLE_BUCKETS / 2 &&
                              least - piece->low < FEWEST_STABLE_BUCKETS / 2;
    *pivot = (word)seen.keys[has_outliers ? GLIMPSE_KEYS - 1 : GLIMPSE_KEYS / 2 - 1];
    *pivot -= *pivot == piece->high;
    if (is_crowded)
        return false;
    if (is_short && piece->high - piece->low >= FEWEST_STABLE_BUCKETS &&
        !tags_would_tie(piece, &seen))
        sort_tagged_stably(sorter, piece, (uint64_t[]){0, piece->count}, 1, NULL);
    else
        sort_by_stable_pass(sorter, team, piece);
    return true;
}

/* The bounds are exact. */
static void sort_stably(const sorter *sorter, team team, piece piece) {
    for (word pivot = 0;;) {
        if (team.size > 1 && piece.count < (size_t)team.size * SHORTEST_SHARE) {
            if (team.rank > 0)
                return;
            team = ALONE;
        }
        if (piece.decode && team.size == 1 &&
            (piece.count <= SORT_MAX_TAGGED ||
             piece.count * sizeof(item) <= sorter->tuning->sort.decode_within_bytes)) {
            piece.decode = false;
            sort_stably(sorter, team, piece);
            decode_items(sorter, piece.to, (span){0, piece.count});
            return;
        }
        if (piece.low == piece.high) {
            deliver(sorter, &piece, team_share(team, piece.count));
            return;
        }
        if (piece.count <= sorter->narrow->network_max) {
            sort_short_stably(sorter, &piece);
            return;
        }
        if (sort_by_glimpse(sorter, team, &piece, &pivot))
            return;
        const size_t lower = partition_stably(sorter, team, &piece, pivot);
        const span parts[] = {{0, lower}, {lower, piece.count}};
        const bool longer = lower < piece.count - lower;
        piece.bad_cuts_left -= min_size(lower, piece.count - lower) < piece.count / 16;
        sort_bucket_stably(sorter, team, &piece, parts[!longer]);
        piece = piece_within(piece, parts[longer].begin, parts[longer].end, piece.low, piece.high);
        tighten_bounds(sorter, team, &piece);
    }
}

#endif
