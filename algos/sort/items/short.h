/* Sorts of a few hundred items at most. Only 32-bit keys have a vector network, so anything wider
 * goes through it as tags. */
#ifndef ALGOS_SORT_ITEMS_SHORT_H
#define ALGOS_SORT_ITEMS_SHORT_H

#include "algos/sort/comparators.h"
#include "algos/sort/items/tags.h"

ALWAYS_INLINE void sort_fixed(const item *from, item *to, uint32_t length) {
    item held[SORT_TINY];
    UNROLL
    for (uint32_t i = 0; i < length; i++)
        held[i] = from[i];
    UNROLL
    for (uint32_t stage = 0; stage < 6; stage++) {
        const uint32_t phase = stage >= 3 ? 2 : stage >= 1;
        const uint32_t step = phase * (phase + 3) / 2 - stage;
        UNROLL
        for (uint32_t i = 0; i < length; i++) {
            const uint32_t partner = odd_even_partner(i, phase, step);
            if (partner != i && partner < length)
                order_items(&held[i], &held[partner]);
        }
    }
    UNROLL
    for (uint32_t i = 0; i < length; i++) {
        to[i] = held[i];
        __asm__("" : : : "memory"); /* gathering them into a vector costs more than it saves */
    }
}

static void sort_tiny(const item *from, item *to, uint32_t count) {
    UNROLL
    for (uint32_t length = 1; length <= SORT_TINY; length++) {
        if (count == length)
            sort_fixed(from, to, length);
    }
}

static void sort_short(const sorter *sorter, void *items, size_t count);

static void sort_leaf_by_tags(const sorter *sorter, const item *from, item *to, uint32_t count,
                              word low, uint32_t range_bits) {
    _Alignas(CACHE_LINE) uint32_t tags[SORT_MAX_NETWORK + TAG_PADDING];
    _Alignas(CACHE_LINE) item copy[SORT_MAX_NETWORK];
    const tag_map map = tag_map_over(low, range_bits, SORT_MAX_NETWORK);
    make_tags(sorter, from, copy, count, map, tags);
    sorter->narrow->network(tags, tags, count);
    follow_tags(sorter, copy, to, count, map, tags, sort_short);
}

/* Every key lies in [low, low + 2^range_bits). `from` may be `to`. */
ALWAYS_INLINE void sort_leaf(const sorter *sorter, const item *from, item *to, uint32_t count,
                             word low, uint32_t range_bits) {
    if (count <= SORT_TINY)
        sort_tiny(from, to, count);
    else if (sizeof(item) == sizeof(uint32_t))
        sorter->narrow->network((const uint32_t *)from, (uint32_t *)to, count);
    else
        sort_leaf_by_tags(sorter, from, to, count, low, range_bits);
}

static void sort_short_into(const sorter *sorter, const item *from, item *to, size_t count) {
    const bool tagged = count > SORT_TINY && sizeof(item) > sizeof(uint32_t);
    const key_range range = tagged ? range_of_items(sorter, from, count) : (key_range){0, 0};
    sort_leaf(sorter, from, to, (uint32_t)count, (word)range.low,
              bit_length(range.high - range.low));
}

static void sort_short(const sorter *sorter, void *items, size_t count) {
    sort_short_into(sorter, items, items, count);
}

#endif
