/* A few keys of a piece, which cost far less than a sample. Eight give a pivot and show whether a
 * few keys prevail. Sixteen show whether tags would tie. */
#ifndef ALGOS_SORT_ITEMS_GLIMPSE_INL_H
#define ALGOS_SORT_ITEMS_GLIMPSE_INL_H

#include "algos/sort/items/piece-inl.h"

enum { GLIMPSE_KEYS = 16 };

typedef struct {
    uint64_t keys[GLIMPSE_KEYS]; /* ascending */
} glimpse;

/* One place in each of several stretches, unevenly, so that periodic input does not fool it. */
ALWAYS_INLINE size_t sample_place(uint32_t index, size_t stretch) {
    return index * stretch + ((uint64_t)((index + 1) * 0x9E3779B9U) * stretch >> 32);
}

ALWAYS_INLINE bool keys_seem_to_repeat(const item *items, size_t count) {
    const word first = key_of(items[0]);
    const word middle = key_of(items[count / 2]);
    const word last = key_of(items[count - 1]);
    return first == middle || middle == last || first == last;
}

/* Eight keys in ascending order, once `map` has encoded them. */
ALWAYS_INLINE void draw_eight(const piece *piece, key_map map, item keys[SORT_TINY]) {
    UNROLL
    for (uint32_t i = 0; i < SORT_TINY; i++) {
        const word key = key_of(piece->from[sample_place(i, piece->count / SORT_TINY)]);
        keys[i] = ENCODE_WORDS(key, &map);
    }
    order_held(keys, SORT_TINY);
}

ALWAYS_INLINE uint32_t distinct_of_eight(const item keys[SORT_TINY]) {
    uint32_t distinct = 1;
    UNROLL
    for (size_t i = 1; i < SORT_TINY; i++)
        distinct += keys[i] != keys[i - 1];
    return distinct;
}

/* The median, or the key before it if its copies are better placed in the upper part. */
ALWAYS_INLINE word pivot_of_eight(const item keys[SORT_TINY]) {
    const word median = (word)keys[SORT_TINY / 2 - 1];
    return median + ((word)keys[SORT_TINY / 2] - median) / 2 -
           (median == keys[SORT_TINY - 2] && median > keys[0]);
}

ALWAYS_INLINE void take_glimpse(const sorter *sorter, const piece *piece, glimpse *seen) {
    UNROLL
    for (uint32_t i = 0; i < GLIMPSE_KEYS; i++)
        seen->keys[i] = key_of(piece->from[sample_place(i, piece->count / GLIMPSE_KEYS)]);
    sorter->wide->direct(seen->keys, seen->keys, GLIMPSE_KEYS, NULL);
}

ALWAYS_INLINE tag_map piece_tag_map(const piece *piece) {
    return tag_map_over(piece->low, bit_length(piece->high - piece->low), piece->count);
}

/* Keys crowd where a gap has fewer tags to give than twice the keys that it stands for. By chance,
 * a gap or two of evenly spread keys are that narrow too. Equal keys tie at no cost, but a few
 * partitions finish them sooner if they are most of the piece. */
ALWAYS_INLINE bool tags_would_tie(const piece *piece, const glimpse *seen) {
    const uint32_t shift = piece_tag_map(piece).shift;
    uint32_t narrow = 0;
    uint32_t equal = 0;
    UNROLL
    for (size_t i = 1; i < GLIMPSE_KEYS; i++) {
        const uint64_t gap = seen->keys[i] - seen->keys[i - 1];
        narrow += gap >> shift < 2 * (uint64_t)piece->count / GLIMPSE_KEYS;
        equal += gap == 0;
    }
    return (shift > 0 && narrow - equal > 2) || equal > GLIMPSE_KEYS / 2;
}

/* A pivot in the widest gap near the median, which keeps clusters whole. */
ALWAYS_INLINE word pivot_in_gap(const glimpse *seen) {
    uint64_t widest = 0;
    uint64_t pivot = seen->keys[GLIMPSE_KEYS / 2];
    UNROLL
    for (size_t i = GLIMPSE_KEYS / 2 - 2; i <= GLIMPSE_KEYS / 2 + 2; i++) {
        const uint64_t gap = seen->keys[i] - seen->keys[i - 1];
        pivot = gap > widest ? seen->keys[i - 1] + gap / 2 : pivot;
        widest = max_size(widest, gap);
    }
    return (word)pivot;
}

#endif
