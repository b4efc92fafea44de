/* Two ways to sort wide items as 32-bit keys, which halves the cost of every later step. */
#ifndef ALGOS_SORT_ITEMS_NARROW_INL_H
#define ALGOS_SORT_ITEMS_NARROW_INL_H

#include "algos/sort/items/glimpse-inl.h"

static void sort_narrow_keys(const sorter *wide, uint32_t *from, uint32_t *to, size_t count,
                             uint64_t high, bool even) {
    sorter narrow = sorter_of_words(wide, PB_U32);
    narrow.buffer_bytes = from == to ? 0 : wide->buffer_bytes; /* tags lie in the buffer */
    sort_keys_32.sort_bounded(&narrow, from, to, count, high, even);
}

/* ---- Keys whose bounds are close become their distances from the lower one. ---- */

ALWAYS_INLINE bool can_narrow(const piece *piece) {
    return KEY_BITS == 64 && !PAIRS && (uint64_t)(piece->high - piece->low) >> 32 == 0;
}

/* The halved keys leave room for their own spare. */
static NEVER_INLINE void sort_narrowed(const sorter *sorter, const piece *piece) {
    uint32_t *distances = (uint32_t *)piece->from;
    sorter->wide->narrow(piece->from, piece->count, piece->low);
    sort_narrow_keys(sorter, distances, distances + piece->count, piece->count,
                     piece->high - piece->low, piece->even);
    sorter->wide->widen(distances + piece->count, piece->to, piece->count, piece->low);
}

/* ---- A piece too short to sample becomes tags, in the thread's buffer. ---- */

static void sort_piece_tags(const sorter *sorter, const piece *piece, tag_map map, uint32_t *tags) {
    const uint64_t tag_keys = (uint64_t)((piece->high - piece->low) >> map.shift) + 1;
    sort_narrow_keys(sorter, tags, tags, piece->count, (tag_keys << map.index_bits) - 1,
                     piece->even);
}

ALWAYS_INLINE bool has_room_for_tags(const sorter *sorter, size_t count) {
    return count * sizeof(item) + (count + TAG_PADDING) * sizeof(uint32_t) <= sorter->buffer_bytes;
}

static NEVER_INLINE void sort_long_tie(const sorter *sorter, item *items, size_t count) {
    struct sorter bufferless = *sorter;
    bufferless.buffer_bytes = 0;
    piece run = piece_new(items, NULL, items, count);
    tighten_bounds(sorter, ALONE, &run);
    sort_piece(&bufferless, ALONE, run);
}

static NEVER_INLINE void sort_tagged(const sorter *sorter, const piece *piece) {
    const tag_map map = piece_tag_map(piece);
    item *copy = piece->from == piece->to ? (item *)sorter->buffer : NULL;
    uint32_t *tags = (uint32_t *)((item *)sorter->buffer + piece->count);
    make_tags(sorter, piece->from, copy, piece->count, map, tags);
    sort_piece_tags(sorter, piece, map, tags);
    follow_tags(copy ? copy : piece->from, piece->to, piece->count, map, tags);
    tie_search ties = search_ties(piece->to, piece->count, map, tags);
    for (span run; next_tied_run(sorter, &ties, direct_max(sorter) / 2, &run);) {
        item *first = piece->to + run.begin;
        if (run.end - run.begin == 2)
            order_items(first, first + 1);
        else if (run.end - run.begin <= sorter->narrow->network_max)
            sort_short(sorter, first, run.end - run.begin);
        else
            sort_long_tie(sorter, first, run.end - run.begin);
    }
}

/* Sorts a piece in either way if that pays. Otherwise it returns false with a pivot to cut at, and
 * may have found closer bounds. */
static NEVER_INLINE bool sort_as_32_bits(const sorter *sorter, piece *piece, word *pivot) {
    glimpse seen;
    if (!can_narrow(piece)) {
        take_glimpse(sorter, piece, &seen);
        if (seen.keys[GLIMPSE_KEYS - 1] - seen.keys[0] < (piece->high - piece->low) / 64) {
            tighten_bounds(sorter, ALONE, piece);
            piece->even =
                seen.keys[GLIMPSE_KEYS - 1] - seen.keys[0] > (piece->high - piece->low) / 2;
        }
    }
    if (piece->low == piece->high) {
        deliver(sorter, piece, (span){0, piece->count});
    } else if (can_narrow(piece)) {
        sort_narrowed(sorter, piece);
    } else if (has_room_for_tags(sorter, piece->count) && !tags_would_tie(piece, &seen)) {
        sort_tagged(sorter, piece);
    } else {
        *pivot = pivot_in_gap(&seen);
        piece->even = piece->even && !tags_would_tie(piece, &seen);
        return false;
    }
    return true;
}

#endif
