/* Sorts of a few hundred items at most.
 *
 * Only 32-bit keys have a vector network. Anything wider is sorted through it as tags: a key's top
 * 24 significant bits above its position. Tags that tie are settled by another round. */
#ifndef ALGOS_SORT_ITEMS_SHORT_H
#define ALGOS_SORT_ITEMS_SHORT_H

#include "algos/sort/comparators.h"
#include "algos/sort/items/item.h"

enum { TAG_KEY_BITS = 32 - SORT_TAG_INDEX_BITS, TAG_INDEX_MASK = (1 << SORT_TAG_INDEX_BITS) - 1 };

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

/* `from` and `to` are apart. */
static void sort_by_tags(const sorter *sorter, const item *from, item *to, uint32_t count, word low,
                         uint32_t range_bits) {
    const uint32_t shift = range_bits > TAG_KEY_BITS ? range_bits - TAG_KEY_BITS : 0;
    uint32_t tags[SORT_MAX_NETWORK];
    for (uint32_t i = SORT_TINY; i <= 16; i++)
        tags[i] = i << SORT_TAG_INDEX_BITS;
    sorter->tier->tag(from, count, PAIRS, low, shift, tags);
    sorter->narrow->network(tags, tags, count);
#pragma GCC unroll 4
    for (uint32_t i = 0; i < count; i++)
        to[i] = from[tags[i] & TAG_INDEX_MASK];
    if (shift == 0 || !sorter->narrow->tags_tie(tags, count) ||
        sorter->tier->ordered_prefix(to, count, PAIRS, false) == count)
        return;
    for (uint32_t begin = 0, end = 1; begin < count; begin = end++) {
        while (end < count && (tags[end] ^ tags[begin]) <= TAG_INDEX_MASK)
            end++;
        if (end - begin > 1)
            sort_short(sorter, to + begin, end - begin);
    }
}

/* Every key lies in [low, low + 2^range_bits). `from` may be `to`. */
ALWAYS_INLINE void sort_leaf(const sorter *sorter, const item *from, item *to, uint32_t count,
                             word low, uint32_t range_bits) {
    if (count <= SORT_TINY) {
        sort_tiny(from, to, count);
    } else if (sizeof(item) == sizeof(uint32_t)) {
        sorter->narrow->network((const uint32_t *)from, (uint32_t *)to, count);
    } else {
        item copy[SORT_MAX_NETWORK];
        sort_by_tags(sorter, from == to ? memcpy(copy, from, count * sizeof *from) : from, to,
                     count, low, range_bits);
    }
}

static void sort_short_into(const sorter *sorter, const item *from, item *to, size_t count) {
    const bool tagged = count > SORT_TINY && sizeof(item) > sizeof(uint32_t);
    const key_range range = tagged ? sorter->tier->range(from, count, PAIRS) : (key_range){0, 0};
    sort_leaf(sorter, from, to, (uint32_t)count, (word)range.low,
              bit_length(range.high - range.low));
}

static void sort_short(const sorter *sorter, void *items, size_t count) {
    sort_short_into(sorter, items, items, count);
}

#endif
