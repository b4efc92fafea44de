/* Plain loops over keys, for the compiler to vectorise under each tier's flags. `stride` is 1 for
 * keys and 2 for packed pairs, whose second word is the key. */
#ifndef ALGOS_SORT_VECTOR_LOOPS_H
#define ALGOS_SORT_VECTOR_LOOPS_H

#include "algos/sort/tier.h"

/* Checking order stops at the first run of this many keys that breaks it. */
enum { MONOTONIC_RUN = 256 };

#define KEY_AT(words, i) (words)[(i)*stride + stride - 1]
#define BY_STRIDE(function, ...) (pairs ? function(2, __VA_ARGS__) : function(1, __VA_ARGS__))

ALWAYS_INLINE void map_words(size_t stride, word *words, size_t count, key_map map, bool encode) {
    for (size_t i = 0; i < count; i++) {
        const word key = KEY_AT(words, i) + (encode ? 0 : (word)map.rotation);
        const word negative = (word)0 - ((encode ? key : ~key) >> (KEY_BITS - 1));
        const word flipped = key ^ ((word)map.sign | (negative & (word)map.magnitude));
        const word value = words[i * stride]; /* stored again, so that the stores have no gaps */
        words[i * stride] = value;
        KEY_AT(words, i) = flipped - (encode ? (word)map.rotation : 0);
    }
}

static void encode(void *items, size_t count, bool pairs, const key_map *map) {
    BY_STRIDE(map_words, items, count, *map, true);
}

static void decode(void *items, size_t count, bool pairs, const key_map *map) {
    BY_STRIDE(map_words, items, count, *map, false);
}

ALWAYS_INLINE key_range survey_words(size_t stride, const word *words, size_t count) {
    word low = ~(word)0;
    word high = 0;
    for (size_t i = 0; i < count; i++) {
        low = KEY_AT(words, i) < low ? KEY_AT(words, i) : low;
        high = KEY_AT(words, i) > high ? KEY_AT(words, i) : high;
    }
    return (key_range){low, high};
}

static key_range survey(const void *items, size_t count, bool pairs) {
    return BY_STRIDE(survey_words, items, count);
}

ALWAYS_INLINE bool none_above(size_t stride, const word *lower, const word *upper, size_t count) {
    for (size_t begin = 0; begin < count; begin += MONOTONIC_RUN) {
        word broken = 0;
        for (size_t i = begin; i < min_size(begin + MONOTONIC_RUN, count); i++)
            broken |= (word)0 - (KEY_AT(lower, i) > KEY_AT(upper, i));
        if (broken)
            return false;
    }
    return true;
}

static bool is_monotonic(const void *items, size_t count, bool pairs, bool descending) {
    const word *first = items;
    const word *second = first + 1 + pairs;
    return count < 2 || BY_STRIDE(none_above, descending ? second : first,
                                  descending ? first : second, count - 1);
}

ALWAYS_INLINE void tag_words(size_t stride, const word *restrict words, uint32_t count, word low,
                             uint32_t shift, uint32_t *restrict tags) {
    for (uint32_t i = 0; i < count; i++)
        tags[i] = (uint32_t)((KEY_AT(words, (size_t)i) - low) >> shift) << SORT_TAG_INDEX_BITS | i;
}

static void tag(const void *items, uint32_t count, bool pairs, uint64_t low, uint32_t shift,
                uint32_t *tags) {
    BY_STRIDE(tag_words, items, count, (word)low, shift, tags);
}

static uint32_t count_equal(const void *keys, uint32_t count, uint64_t key) {
    word equal = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        equal += ((const word *)keys)[i] == (word)key;
    return (uint32_t)equal;
}

static void fill(void *keys, size_t count, uint64_t key) {
    for (size_t i = 0; i < count; i++)
        ((word *)keys)[i] = (word)key;
}

#endif
