/* The hybrid sort's partition step, and the quicksort that finishes pieces too short to sample.
 *
 * While the bounds keep predicting where a pivot will cut, pivots are interpolated between them and
 * aimed so that the networks at the leaves are nearly full. A piece that has had too many
 * lopsided cuts halves its bounds instead, which ends after as many cuts as a key has bits. */
#ifndef ALGOS_SORT_ITEMS_QUICKSORT_INL_H
#define ALGOS_SORT_ITEMS_QUICKSORT_INL_H

#include "algos/sort/items/frequent-inl.h"
#include "algos/sort/items/narrow-inl.h"

#include <math.h>

/* Any fuller, and chance often leaves a part just too long for a network. */
#define LEAF_FILL 0.94

#if KEY_BITS == 32
typedef float real;
#else
typedef double real;
#endif

/* Unsigned conversions of 64 bits take a branch, which a halving saves. */
ALWAYS_INLINE double key_distance(word low, word high) {
    return KEY_BITS == 32 ? (double)(high - low) : 2 * (double)(int64_t)((high - low) >> 1);
}

/* Floats are seldom spread evenly over their bits, but often over their values. */
ALWAYS_INLINE double float_value(const sorter *sorter, word key) {
    const word bits = (word)key_decoded(&sorter->map, key);
    real value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* How far up the bounds a key lies. It may be NaN. */
ALWAYS_INLINE double share_below(const sorter *sorter, const piece *piece, word key) {
    if (!sorter->map.magnitude)
        return key_distance(piece->low, key) / (key_distance(piece->low, piece->high) + 1);
    const double low = float_value(sorter, piece->low);
    return (float_value(sorter, key) - low) / (float_value(sorter, piece->high) - low);
}

ALWAYS_INLINE word key_at_share(const sorter *sorter, const piece *piece, double share) {
    if (!sorter->map.magnitude)
        return piece->low +
               (word)((unsigned __int128)(piece->high - piece->low) * (uint32_t)(share * 0x1p32) >>
                      32);
    const real value = (real)(float_value(sorter, piece->low) * (1 - share) +
                              float_value(sorter, piece->high) * share);
    word key = 0;
    memcpy(&key, &value, sizeof key);
    key = (word)key_encoded(&sorter->map, key);
    return key < piece->low ? piece->low : key > piece->high ? piece->high : key;
}

/* Half of the leaves; or one full leaf, if the rest then fits a network of half the size. */
ALWAYS_INLINE double fullest_share(uint32_t count, uint32_t leaf) {
    const double leaves = count / (leaf * LEAF_FILL);
    const uint32_t whole = (uint32_t)leaves + 1;
    const uint32_t lower = whole / 2;
    return leaves < 1.5 ? 1 / leaves : (double)lower / whole;
}

/* A piece of up to two leaves is merged, unless an aimed cut is likely to leave just two. */
ALWAYS_INLINE bool merging_beats_cutting(const piece *piece, uint32_t leaf) {
    return !IS_WIDE && piece->count <= 2 * (size_t)leaf &&
           (!piece->even || (double)piece->count > 2 * leaf * LEAF_FILL);
}

ALWAYS_INLINE word middle_of_bounds(const piece *piece) {
    return piece->low + (piece->high - piece->low) / 2;
}

/* Partitions a piece into its `to`. It becomes the longer part, and the shorter one is returned. */
ALWAYS_INLINE piece split_piece(const sorter *sorter, piece *whole, word pivot) {
    pivot -= pivot == whole->high;
    const size_t count = whole->count;
    const double expected = share_below(sorter, whole, pivot) * (double)count;
    const size_t lower = partition_items(sorter, whole->from, whole->to, count, pivot);
    const size_t shorter = min_size(lower, count - lower);
    piece parts = whole->from == whole->to ? *whole : piece_moved(*whole);
    parts.even = fabs(expected - (double)lower) < (double)shorter / 8 + 16;
    const piece below = piece_within(parts, 0, lower, whole->low, pivot);
    const piece above = piece_within(parts, lower, count, pivot + 1, whole->high);
    *whole = lower == shorter ? above : below;
    if (shorter < count / 16) {
        whole->bad_cuts_left -= whole->bad_cuts_left > 0;
        whole->even = false;
        if (shorter == 0) { /* the pivot was the largest key, or the bounds are loose */
            piece tightened = *whole;
            tighten_bounds(sorter, ALONE, &tightened);
            *whole = tightened;
        }
    }
    return lower == shorter ? below : above;
}

/* Its arguments stay in registers, where a piece would go through memory. */
static void quicksort(const sorter *sorter, item *from, item *to, uint32_t count, word low,
                      word high, bool even, uint32_t bad_cuts_left) {
    piece rest = {from, NULL, to, count, bad_cuts_left, .even = even, .low = low, .high = high};
    const uint32_t leaf = sorter->narrow->network_max;
    while (rest.count > leaf && rest.low < rest.high) {
        if (key_of(rest.from[0]) == key_of(rest.from[rest.count / 2]) &&
            all_equal(sorter, rest.from, rest.count)) {
            rest.high = rest.low;
            break;
        }
        word pivot = 0;
        const bool repeats =
            !PAIRS && rest.bad_cuts_left > 0 && keys_seem_to_repeat(rest.from, rest.count);
        if (repeats) {
            item eight[SORT_TINY];
            draw_eight(&rest, (key_map){0}, eight);
            if (distinct_of_eight(eight) <= FEW_OF_EIGHT) {
                const piece counted = rest;
                sort_by_tally_of_eight(sorter, ALONE, &counted, eight, true);
                return;
            }
            pivot = pivot_of_eight(eight);
        }
        if (merging_beats_cutting(&rest, leaf)) {
            sorter->narrow->merged_networks((const uint32_t *)rest.from, (uint32_t *)rest.to,
                                            (uint32_t)rest.count);
            return;
        }
        if (IS_WIDE) {
            piece seen = rest;
            if (sort_as_32_bits(sorter, &seen, &pivot))
                return;
            rest = seen;
        }
        if (rest.bad_cuts_left == 0)
            pivot = middle_of_bounds(&rest);
        else if (rest.even)
            pivot = key_at_share(sorter, &rest, fullest_share(rest.count, leaf));
        else if (!IS_WIDE && !repeats)
            pivot = ninther(rest.from, rest.count);
        rest.spare = rest.to;
        const piece part = split_piece(sorter, &rest, pivot);
        quicksort(sorter, part.from, part.to, part.count, part.low, part.high, part.even,
                  part.bad_cuts_left);
    }
    if (IS_WIDE && rest.low < rest.high && !rest.even)
        sort_short_into(sorter, rest.from, rest.to, rest.count);
    else if (rest.low < rest.high)
        sort_leaf(sorter, rest.from, rest.to, rest.count, rest.low,
                  bit_length(rest.high - rest.low));
    else if (rest.from != rest.to)
        memcpy(rest.to, rest.from, rest.count * sizeof(item));
}

#endif
