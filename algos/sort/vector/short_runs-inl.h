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

/* Prefetches as many words as it sorts, a few lines with each step. All at once, they would fill
 * the miss buffers and stall the network. */
ALWAYS_INLINE void sort_columns_fetching(registers bank, const word *ahead) {
    const size_t lines = divide_up((sizeof(vec) << bank.pairs) << bank.bits, CACHE_LINE);
    const size_t steps = bank.bits * (bank.bits + 1) / 2;
    UNROLL
    for (uint32_t stage = 0; stage < bank.bits * bank.bits; stage++) {
        const uint32_t phase = stage / bank.bits;
        const uint32_t done = stage % bank.bits;
        if (done > phase)
            continue;
        column_step(bank, phase, phase - done, false);
#ifdef __AVX2__
        /* Without this tie, the compiler gathers the prefetches together again. */
        __asm__ volatile("" : "+r"(ahead), "+v"(bank.keys[(1U << bank.bits) / 2]));
#endif
        const size_t step = phase * (phase + 1) / 2 + done;
        UNROLL
        for (size_t line = step * lines / steps; line < (step + 1) * lines / steps; line++)
            __builtin_prefetch(ahead + line * LINE_WORDS, 1);
    }
}

/* `stride` is 1 for keys, and 2 for packed pairs. Each lane takes 2^bits items. If the runs are all
 * `full`, they need no padding and spoil nothing. */
ALWAYS_INLINE void sort_run_starts(size_t stride, uint32_t bits, bool full, word *words,
                                   const uint64_t *offsets, vec lengths, const key_map *map) {
    const size_t width = stride << bits;
    word *const first = words + offsets[0] * stride;
#define RUN_START(lane) (full ? first + (lane)*width : words + offsets[lane] * stride)
    vec rows[2 * SORT_SHORT_RUN];
    word after[2 * SORT_SHORT_RUN];
    word *end = RUN_START((size_t)LANES);
    if (!full)
        memcpy(after, end, width * sizeof *end);
    UNROLL
    for (size_t lane = 0; lane < QUAD_WORDS; lane++) {
        UNROLL
        for (size_t at = 0; at < width; at += QUAD_WORDS) {
            const word *quads[QUADS];
            UNROLL
            for (size_t quad = 0; quad < QUADS; quad++)
                quads[quad] = RUN_START(quad * QUAD_WORDS + lane) + at;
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
        keys[r] = r && !full ? vec_pad(keys[r], lengths, r) : keys[r];
    sort_columns_fetching(bank, end + 2 * (size_t)PREFETCH_WORDS);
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
        word *run = RUN_START(lane);
        UNROLL
        for (size_t at = 0; at < width; at += QUAD_WORDS)
            vec_store_quad(run + at, rows[at + lane % QUAD_WORDS], lane / QUAD_WORDS);
    }
    if (!full)
        memcpy(end, after, width * sizeof *end);
#undef RUN_START
}

ALWAYS_INLINE uint32_t lanes_longer(vec lengths, word length) {
    return lanes_above(lengths + vec_splat(0), vec_splat(length));
}

/* Rows of a matrix, whose length fills a network. False if the runs are any others. */
ALWAYS_INLINE bool sort_full_runs(size_t stride, uint32_t bits, word *words,
                                  const uint64_t *offsets, const key_map *map) {
    const word length = (word)1 << bits;
    if (offsets[SORT_RUN_GROUP] - offsets[0] != (uint64_t)SORT_RUN_GROUP * length)
        return false;
    vec differences = {0};
    UNROLL
    for (size_t first = 0; first < SORT_RUN_GROUP; first += LANES)
        differences |=
            (vec_load_offsets(offsets + first + 1) - vec_load_offsets(offsets + first)) ^ length;
    if (lanes_longer(differences, 0))
        return false;
    for (size_t first = 0; first < SORT_RUN_GROUP; first += LANES) {
        __builtin_prefetch(offsets + first + 4 * (size_t)SORT_RUN_GROUP);
        __builtin_prefetch(offsets + first + 4 * (size_t)SORT_RUN_GROUP + LANES / 2);
        sort_run_starts(stride, bits, true, words, offsets + first, differences, map);
    }
    return true;
}

ALWAYS_INLINE uint64_t sort_short_runs_of(size_t stride, word *words, const uint64_t *offsets,
                                          const key_map *map) {
    if (stride == 1 && (sort_full_runs(stride, 2, words, offsets, map) ||
                        sort_full_runs(stride, 3, words, offsets, map) ||
                        sort_full_runs(stride, 4, words, offsets, map)))
        return 0;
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
            sort_run_starts(stride, 4, false, words, own, lengths, map);
        else if (lanes_longer(lengths, 4) != too_long)
            sort_run_starts(stride, 3, false, words, own, lengths, map);
        else if (lanes_longer(lengths, 1) != too_long)
            sort_run_starts(stride, 2, false, words, own, lengths, map);
    }
    return long_runs;
}

static uint64_t sort_short_runs(void *items, const uint64_t *offsets, bool pairs,
                                const key_map *map) {
    return KEY_BITS == 64 && pairs ? sort_short_runs_of(2, items, offsets, map)
                                   : sort_short_runs_of(1, items, offsets, map);
}

#endif
