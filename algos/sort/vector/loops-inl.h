/* Single passes over keys. `stride` is 1 for
 * keys and 2 for packed pairs, whose second word is the key. */
#ifndef ALGOS_SORT_VECTOR_LOOPS_INL_H
#define ALGOS_SORT_VECTOR_LOOPS_INL_H

#include "algos/sort/vector/key_map-inl.h"
#include "algos/sort/vector/partition-inl.h"

#include <string.h>

/* Most input is out of order within this many keys. */
enum { FIRST_ORDER_RUN = 16 };

#define KEY_AT(words, i) (words)[(i)*stride + stride - 1]
#define BY_STRIDE(function, ...) (pairs ? function(2, __VA_ARGS__) : function(1, __VA_ARGS__))

/* Hardware prefetchers stop at every page, so long loops go a run at a time and fetch ahead. */
enum { RUN_WORDS = 1024 / sizeof(word) };

ALWAYS_INLINE void prefetch_later_run(const word *run, size_t ahead) {
    const uint8_t *later = (const uint8_t *)run + ahead;
    __asm__("" : "+r"(later)); /* GCC otherwise keeps a sum for each line, and spills them */
    UNROLL
    for (size_t line = 0; line < RUN_WORDS * sizeof *run; line += CACHE_LINE)
        __builtin_prefetch(later + line);
}

typedef enum { PASS_READ, PASS_READ_ENCODED, PASS_ENCODE, PASS_DECODE } pass_kind;

typedef struct {
    vec low, high;
} lane_bounds;

/* Returns the vector as the pass would store it, with its values unchanged. */
ALWAYS_INLINE vec pass_vector(size_t stride, pass_kind kind, vec loaded, const key_map *map,
                              lane_bounds *bounds) {
    const vec keys = kind == PASS_READ ? loaded : vec_mapped(loaded, map, kind != PASS_DECODE);
    vec larger = keys;
    vec smaller = keys;
    vec_order(&bounds->low, &larger);
    vec_order(&smaller, &bounds->high);
    const vec is_value = stride == 2 && LANES > 1 ? (LANE_NUMBERS & 1) - 1 : (vec){0};
    return (keys & ~is_value) | (loaded & is_value);
}

ALWAYS_INLINE key_range range_of_lanes(size_t stride, lane_bounds *bounds) {
    UNROLL
    for (size_t i = 1; i < BATCH_VECTORS; i++) {
        vec_order(&bounds[0].low, &bounds[i].low);
        vec_order(&bounds[i].high, &bounds[0].high);
    }
    word lows[LANES];
    word highs[LANES];
    vec_store(lows, bounds->low);
    vec_store(highs, bounds->high);
    word low = lows[LANES - 1];
    word high = highs[LANES - 1];
    for (size_t i = stride - 1; i < LANES; i += stride) {
        low = lows[i] < low ? lows[i] : low;
        high = highs[i] > high ? highs[i] : high;
    }
    return (key_range){low, high};
}

ALWAYS_INLINE key_range pass_few_words(size_t stride, pass_kind kind, word *words, size_t count,
                                       const key_map *map) {
    key_range range = {(word)UINT64_MAX, 0};
    for (size_t i = 0; i < count; i++) {
        const word given = KEY_AT(words, i);
        const word key = kind == PASS_READ     ? given
                         : kind == PASS_DECODE ? DECODE_WORDS(given, map)
                                               : ENCODE_WORDS(given, map);
        if (kind >= PASS_ENCODE)
            KEY_AT(words, i) = key;
        range = (key_range){min_size(range.low, key), max_size(range.high, key)};
        __asm__(""); /* too few to vectorise */
    }
    return range;
}

/* The last vector moves back to fit. It is read first, so that no key is mapped twice. */
ALWAYS_INLINE key_range pass_words(size_t stride, pass_kind kind, word *words, size_t count,
                                   key_map map) {
    const size_t step = max_size(LANES, stride);
    if (count * stride < step)
        return pass_few_words(stride, kind, words, count, &map);
    word *const last = words + count * stride - LANES;
    lane_bounds bounds[BATCH_VECTORS];
    UNROLL
    for (size_t i = 0; i < BATCH_VECTORS; i++)
        bounds[i] = (lane_bounds){vec_splat((word)UINT64_MAX), vec_splat(0)};
    const vec ending = pass_vector(stride, kind, vec_load(last), &map, &bounds[1]);
    word *next = words + step - LANES;
    for (; last - next >= (ptrdiff_t)(BATCH_VECTORS * step); next += BATCH_VECTORS * step) {
        UNROLL
        for (size_t i = 0; i < BATCH_VECTORS; i++) {
            if (i * step % LINE_WORDS == 0)
                __builtin_prefetch(next + i * step + PREFETCH_WORDS);
            const vec mapped =
                pass_vector(stride, kind, vec_load(next + i * step), &map, &bounds[i]);
            if (kind >= PASS_ENCODE)
                vec_store(next + i * step, mapped);
        }
    }
    for (; next < last; next += step) {
        const vec mapped = pass_vector(stride, kind, vec_load(next), &map, &bounds[0]);
        if (kind >= PASS_ENCODE)
            vec_store(next, mapped);
    }
    if (kind >= PASS_ENCODE)
        vec_store(last, ending);
    return range_of_lanes(stride, bounds);
}

