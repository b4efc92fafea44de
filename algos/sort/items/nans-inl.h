/* NaNs are all equal, so a stable sort leaves them at the end in the order that they had. */
#ifndef ALGOS_SORT_ITEMS_NANS_INL_H
#define ALGOS_SORT_ITEMS_NANS_INL_H

#include "algos/sort/items/item-inl.h"

ALWAYS_INLINE bool is_nan(const key_map *map, item next) {
    return ENCODE_WORDS(key_of(next), map) > (word)map->largest_number;
}

/* From the back. Among keys alone the numbers may lose their order, which needs no scratch. */
static size_t set_nans_aside(const sorter *sorter, void *all, size_t count) {
    const key_map map = sorter->map;
    item *items = all;
    size_t first_nan = count;
    for (size_t i = count; i-- > 0;) {
        const item next = items[i];
        if (is_nan(&map, next)) {
            items[i] = items[--first_nan];
            items[first_nan] = next;
        } else if (PAIRS) {
            ((item *)sorter->scratch)[count - first_nan + i] = next;
        }
    }
    if (PAIRS)
        memcpy(items, (item *)sorter->scratch + (count - first_nan), first_nan * sizeof *items);
    return first_nan;
}

#endif
