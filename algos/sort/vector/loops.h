/* Plain loops over keys, for the compiler to vectorise under each tier's flags. `stride` is 1 for
 * keys and 2 for packed pairs, whose second word is the key. */
#ifndef ALGOS_SORT_VECTOR_LOOPS_H
#define ALGOS_SORT_VECTOR_LOOPS_H

#include "algos/sort/vector/partition.h"

#include <string.h>

/* Most input is out of order within this many keys. */
enum { FIRST_ORDER_RUN = 16 };

#define KEY_AT(words, i) (words)[(i)*stride + stride - 1]
#define BY_STRIDE(function, ...) (pairs ? function(2, __VA_ARGS__) : function(1, __VA_ARGS__))

/* Hardware prefetchers stop at every page, so long loops go a run at a time and fetch ahead. */
enum { RUN_WORDS = 1024 / sizeof(word) };

ALWAYS_INLINE void prefetch_later_run(const word *run) {
    UNROLL
    for (size_t line = 0; line < RUN_WORDS; line += LINE_WORDS)
        __builtin_prefetch(run + PREFETCH_WORDS + line);
}

/* Runs a statement for each `i` below `count`. */
#define FOR_EACH_KEY(words, count, ...)                                                            \
    do {                                                                                           \
        size_t run = 0;                                                                            \
        for (; (count)-run > PREFETCH_WORDS; run += RUN_WORDS / stride) {                          \
            prefetch_later_run((words) + run * stride);                                            \
            for (size_t i = run; i < run + RUN_WORDS / stride; i++)                                \
                __VA_ARGS__;                                                                       \
        }                                                                                          \
        for (size_t i = run; i < (count); i++)                                                     \
            __VA_ARGS__;                                                                           \
    } while (0)

ALWAYS_INLINE void map_words(size_t stride, word *words, size_t count, key_map map, bool encode) {
    FOR_EACH_KEY(words, count, {
        const word key = KEY_AT(words, i) + (encode ? 0 : (word)map.rotation);
        const word negative = (word)0 - ((encode ? key : ~key) >> (KEY_BITS - 1));
        const word flipped = key ^ ((word)map.sign | (negative & (word)map.magnitude));
        const word value = words[i * stride]; /* stored again, so that the stores have no gaps */
        words[i * stride] = value;
        KEY_AT(words, i) = flipped - (encode ? (word)map.rotation : 0);
    });
}

static void encode(void *items, size_t count, bool pairs, const key_map *map) {
    BY_STRIDE(map_words, items, count, *map, true);
}

static void decode(void *items, size_t count, bool pairs, const key_map *map) {
    BY_STRIDE(map_words, items, count, *map, false);
}

ALWAYS_INLINE key_range range_of_words(size_t stride, const word *words, size_t count) {
    word low = ~(word)0;
    word high = 0;
    FOR_EACH_KEY(words, count, {
        low = KEY_AT(words, i) < low ? KEY_AT(words, i) : low;
        high = KEY_AT(words, i) > high ? KEY_AT(words, i) : high;
    });
    return (key_range){low, high};
}

static key_range range(const void *items, size_t count, bool pairs) {
    return BY_STRIDE(range_of_words, items, count);
}

/* Values are compared along with their keys, and ignored afterwards, which saves parting them. */
ALWAYS_INLINE bool all_equal_words(size_t stride, const word *words, size_t count, bool prefetch) {
    const word first = KEY_AT(words, 0);
    const word *end = words + count * stride;
    word different = 0;
    while (!different && end - words >= BATCH_WORDS) {
        if (prefetch)
            prefetch_later_run(words);
        vec differences[2] = {0};
        const size_t run = min_size(RUN_WORDS, (size_t)(end - words) / BATCH_WORDS * BATCH_WORDS);
        for (const word *stop = words + run; words < stop; words += BATCH_WORDS) {
            UNROLL
            for (size_t i = 0; i < BATCH_VECTORS; i++)
                differences[i % 2] |= vec_load(words + i * LANES) ^ vec_splat(first);
        }
        const vector_batch found = {{differences[0] + vec_splat(0), differences[1] + vec_splat(0)}};
        different = upper_lanes(stride, &found, 0, vec_splat(0)) |
                    upper_lanes(stride, &found, 1, vec_splat(0));
    }
    for (; !different && words < end; words += stride)
        different = KEY_AT(words, 0) ^ first;
    return !different;
}

ALIGNED_LOOPS static bool all_equal(const void *items, size_t count, bool pairs, bool prefetch) {
    return count == 0 || BY_STRIDE(all_equal_words, items, count, prefetch);
}

ALWAYS_INLINE size_t none_above(size_t stride, const word *lower, const word *upper, size_t count,
                                bool prefetch) {
    for (size_t begin = 0, run = FIRST_ORDER_RUN; begin < count;
         begin += run, run = RUN_WORDS / stride) {
        if (prefetch)
            prefetch_later_run(lower + begin * stride);
        word broken = 0;
        for (size_t i = begin; i < min_size(begin + run, count); i++)
            broken |= (word)0 - (KEY_AT(lower, i) > KEY_AT(upper, i));
        if (broken)
            return begin;
    }
    return count;
}

ALIGNED_LOOPS static size_t ordered_prefix(const void *items, size_t count, bool pairs,
                                           bool descending, bool prefetch) {
    const word *first = items;
    const word *second = first + 1 + pairs;
    return count < 2 ? count
                     : 1 + BY_STRIDE(none_above, descending ? second : first,
                                     descending ? first : second, count - 1, prefetch);
}

#if KEY_BITS == 64

/* The last block moves back to fit, so that no loop has a remainder. */
ALWAYS_INLINE void tag_words(size_t stride, size_t block, const word *restrict words,
                             word *restrict copy, uint32_t count, tag_map map,
                             uint32_t *restrict tags) {
    for (size_t done = 0; done < count; done += block) {
        const size_t first = min_size(done, count - block);
        memcpy(copy + first * stride, words + first * stride, block * stride * sizeof *words);
#pragma omp simd
        for (size_t i = 0; i < block; i++)
            tags[first + i] = (uint32_t)((KEY_AT(words, first + i) - map.low) >> map.shift)
                                  << map.index_bits |
                              ((uint32_t)first + (uint32_t)i);
    }
}

static void tag(const void *items, void *copy, uint32_t count, bool pairs, tag_map map,
                uint32_t *tags) {
    if (count >= SORT_MAX_LANES)
        BY_STRIDE(tag_words, SORT_MAX_LANES, items, copy, count, map, tags);
    else
        BY_STRIDE(tag_words, SORT_TINY, items, copy, count, map, tags);
}

typedef uint32_t __attribute__((may_alias)) half_word;

static void narrow(void *keys, size_t count, uint64_t low) {
    size_t i = 0;
    for (; i + LANES <= count; i += LANES)
        vec_store_values((half_word *)keys + i, vec_load((word *)keys + i) - low);
    for (; i < count; i++)
        ((half_word *)keys)[i] = (uint32_t)(((word *)keys)[i] - low);
}

static void widen(const uint32_t *distances, void *keys, size_t count, uint64_t low) {
    size_t i = 0;
    for (; i + LANES <= count; i += LANES)
        vec_store((word *)keys + i, vec_load_values(distances + i) + vec_splat(low));
    for (; i < count; i++)
        ((word *)keys)[i] = ((const half_word *)distances)[i] + low;
}

#endif

static void fill(void *keys, size_t count, uint64_t key) {
    const size_t stride = 1;
    FOR_EACH_KEY((word *)keys, count, ((word *)keys)[i] = (word)key);
}

#endif
