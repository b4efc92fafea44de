/* Items wider than 32 bits sort faster as tags: a key's leading bits above its position. The items
 * then follow their tags, and those whose tags tie are sorted among themselves. */
#ifndef ALGOS_SORT_ITEMS_TAGS_INL_H
#define ALGOS_SORT_ITEMS_TAGS_INL_H

#include "algos/sort/items/item-inl.h"

enum { TAG_PADDING = SORT_MAX_LANES + 2 }; /* room that the search for ties needs after the tags */

/* For up to `most` keys in [low, low + 2^range_bits). */
ALWAYS_INLINE tag_map tag_map_over(word low, uint32_t range_bits, size_t most) {
    const uint32_t key_bits = 32 - log2_up(most);
    return (tag_map){low, range_bits > key_bits ? range_bits - key_bits : 0, 32 - key_bits};
}

/* `copy` may be NULL. */
ALWAYS_INLINE void make_tags(const sorter *sorter, const item *items, item *copy, uint32_t count,
                             tag_map map, uint32_t *tags) {
    sorter->wide->tag(items, copy, count, WIDE_PAIRS,
                      (tag_map){map.low << VALUE_BITS, map.shift + VALUE_BITS, map.index_bits},
                      tags);
}

/* The last block moves back to fit, so that the loop has no remainder. */
ALWAYS_INLINE void follow_tags(const item *restrict from, item *restrict to, uint32_t count,
                               tag_map map, const uint32_t *tags) {
    const uint32_t index_mask = (1U << map.index_bits) - 1;
    for (size_t done = 0; done < count; done += SORT_TINY) {
        const size_t first = min_size(done, count - SORT_TINY);
        UNROLL
        for (size_t i = 0; i < SORT_TINY; i++)
            to[first + i] = from[tags[first + i] & index_mask];
    }
}

/* A search among items that have followed their tags, for the runs that are not yet in order. */
typedef struct {
    item *items;
    const uint32_t *tags;
    uint32_t count, index_bits;
    uint32_t next;
    bool keys_repeat; /* then most ties need nothing, and stopping at each would cost most */
} tie_search;

ALWAYS_INLINE tie_search search_ties(item *items, uint32_t count, tag_map map, uint32_t *tags) {
    if (map.shift > 0)
        memset(tags + count, 0, TAG_PADDING * sizeof *tags);
    return (tie_search){items, tags, count, map.index_bits, map.shift > 0 ? 0 : count, false};
}

ALWAYS_INLINE bool tags_tie(const tie_search *search, size_t a, size_t b) {
    return (search->tags[a] ^ search->tags[b]) >> search->index_bits == 0;
}

/* The start of the next run of ties in which a key falls, or else the count. */
static uint32_t next_falling_run(const tie_search *search) {
    const item *items = search->items;
    for (uint32_t at = search->next; at + 1 < search->count; at++) {
        if (__builtin_expect((uint32_t)(key_of(items[at]) > key_of(items[at + 1])) &
                                 (uint32_t)tags_tie(search, at, at + 1),
                             0)) {
            while (at > search->next && tags_tie(search, at - 1, at))
                at--;
            return at;
        }
    }
    return search->count;
}

/* Where one run closely follows another, several that fit a `window` come as one. */
ALWAYS_INLINE bool next_tied_run(const sorter *sorter, tie_search *search, uint32_t window,
                                 span *run) {
    const item *items = search->items;
    const uint32_t count = search->count;
    if (search->next + 1 >= count)
        return false;
    uint32_t begin = 0;
    if (!search->keys_repeat) {
        begin = sorter->narrow->next_tie(search->tags, search->next, search->index_bits);
        search->keys_repeat = begin + 1 < count && key_of(items[begin]) == key_of(items[begin + 1]);
        if (search->keys_repeat &&
            ordered_prefix(sorter, items + begin, count - begin, false) == count - begin)
            return false;
    }
    if (search->keys_repeat)
        begin = next_falling_run(search);
    if (begin + 1 >= count)
        return false;
    uint32_t end = begin + 2;
    if (window > 0 && search->next > 0 && begin - search->next < window / 4) {
        end = (uint32_t)min_size(begin + window, count);
        while (end < count && end > begin + 2 && tags_tie(search, end - 1, end))
            end--;
    }
    while (end < count && tags_tie(search, end - 1, end))
        end++;
    search->next = end;
    *run = (span){begin, end};
    return true;
}

#endif
