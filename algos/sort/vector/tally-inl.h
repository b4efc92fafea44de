/* Counts a few frequent keys, and keeps only the others. */
#ifndef ALGOS_SORT_VECTOR_TALLY_INL_H
#define ALGOS_SORT_VECTOR_TALLY_INL_H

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

static size_t tally_keys(void *items, size_t count, key_tally *tally) {
    const uint32_t distinct = tally->distinct;
    vec frequent[SORT_MAX_TALLIED];
    vec totals[SORT_MAX_TALLIED];
    for (uint32_t k = 0; k < distinct; k++) {
        frequent[k] = vec_splat((word)tally->keys[k]);
        totals[k] = (vec){0};
    }
    word *kept = items;
    const word *next = items;
    for (; count >= TALLY_BATCH; count -= TALLY_BATCH, next += TALLY_BATCH) {
        vec batch[TALLY_VECTORS];
        UNROLL
        for (size_t i = 0; i < TALLY_VECTORS; i++) {
            batch[i] = vec_load(next + i * LANES);
            if (i * LANES % LINE_WORDS == 0)
                __builtin_prefetch(next + i * LANES + PREFETCH_WORDS);
        }
        vec found = {0};
        for (uint32_t k = 0; k < distinct; k++) {
            vec counts = {0};
            UNROLL
            for (size_t i = 0; i < TALLY_VECTORS; i++)
                counts = vec_count_equal(counts, batch[i], frequent[k]);
            totals[k] += counts;
            found += counts;
        }
        if (lanes_above(vec_splat(TALLY_VECTORS), found + vec_splat(0)))
            kept = keep_rare(batch, frequent, distinct, kept);
    }
    for (uint32_t k = 0; k < distinct; k++) {
        word lanes[LANES];
        memcpy(lanes, &totals[k], sizeof lanes);
        tally->counts[k] = 0;
        for (size_t i = 0; i < LANES; i++)
            tally->counts[k] += (uint32_t)lanes[i];
    }
    for (; count > 0; count--, next++) {
        uint32_t k = 0;
        while (k < distinct && *next != tally->keys[k])
            k++;
        if (k < distinct)
            tally->counts[k]++;
        else
            *kept++ = *next;
    }
    return (size_t)(kept - (word *)items);
}

#endif
