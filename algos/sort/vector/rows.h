/* Sorts many short rows of one length, a vector's worth at a time. */
#ifndef ALGOS_SORT_VECTOR_ROWS_H
#define ALGOS_SORT_VECTOR_ROWS_H

#include "algos/sort/tier.h"
#include "algos/sort/vector/network.h"

enum { ROW_PREFETCH_KEYS = 1024 }; /* covers memory latency at several keys per nanosecond */

/* Prefetches as many keys as it sorts, a few lines with each step. All at once, they would fill the
 * miss buffers and stall the network. */
ALWAYS_INLINE void sort_columns_fetching(registers bank, const word *ahead) {
    const size_t lines = divide_up(sizeof(vec) << bank.bits, CACHE_LINE);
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
            __builtin_prefetch(ahead + line * CACHE_LINE / sizeof(word), 1);
    }
}

#ifdef HAS_HALVES

/* Loads and stores cross the halves for nothing, which leaves square transposes within them. */
ALWAYS_INLINE void sort_rows_by_halves(registers bank, word *keys) {
    enum { SIDE = LANES / 2 };
    word *upper = keys + ((size_t)SIDE << bank.bits);
    FOR_EACH_REGISTER (r, bank) {
        const size_t at = (r % SIDE << bank.bits) + r - r % SIDE;
        bank.keys[r] = vec_load_halves(keys + at, upper + at);
        if (r % SIDE == SIDE - 1)
            transpose_halves(bank.keys + r + 1 - SIDE);
    }
    sort_columns_fetching(bank, keys + ROW_PREFETCH_KEYS);
    FOR_EACH_REGISTER (r, bank) {
        const size_t at = (r % SIDE << bank.bits) + r - r % SIDE;
        if (r % SIDE == 0)
            transpose_halves(bank.keys + r);
        vec_store_halves(keys + at, upper + at, bank.keys[r]);
    }
}

#endif

/* Each of LANES rows goes down a column, so that no step crosses lanes. */
ALWAYS_INLINE void sort_vector_of_rows(registers bank, word *keys) {
#ifdef HAS_HALVES
    if (bank.bits >= LANE_BITS - 1) {
        sort_rows_by_halves(bank, keys);
        return;
    }
#endif
    FOR_EACH_REGISTER (r, bank)
        bank.keys[r] = vec_load(keys + (size_t)r * LANES);
    shuffle_registers(bank, LANE_BITS, LANES);
    sort_columns_fetching(bank, keys + ROW_PREFETCH_KEYS);
    columns_to_rows(bank);
    FOR_EACH_REGISTER (r, bank)
        vec_store(keys + (size_t)r * LANES, bank.keys[r]);
}

ALWAYS_INLINE void sort_rows_of(word *keys, size_t rows, uint32_t bits) {
    vec vectors[SORT_MAX_ROW];
    const registers bank = {bits, false, vectors, NULL};
    for (; rows >= LANES; rows -= LANES, keys += (size_t)LANES << bits)
        sort_vector_of_rows(bank, keys);
}

static size_t sort_rows(uint32_t *keys, size_t rows, uint32_t length) {
    if (length == 2)
        sort_rows_of(keys, rows, 1);
    else if (length == 4)
        sort_rows_of(keys, rows, 2);
    else if (length == 8)
        sort_rows_of(keys, rows, 3);
    else
        sort_rows_of(keys, rows, 4);
    return rows / LANES * LANES;
}

#endif
