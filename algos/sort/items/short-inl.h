/* Sorts of a few hundred items at most. 32-bit keys go through a vector network. Wider items have
 * only shorter and slower networks, so they mostly go through that one as tags. */
#ifndef ALGOS_SORT_ITEMS_SHORT_INL_H
#define ALGOS_SORT_ITEMS_SHORT_INL_H

#include "algos/sort/items/tags-inl.h"
#include "algos/sort/items/tiny-inl.h"

enum {
    PROBED_TAGS = 16,
    PROBE_DISTANCES = 4,
    MOST_PROBED_TIES = 2, /* more suggest some twenty clusters or fewer */
};

ALWAYS_INLINE word median_of_three(word a, word b, word c) {
    const word low = a < b ? a : b;
    const word high = a < b ? b : a;
    const word capped = c < high ? c : high;
    return capped > low ? capped : low;
}

/* Tukey's median of three medians. */
ALWAYS_INLINE word ninther(const item *items, size_t count) {
    const size_t stretch = count / 9;
    word medians[3];
    UNROLL
    for (size_t i = 0; i < 3; i++) {
        const item *first = items + stretch / 2 + i * stretch;
        medians[i] = median_of_three(key_of(first[0]), key_of(first[3 * stretch]),
                                     key_of(first[6 * stretch]));
    }
    return median_of_three(medians[0], medians[1], medians[2]);
}

/* The most wide items that a network takes as they are. */
ALWAYS_INLINE uint32_t direct_max(const sorter *sorter) {
    return WIDE_PAIRS ? 0 : sorter->wide->direct_max;
}

static void sort_short(const sorter *sorter, void *items, size_t count);

static inline bool tags_often_tie(const uint32_t *tags, uint32_t index_bits) {
    uint32_t ties = 0;
    for (size_t distance = 1; distance <= PROBE_DISTANCES; distance++) {
#pragma omp simd reduction(+ : ties)
        for (size_t i = 0; i < PROBED_TAGS; i++)
            ties += (tags[i] ^ tags[i + 4 * distance]) >> index_bits == 0;
    }
    return ties > MOST_PROBED_TIES;
}

/* If `may_refuse` and the tags would settle little, it does nothing and returns false. */
static bool sort_leaf_by_tags(const sorter *sorter, const item *from, item *to, uint32_t count,
                              word low, uint32_t range_bits, bool may_refuse) {
    _Alignas(CACHE_LINE) uint32_t tags[SORT_MAX_NETWORK + TAG_PADDING];
    _Alignas(CACHE_LINE) item copy[SORT_MAX_NETWORK];
    const tag_map map = tag_map_over(low, range_bits, SORT_MAX_NETWORK);
    make_tags(sorter, from, from == to ? copy : NULL, count, map, tags);
    if (may_refuse && map.shift > 0 && count >= PROBED_TAGS + 4 * PROBE_DISTANCES &&
        tags_often_tie(tags, map.index_bits))
        return false;
    sorter->narrow->network(tags, tags, count);
    follow_tags(from == to ? copy : from, to, count, map, tags);
    tie_search ties = search_ties(to, count, map, tags);
    for (span run; next_tied_run(sorter, &ties, direct_max(sorter) / 2, &run);) {
        if (run.end - run.begin == 2)
            order_items(&to[run.begin], &to[run.begin + 1]);
        else
            sort_short(sorter, to + run.begin, run.end - run.begin);
    }
    return true;
}

/* Every key lies in [low, low + 2^range_bits), and they are likely to be spread over that. */
ALWAYS_INLINE void sort_leaf(const sorter *sorter, const item *from, item *to, uint32_t count,
                             word low, uint32_t range_bits) {
    if (count <= SORT_TINY)
        sort_tiny(from, to, count);
    else if (!IS_WIDE)
        sorter->narrow->network((const uint32_t *)from, (uint32_t *)to, count);
    else if (count <= direct_max(sorter) / 2)
        sorter->wide->direct(from, to, count, NULL);
    else
        sort_leaf_by_tags(sorter, from, to, count, low, range_bits, false);
}

/* Wide items whose tags would tie are cut in two, so that each part may fit a direct network. */
static void sort_short_within(const sorter *sorter, const item *from, item *to, uint32_t count,
                              key_range range) {
    const uint32_t range_bits = bit_length(range.high - range.low);
    if (range_bits == 0) {
        if (from != to)
            memcpy(to, from, count * sizeof *to);
        return;
    }
    const bool can_cut = !WIDE_PAIRS && count > direct_max(sorter);
    if (sort_leaf_by_tags(sorter, from, to, count, (word)range.low, range_bits, can_cut))
        return;
    const word pivot = ninther(from, count);
    const size_t lower = partition_items(sorter, from, to, count, pivot - (pivot == range.high));
    if (min_size(lower, count - lower) < count / 8) { /* which bounds the recursion */
        sort_leaf_by_tags(sorter, to, to, count, (word)range.low, range_bits, false);
        return;
    }
    sort_short(sorter, to, lower);
    sort_short(sorter, to + lower, count - lower);
}

/* For keys of which nothing is known. `from` may be `to`. */
ALWAYS_INLINE void sort_short_into(const sorter *sorter, const item *from, item *to,
                                   uint32_t count) {
    if (!IS_WIDE || count <= SORT_TINY)
        sort_leaf(sorter, from, to, count, 0, KEY_BITS);
    else if (count <= direct_max(sorter))
        sorter->wide->direct(from, to, count, NULL);
    else
        sort_short_within(sorter, from, to, count, range_of_items(sorter, from, count));
}

static void sort_short(const sorter *sorter, void *items, size_t count) {
    sort_short_into(sorter, items, items, (uint32_t)count);
}

#endif
