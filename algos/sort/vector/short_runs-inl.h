/* Sorts neighbouring runs of up to SORT_SHORT_RUN items, whatever their lengths, one run to a lane.
 *
 * Every lane takes the same number of items from the start of its run, and pads those past the end.
 * Storing the lanes in order then lets each run mend what the one before it spoilt, so no access
 * needs a mask. A longer run has its first items sorted, which does it no harm. */
#ifndef ALGOS_SORT_VECTOR_SHORT_RUNS_INL_H
#define ALGOS_SORT_VECTOR_SHORT_RUNS_INL_H

#include "algos/sort/vector/key_map-inl.h"
#include "algos/sort/vector/partition-inl.h"

#include <string.h>

/* `stride` is 1 for keys, and 2 for packed pairs. Each lane takes 2^bits items. */
ALWAYS_INLINE void sort_run_starts(size_t stride, uint32_t bits, word *words,
                                   const uint64_t *offsets, vec lengths, const key_map *map) {
    const size_t width = stride << bits;
    vec rows[2 * SORT_SHORT_RUN];
    word after[2 * SORT_SHORT_RUN];
    word *end = words + offsets[LANES] * stride;
    memcpy(after, end, width * sizeof *end);
    UNROLL
    for (size_t lane = 0; lane < QUAD_WORDS; lane++) {
        UNROLL
        for (size_t at = 0; at < width; at += QUAD_WORDS) {
            const word *quads[QUADS];
            UNROLL
            for (size_t quad = 0; quad < QUADS; quad++)
                quads[quad] = words + offsets[quad * QUAD_WORDS + lane] * stride + at;
            rows[at + lane] = vec_load_quads(quads);
        }
    }
    UNROLL
    for (size_t at = 0; at < width; at += QUAD_WORDS)
        transpose_quads(rows + at);

    vec keys[SORT_SHORT_RUN];
    vec values[SORT_SHORT_RUN];
    const registers bank = {bits, stride == 2, keys, values};
    FOR_EACH_REGISTER (r, bank) {
        values[r] = rows[r * stride];
        keys[r] = rows[r * stride + stride - 1];
    }
    map_registers(bank, map, true);
    FOR_EACH_REGISTER (r, bank)
        keys[r] = r ? vec_pad(keys[r], lengths, r) : keys[r];
    UNROLL
    for (size_t line = 0; line < width * LANES; line += LINE_WORDS)
        __builtin_prefetch(end + 2 * (size_t)PREFETCH_WORDS + line, 1);
    sort_columns(bank, false);
    map_registers(bank, map, false);
    FOR_EACH_REGISTER (r, bank) {
        rows[r * stride] = values[r];
        rows[r * stride + stride - 1] = keys[r];
    }

    UNROLL
    for (size_t at = 0; at < width; at += QUAD_WORDS)
        transpose_quads(rows + at);
    UNROLL
    for (size_t lane = 0; lane < LANES; lane++) {
        word *run = words + offsets[lane] * stride;
        UNROLL
        for (size_t at = 0; at < width; at += QUAD_WORDS)
            vec_store_quad(run + at, rows[at + lane % QUAD_WORDS], lane / QUAD_WORDS);
    }
    memcpy(end, after, width * sizeof *end);
}

ALWAYS_INLINE uint32_t lanes_longer(vec lengths, word length) {
    return lanes_above(lengths + vec_splat(0), vec_splat(length));
}

ALWAYS_INLINE uint64_t sort_short_runs_of(size_t stride, word *words, const uint64_t *offsets,
                                          const key_map *map) {
    uint64_t long_runs = 0;
    /* Even groups go first, so that no load waits for the stores of its neighbour. */
    for (size_t turn = 0; turn < SORT_RUN_GROUP; turn += LANES) {
        const size_t first = 2 * turn % SORT_RUN_GROUP + 2 * turn / SORT_RUN_GROUP * LANES;
        const uint64_t *own = offsets + first;
        __builtin_prefetch(own + 4 * (size_t)SORT_RUN_GROUP);
        __builtin_prefetch(own + 4 * (size_t)SORT_RUN_GROUP + LANES / 2);
        const vec lengths = vec_load_offsets(own + 1) - vec_load_offsets(own);
        const uint32_t too_long = lanes_longer(lengths, SORT_SHORT_RUN);
        long_runs |= (uint64_t)too_long << first;
        if (lanes_longer(lengths, 8) != too_long)
            sort_run_starts(stride, 4, words, own, lengths, map);
        else if (lanes_longer(lengths, 4) != too_long)
            sort_run_starts(stride, 3, words, own, lengths, map);
        else if (lanes_longer(lengths, 1) != too_long)
            sort_run_starts(stride, 2, words, own, lengths, map);
    }
    return long_runs;
}

static uint64_t sort_short_runs(void *items, const uint64_t *offsets, bool pairs,
                                const key_map *map) {
    return KEY_BITS == 64 && pairs ? sort_short_runs_of(2, items, offsets, map)
                                   : sort_short_runs_of(1, items, offsets, map);
}

#endif
