/* Counts a few frequent keys, and keeps only the others. */
#ifndef ALGOS_SORT_VECTOR_TALLY_INL_H
#define ALGOS_SORT_VECTOR_TALLY_INL_H

#include "algos/sort/vector/padding-inl.h"
#include "algos/sort/vector/partition-inl.h"

#include <string.h>

/* Vectors held while each frequent key passes by. More spread the cost of fetching that key, but
 * are likelier to include a rare one, which costs a second round. */
enum { TALLY_VECTORS = 8, TALLY_BATCH = TALLY_VECTORS * LANES };

ALWAYS_INLINE word *keep_rare(const vec *batch, const vec *frequent, uint32_t distinct,
                              word *kept) {
    vec matches[TALLY_VECTORS] = {0};
    for (uint32_t k = 0; k < distinct; k++) {
        UNROLL
        for (size_t i = 0; i < TALLY_VECTORS; i++)
            matches[i] = vec_count_equal(matches[i], batch[i], frequent[k]);
    }
    _Alignas(CACHE_LINE) word dropped[LANES];
    UNROLL
    for (size_t i = 0; i < TALLY_VECTORS; i++) {
        const lane_set counted = lanes_above(matches[i] + vec_splat(0), vec_splat(0));
        vec_store_split(batch[i], counted, kept, dropped + LANES);
        kept += LANES - lane_count(counted);
    }
    return kept;
}

/* Fewer keys than fill a vector. */
static size_t tally_few(word *keys, size_t count, key_tally *tally) {
    size_t kept = 0;
    memset(tally->counts, 0, tally->distinct * sizeof *tally->counts);
    for (size_t i = 0; i < count; i++) {
        uint32_t k = 0;
        while (k < tally->distinct && keys[i] != tally->keys[k])
            k++;
        if (k < tally->distinct)
            tally->counts[k]++;
        else
            keys[kept++] = keys[i];
    }
    return kept;
}

/* Returns whether any of the vectors has a rare key. */
ALWAYS_INLINE bool count_frequent(const vec *batch, size_t vectors, const vec *frequent,
                                  uint32_t distinct, vec *totals) {
    vec found = {0};
    for (uint32_t k = 0; k < distinct; k++) {
        vec counts = {0};
        UNROLL
        for (size_t i = 0; i < vectors; i++)
            counts = vec_count_equal(counts, batch[i], frequent[k]);
        totals[k] += counts;
        found += counts;
    }
    return lanes_above(vec_splat((word)vectors), found + vec_splat(0));
}

ALWAYS_INLINE word *keep_rare_lanes(vec keys, const vec *frequent, uint32_t distinct, word *kept) {
    vec matches = {0};
    for (uint32_t k = 0; k < distinct; k++)
        matches = vec_count_equal(matches, keys, frequent[k]);
    word lanes[LANES];
    vec_store(lanes, keys);
    for (uint32_t rare = lanes_above(vec_splat(1), matches + vec_splat(0)); rare; rare &= rare - 1)
        *kept++ = lanes[lowest_bit(rare)];
    return kept;
}

/* For one frequent key, over `whole` words of batches. Returns the end of the others. As in the
 * partition, the next batch is read before the last is stored. */
ALWAYS_INLINE word *keep_others(word *keys, size_t whole, vec frequent) {
    enum { SELDOM = 4 * BATCH_WORDS }; /* with more other keys, testing for them is mispredicted */
    _Alignas(CACHE_LINE) word dropped[LANES];
    word *kept = keys;
    vector_batch held = load_batch(keys);
    for (size_t done = BATCH_WORDS; done <= whole; done += BATCH_WORDS) {
        const vector_batch next = load_batch(keys + min_size(done, whole - BATCH_WORDS));
        vec differences[BATCH_VECTORS];
        vec any = {0};
        UNROLL
        for (size_t i = 0; i < BATCH_VECTORS; i++) {
            if (i * LANES % LINE_WORDS == 0)
                __builtin_prefetch(keys + done + i * LANES + PREFETCH_WORDS);
            any |= differences[i] = held.vectors[i] ^ frequent;
        }
        if ((size_t)(kept - keys) * SELDOM > done + SELDOM ||
            lanes_above(any + vec_splat(0), vec_splat(0))) {
            UNROLL
            for (size_t i = 0; i < BATCH_VECTORS; i++)
                vec_store(keys + done - BATCH_WORDS + i * LANES, frequent);
            UNROLL
            for (size_t i = 0; i < BATCH_VECTORS; i++) {
                const lane_set same = lanes_above(vec_splat(1), differences[i] + vec_splat(0));
                vec_store_split(held.vectors[i], same, kept, dropped + LANES);
                kept += LANES - lane_count(same);
            }
        }
        held = next;
    }
    return kept;
}

/* `distinct` is the tally's own, and a constant where that is small. */
ALWAYS_INLINE size_t tally_vectors(word *keys, size_t count, key_tally *tally, uint32_t distinct) {
    vec frequent[SORT_MAX_TALLIED];
    vec totals[SORT_MAX_TALLIED];
    for (uint32_t k = 0; k < distinct; k++) {
        frequent[k] = vec_splat((word)tally->keys[k]);
        totals[k] = (vec){0};
        __asm__(""); /* a call to memset() would take longer */
    }
    word *kept = keys;
    size_t done = 0;
    if (distinct == 1 && count >= BATCH_WORDS) {
        done = count - count % BATCH_WORDS;
        kept = keep_others(keys, done, frequent[0]);
    }
    const size_t passed_over = done - (size_t)(kept - keys);
    for (; distinct > 1 && count - done >= TALLY_BATCH; done += TALLY_BATCH) {
        vec batch[TALLY_VECTORS];
        UNROLL
        for (size_t i = 0; i < TALLY_VECTORS; i++) {
            batch[i] = vec_load(keys + done + i * LANES);
            if (i * LANES % LINE_WORDS == 0)
                __builtin_prefetch(keys + done + i * LANES + PREFETCH_WORDS);
        }
        if (count_frequent(batch, TALLY_VECTORS, frequent, distinct, totals))
            kept = keep_rare(batch, frequent, distinct, kept);
    }
    /* The last vector is padded with the first frequent key. */
    for (; done < count; done += LANES) {
        const vec next = load_ragged(keys, (uint32_t)count, (uint32_t)done, frequent[0]);
        if (count_frequent(&next, 1, frequent, distinct, totals))
            kept = keep_rare_lanes(next, frequent, distinct, kept);
    }
    for (uint32_t k = 0; k < distinct; k++) {
        word lanes[LANES];
        memcpy(lanes, &totals[k], sizeof lanes);
        word total = 0;
        for (size_t i = 0; i < LANES; i++)
            total += lanes[i];
        tally->counts[k] = (uint32_t)(total + passed_over - (k == 0 ? done - count : 0));
    }
    return (size_t)(kept - keys);
}

static size_t tally_keys(void *keys, size_t count, key_tally *tally) {
    ASSERT(tally->distinct > 0);
    return count < LANES          ? tally_few(keys, count, tally)
           : tally->distinct == 1 ? tally_vectors(keys, count, tally, 1)
           : tally->distinct == 2 ? tally_vectors(keys, count, tally, 2)
                                  : tally_vectors(keys, count, tally, tally->distinct);
}

#endif
