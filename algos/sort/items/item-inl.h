/* The thing being sorted: a key or a packed pair. The including file defines KEY_BITS and PAIRS. */
#ifndef ALGOS_SORT_ITEMS_ITEM_INL_H
#define ALGOS_SORT_ITEMS_ITEM_INL_H

#include "algos/sort/sorter.h"
#include "algos/sort/word_map-inl.h"

#include <string.h>

#if KEY_BITS == 32
typedef uint32_t word;
#else
typedef uint64_t word;
#endif

#if !PAIRS
typedef word item;
#elif KEY_BITS == 32
typedef uint64_t item;
#else
typedef unsigned __int128 item;
#endif

ALWAYS_INLINE word key_of(item value) {
    return (word)(value >> (PAIRS ? KEY_BITS : 0));
}

ALWAYS_INLINE item with_key(item value, word key) {
    return PAIRS ? (item)key << (PAIRS ? KEY_BITS : 0) | (word)value : key;
}

ALWAYS_INLINE void swap_items(item *a, item *b) {
    const item first = *a;
    *a = *b;
    *b = first;
}

/* Compares whole items, which orders keys too and needs no branch. */
ALWAYS_INLINE void order_items(item *a, item *b) {
    const item low = *a < *b ? *a : *b;
    *b = *a < *b ? *b : *a;
    *a = low;
}

ALIGNED_LOOPS static NEVER_INLINE void reverse_items(item *items, size_t count, span lower) {
    for (size_t i = lower.begin; i < lower.end; i++)
        swap_items(&items[i], &items[count - 1 - i]);
}

/* Vector code takes a 32-bit pair for one 64-bit key, whose low bits are the value. */
enum { VALUE_BITS = PAIRS && KEY_BITS == 32 ? 32 : 0, WIDE_PAIRS = PAIRS && KEY_BITS == 64 };
enum { IS_WIDE = sizeof(item) > sizeof(uint32_t) };

/* Keys alone need no care, once their NaNs are set aside. */
ALWAYS_INLINE bool is_stable(const sorter *sorter) {
    return PAIRS && sorter->stable;
}

ALWAYS_INLINE const sort_tier *item_tier(const sorter *sorter) {
    return IS_WIDE ? sorter->wide : sorter->narrow;
}

ALWAYS_INLINE key_range range_of_items(const sorter *sorter, const item *items, size_t count) {
    const key_range range = item_tier(sorter)->range(items, count, WIDE_PAIRS, NULL);
    return (key_range){range.low >> VALUE_BITS, range.high >> VALUE_BITS};
}

/* The largest item with this key, as vector code sees it. */
ALWAYS_INLINE uint64_t vector_pivot(word key) {
    return (uint64_t)key << VALUE_BITS | (((uint64_t)1 << VALUE_BITS) - 1);
}

/* Returns how many items have keys up to `pivot`, which then come first in `to`. */
ALWAYS_INLINE size_t partition_items(const sorter *sorter, const item *from, item *to, size_t count,
                                     word pivot) {
    return item_tier(sorter)->partition(from, to, count, WIDE_PAIRS, vector_pivot(pivot),
                                        sorter->tuning->sort.partition_prefetch_bytes);
}

static void decode_items(const sorter *sorter, item *items, span range) {
    sorter->tier->decode(items + range.begin, range.end - range.begin, PAIRS, &sorter->map);
}

/* Encodes the keys if they need it, and gives their range. */
ALWAYS_INLINE key_range encode_items(const sorter *sorter, item *items, size_t count) {
    return sorter_map(sorter) ? sorter->tier->encode(items, count, PAIRS, &sorter->map)
                              : range_of_items(sorter, items, count);
}

ALWAYS_INLINE size_t scan_ahead(const sorter *sorter, size_t count) {
    const sort_tuning *tuning = &sorter->tuning->sort;
    return count * sizeof(item) > tuning->scan_prefetch_from_bytes ? tuning->scan_prefetch_bytes
                                                                   : 0;
}

ALWAYS_INLINE bool all_equal(const sorter *sorter, const item *items, size_t count) {
    return sorter->tier->all_equal(items, count, PAIRS, scan_ahead(sorter, count));
}

ALWAYS_INLINE size_t ordered_prefix(const sorter *sorter, const item *items, size_t count,
                                    bool descending) {
    return sorter->tier->ordered_prefix(items, count, PAIRS, descending, scan_ahead(sorter, count),
                                        NULL);
}

/* A thread's share of a pass. Shares do not meet within a cache line. */
static inline span pass_share(size_t count, uint32_t part, uint32_t parts) {
    return span_share(count, CACHE_LINE, part, parts);
}

#endif