static key_range encode(void *items, size_t count, bool pairs, const key_map *map) {
    return BY_STRIDE(pass_words, PASS_ENCODE, items, count, *map);
}

static void decode(void *items, size_t count, bool pairs, const key_map *map) {
    (void)BY_STRIDE(pass_words, PASS_DECODE, items, count, *map);
}

static key_range range(const void *items, size_t count, bool pairs, const key_map *map) {
    return map ? BY_STRIDE(pass_words, PASS_READ_ENCODED, (word *)items, count, *map)
               : BY_STRIDE(pass_words, PASS_READ, (word *)items, count, (key_map){0});
}

ALWAYS_INLINE void add_differences(vec differences[2], const word *batch, word key) {
    UNROLL
    for (size_t i = 0; i < BATCH_VECTORS; i++)
        differences[i % 2] |= vec_load(batch + i * LANES) ^ vec_splat(key);
}

/* Values are compared along with their keys, and ignored here, which saves parting them. */
ALWAYS_INLINE bool keys_differ(size_t stride, const vec differences[2]) {
    const vector_batch found = {{differences[0] + vec_splat(0), differences[1] + vec_splat(0)}};
    return upper_lanes(stride, &found, 0, vec_splat(0)) |
           upper_lanes(stride, &found, 1, vec_splat(0));
}

/* The first and last batches overlap the others, so that those can be aligned. */
ALWAYS_INLINE bool all_equal_words(size_t stride, const word *words, size_t count, size_t ahead) {
    const word first = KEY_AT(words, 0);
    if (count * stride < BATCH_WORDS) {
        size_t same = 1;
        while (same < count && KEY_AT(words, same) == first)
            same++;
        return same == count;
    }
    const word *const last = words + count * stride - BATCH_WORDS;
    vec differences[2] = {0};
    add_differences(differences, words, first);
    add_differences(differences, last, first);
    words += BATCH_WORDS - (uintptr_t)words / sizeof(word) % LANES / stride * stride;
    while (words < last && !keys_differ(stride, differences)) {
        if (ahead)
            prefetch_later_run(words, ahead);
        for (const word *stop = words + min_size(RUN_WORDS, (size_t)(last - words)); words < stop;
             words += BATCH_WORDS)
            add_differences(differences, words, first);
    }
    return !keys_differ(stride, differences);
}

ALIGNED_LOOPS static bool all_equal(const void *items, size_t count, bool pairs, size_t ahead) {
    return count == 0 || BY_STRIDE(all_equal_words, items, count, ahead);
}

ALWAYS_INLINE size_t none_above(size_t stride, const word *lower, const word *upper, size_t count,
                                size_t ahead, key_map map) {
    for (size_t begin = 0, run = FIRST_ORDER_RUN; begin < count;
         begin += run, run = RUN_WORDS / stride) {
        if (ahead)
            prefetch_later_run(lower + begin * stride, ahead);
        word broken = 0;
        for (size_t i = begin; i < min_size(begin + run, count); i++)
            broken |= (word)0 -
                      (ENCODE_WORDS(KEY_AT(lower, i), &map) > ENCODE_WORDS(KEY_AT(upper, i), &map));
        if (broken)
            return begin;
    }
    return count;
}

ALIGNED_LOOPS static size_t ordered_prefix(const void *items, size_t count, bool pairs,
                                           bool descending, size_t ahead, const key_map *map) {
    if (count < 2)
        return count;
    const word *lower = (const word *)items + (descending ? 1 + pairs : 0);
    const word *upper = (const word *)items + (descending ? 0 : 1 + pairs);
    if (!map)
        return 1 + BY_STRIDE(none_above, lower, upper, count - 1, ahead, (key_map){0});
    const key_map of_integers = {map->sign, .reversal = map->reversal};
    return 1 + (map->magnitude
                    ? BY_STRIDE(none_above, lower, upper, count - 1, ahead, *map)
                    : BY_STRIDE(none_above, lower, upper, count - 1, ahead, of_integers));
}

#if KEY_BITS == 64

/* The last block moves back to fit, so that no loop has a remainder. */
ALWAYS_INLINE void tag_words(size_t stride, size_t block, const word *restrict words,
                             word *restrict copy, uint32_t count, tag_map map,
                             uint32_t *restrict tags) {
    for (size_t done = 0; done < count; done += block) {
        const size_t first = min_size(done, count - block);
        if (copy)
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

/* The first and last vectors overlap the others, so that those can be aligned. */
static void fill(void *keys, size_t count, uint64_t key) {
    word *words = keys;
    if (count < LANES) {
        for (size_t i = 0; i < count; i++) {
            words[i] = (word)key;
            __asm__(""); /* too few to vectorise */
        }
        return;
    }
    const vec copies = vec_splat((word)key);
    word *const last = words + count - LANES;
    vec_store(words, copies);
    word *next = words + LANES - (uintptr_t)words / sizeof(word) % LANES;
    for (; last - next >= BATCH_WORDS; next += BATCH_WORDS) {
        UNROLL
        for (size_t i = 0; i < BATCH_WORDS; i += LANES) {
            if (i % LINE_WORDS == 0)
                __builtin_prefetch(next + i + PREFETCH_WORDS, 1);
            vec_store(next + i, copies);
        }
    }
    UNROLL
    for (size_t i = 0; i < BATCH_WORDS; i += LANES)
        vec_store(last - next > (ptrdiff_t)i ? next + i : last, copies);
    vec_store(last, copies);
}

#endif
