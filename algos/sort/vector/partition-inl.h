/* The vector partition, after Bramas (2017) and Blacher, Giesen and Kühne (2021). Each vector is
 * compared with the pivot, and stored at both ends of the gap between the two growing parts.
 *
 * A batch from each end is held in registers to make room. Reading from the end with less room then
 * always leaves a batch's room at the other. The next batch is read before the last is stored,
 * because many virtual machines let no load pass a store whose address is not yet known.
 *
 * Everything here counts words. `stride` is 1 for keys, and 2 for packed pairs. */
#ifndef ALGOS_SORT_VECTOR_PARTITION_INL_H
#define ALGOS_SORT_VECTOR_PARTITION_INL_H

#include "algos/sort/tier.h"

enum {
    BATCH_VECTORS = 4,
    BATCH_WORDS = BATCH_VECTORS * LANES,
    PREFETCH_WORDS = 2048 / sizeof(word),    /* for the loops that are given no distance */
    PREFETCH_FROM = 32 * KIB / sizeof(word), /* fewer words are in L1 already */
    LINE_WORDS = CACHE_LINE / sizeof(word),
};

typedef struct {
    vec vectors[BATCH_VECTORS];
} vector_batch;

ALWAYS_INLINE vector_batch load_batch(const word *from) {
    vector_batch batch;
    UNROLL
    for (size_t i = 0; i < BATCH_VECTORS; i++)
        batch.vectors[i] = vec_load(from + i * LANES);
    return batch;
}

ALWAYS_INLINE size_t lane_count(lane_set lanes) {
    return LANES == 1 ? lanes : (size_t)__builtin_popcountll(lanes);
}

/* The lanes of vector `i` whose items belong above the pivot. */
ALWAYS_INLINE lane_set upper_lanes(size_t stride, const vector_batch *batch, size_t i, vec pivot) {
    if (stride == 1 || LANES == 1)
        return lanes_above(batch->vectors[i | (stride - 1)], pivot);
    const uint32_t keys = lanes_above(batch->vectors[i], pivot) & 0xAAAAU;
    return (lane_set)(keys | keys >> 1);
}

/* The words between the lower part and the upper one. */
typedef struct {
    word *begin, *end;
} gap;

/* Moves the first `words` of a batch to the ends of the gap. */
ALWAYS_INLINE void split_batch(size_t stride, vector_batch batch, size_t words, vec pivot,
                               gap *free) {
    const uint64_t wanted = words < BATCH_WORDS ? ((uint64_t)1 << words) - 1 : UINT64_MAX;
    lane_set upper[BATCH_VECTORS];
    UNROLL
    for (size_t i = 0; i < BATCH_VECTORS; i++)
        upper[i] = upper_lanes(stride, &batch, i, pivot);
    word *begin = free->begin;
    size_t passed = 0;
    UNROLL
    for (size_t i = 0; i < BATCH_VECTORS; i++) {
        const lane_set present = (lane_set)(wanted >> i * LANES % 64 & ((1U << LANES) - 1));
        const lane_set up = upper[i] & present;
        if (stride <= LANES) {
            vec_store_split(batch.vectors[i], up, begin + passed, free->end);
        } else if (i % 2 == 0) { /* a pair takes two vectors */
            vec_store_split(batch.vectors[i], up, begin + passed, free->end - 1);
            vec_store_split(batch.vectors[i + 1], up, begin + passed + 1, free->end);
        }
        passed += lane_count(present);
        begin -= lane_count(up);
        free->end -= lane_count(up);
    }
    free->begin = begin + passed;
}

ALWAYS_INLINE size_t partition_words(size_t stride, const word *from, word *to, size_t count,
                                     vec pivot, size_t distance) {
    const size_t odd = count % BATCH_WORDS;
    const vector_batch first = load_batch(from);
    const vector_batch last = load_batch(from + count - BATCH_WORDS);
    vector_batch held = load_batch(from + odd);
    const uintptr_t apart = (uintptr_t)from - (uintptr_t)to;
    gap free = {to, to + count};
    const word *unread = from + odd + BATCH_WORDS;
    for (size_t left = count - odd - 2 * (size_t)BATCH_WORDS; left > 0; left -= BATCH_WORDS) {
        /* The ends have two batches of room between them, so one has a batch to spare. */
        const size_t lower =
            0 - (size_t)((uintptr_t)unread - (uintptr_t)free.begin - apart <= sizeof held);
        const word *next = unread + ((left - BATCH_WORDS) & ~lower);
        unread += BATCH_WORDS & lower;
        const vector_batch loaded = load_batch(next);
        if (left > PREFETCH_FROM) {
            /* The upper end is read downwards. */
            const uint8_t *ahead = (const uint8_t *)next + (ptrdiff_t)(distance ^ ~lower);
            UNROLL
            for (size_t line = 0; line < sizeof held; line += CACHE_LINE)
                __builtin_prefetch(ahead + line, 1);
        }
        split_batch(stride, held, BATCH_WORDS, pivot, &free);
        held = loaded;
    }
    split_batch(stride, first, odd, pivot, &free);
    split_batch(stride, held, BATCH_WORDS, pivot, &free);
    split_batch(stride, last, BATCH_WORDS, pivot, &free);
    return (size_t)(free.begin - to) / stride;
}

static size_t partition(const void *from, void *to, size_t count, bool pairs, uint64_t pivot,
                        size_t ahead) {
    return KEY_BITS == 64 && pairs
               ? partition_words(2, from, to, 2 * count, vec_splat((word)pivot), ahead)
               : partition_words(1, from, to, count, vec_splat((word)pivot), ahead);
}

#if KEY_BITS == 64

ALWAYS_INLINE size_t partition_in_order(size_t stride, word *words, word *upper, size_t count,
                                        word pivot) {
    word *lower = words;
    size_t done = 0;
    for (word dropped[LANES]; LANES > 1 && count - done >= BATCH_WORDS; done += BATCH_WORDS) {
        const vector_batch batch = load_batch(words + done);
        UNROLL
        for (size_t i = 0; i < BATCH_VECTORS; i++) {
            if (i * LANES % LINE_WORDS == 0)
                __builtin_prefetch(words + done + i * LANES + PREFETCH_WORDS);
            const lane_set up = upper_lanes(stride, &batch, i, vec_splat(pivot));
            vec_store_split(batch.vectors[i], up, lower, dropped + LANES);
            vec_store_split(batch.vectors[i], (lane_set)(up ^ ((1U << LANES) - 1)), upper,
                            dropped + LANES);
            lower += LANES - lane_count(up);
            upper += lane_count(up);
        }
    }
    for (; done < count; done += stride) {
        const word value = words[done];
        const word key = words[done + stride - 1];
        lower[0] = upper[0] = value;
        lower[stride - 1] = upper[stride - 1] = key;
        lower += key > pivot ? 0 : stride;
        upper += key > pivot ? stride : 0;
    }
    return (size_t)(lower - words) / stride;
}

static size_t partition_stably(void *items, void *upper, size_t count, bool pairs, uint64_t pivot) {
    return pairs ? partition_in_order(2, items, upper, 2 * count, pivot)
                 : partition_in_order(1, items, upper, count, pivot);
}

#endif

#endif
