/* Items wider than 32 bits sort faster as tags: a key's leading bits above its position. The items
 * then follow their tags, and those whose tags tie are sorted among themselves. */
#ifndef ALGOS_SORT_ITEMS_TAGS_H
#define ALGOS_SORT_ITEMS_TAGS_H

#include "algos/sort/items/item.h"

enum { TAG_PADDING = SORT_MAX_LANES + 2 }; /* room that the search for ties needs after the tags */

/* For up to `most` keys in [low, low + 2^range_bits). */
ALWAYS_INLINE tag_map tag_map_over(word low, uint32_t range_bits, size_t most) {
    const uint32_t key_bits = 32 - log2_up(most);
    return (tag_map){low, range_bits > key_bits ? range_bits - key_bits : 0, 32 - key_bits};
}

ALWAYS_INLINE void make_tags(const sorter *sorter, const item *items, item *copy, uint32_t count,
                             tag_map map, uint32_t *tags) {
    sorter->wide->tag(items, copy, count, WIDE_PAIRS,
                      (tag_map){map.low << VALUE_BITS, map.shift + VALUE_BITS, map.index_bits},
                      tags);
}

typedef void run_sort(const sorter *sorter, void *items, size_t count);

/* Most ties are between two keys, or between equal keys, which are in order already. */
static void settle_ties(const sorter *sorter, item *items, uint32_t count, uint32_t index_bits,
                        uint32_t *tags, run_sort *sort_run) {
    memset(tags + count, 0, TAG_PADDING * sizeof *tags);
    bool checked = false;
    for (uint32_t begin = 0, end = 0;
         (begin = sorter->narrow->next_tie(tags, end, index_bits)) + 1 < count;) {
        for (end = begin + 2; end < count && (tags[end] ^ tags[begin]) >> index_bits == 0;)
            end++;
        if (!checked && key_of(items[begin]) == key_of(items[begin + 1])) {
            if (ordered_prefix(sorter, items, count, false) == count)
                return;
            checked = true;
        }
        if (end - begin == 2)
            order_items(&items[begin], &items[begin + 1]);
        else
            sort_run(sorter, items + begin, end - begin);
    }
}

/* The last block moves back to fit, so that the loop has no remainder. */
ALWAYS_INLINE void follow_tags(const sorter *sorter, const item *copy, item *to, uint32_t count,
                               tag_map map, uint32_t *tags, run_sort *sort_run) {
    const uint32_t index_mask = (1U << map.index_bits) - 1;
    for (size_t done = 0; done < count; done += SORT_TINY) {
        const size_t first = min_size(done, count - SORT_TINY);
        UNROLL
        for (size_t i = 0; i < SORT_TINY; i++)
            to[first + i] = copy[tags[first + i] & index_mask];
    }
    if (map.shift > 0)
        settle_ties(sorter, to, count, map.index_bits, tags, sort_run);
}

#endif
