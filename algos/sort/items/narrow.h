/* Two ways to sort wide items as 32-bit keys, which halves the cost of every later step. */
#ifndef ALGOS_SORT_ITEMS_NARROW_H
#define ALGOS_SORT_ITEMS_NARROW_H

#include "algos/sort/items/quicksort.h"

static void sort_narrow_keys(const sorter *wide, uint32_t *from, uint32_t *to, size_t count,
                             uint64_t high, bool even) {
    sorter narrow = *wide;
    narrow.tier = wide->narrow;
    narrow.buffer_bytes = from == to ? 0 : wide->buffer_bytes; /* tags lie in the buffer */
    narrow.map = key_map_of(KEY_U32);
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

ALWAYS_INLINE tag_map piece_tag_map(const piece *piece) {
    return tag_map_over(piece->low, bit_length(piece->high - piece->low), piece->count);
}

/* Keys that repeat, or that crowd at one end of their bounds, would tie too often. */
static bool suits_tags(const sorter *sorter, const piece *piece) {
    if (sizeof(item) == sizeof(uint32_t) || piece->count <= sorter->narrow->network_max)
        return false;
    const size_t tag_bytes = ((size_t)piece->count + TAG_PADDING) * sizeof(uint32_t);
    if (piece->count * sizeof(item) + tag_bytes > sorter->buffer_bytes)
        return false;
    const word margin = (piece->high - piece->low) / 16;
    const word median = ninther(piece);
    return piece_tag_map(piece).shift == 0 ||
           (!piece->clumped && median - piece->low > margin && piece->high - median > margin);
}

static void quicksort_run(const sorter *sorter, void *items, size_t count) {
    const key_range range = range_of_items(sorter, items, count);
    quicksort(sorter, items, items, (uint32_t)count, (word)range.low, (word)range.high, false,
              patience_for(count));
}

static void sort_tagged(const sorter *sorter, const piece *piece) {
    const tag_map map = piece_tag_map(piece);
    item *copy = (item *)sorter->buffer;
    uint32_t *tags = (uint32_t *)(copy + piece->count);
    make_tags(sorter, piece->from, copy, piece->count, map, tags);
    const uint64_t tag_keys = (uint64_t)((piece->high - piece->low) >> map.shift) + 1;
    sort_narrow_keys(sorter, tags, tags, piece->count, (tag_keys << map.index_bits) - 1,
                     piece->even);
    follow_tags(sorter, copy, piece->to, piece->count, map, tags, quicksort_run);
}

#endif
