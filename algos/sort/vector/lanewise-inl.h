/* Sorts a vector's worth of runs at once, one run to a lane.
 *
 * Once the runs are transposed no step crosses lanes, and the network need only be as long as the
 * longest run. It is bitonic, over blocks of rows that each fit the registers. */
#ifndef ALGOS_SORT_VECTOR_LANEWISE_INL_H
#define ALGOS_SORT_VECTOR_LANEWISE_INL_H

#include "algos/sort/tier.h"
#include "algos/sort/vector/key_map-inl.h"
#include "algos/sort/vector/padding-inl.h"

enum {
    BLOCK_ROWS = 1 << GROUP_BITS,
    FUSED_STEPS = 3,
    /* Longer runs outgrow the cache, or with few lanes lose to the hybrid sort. */
    LANEWISE_MAX = LANES >= 8 ? (size_t)SORT_MAX_LANEWISE * 32 / sizeof(vec) : (size_t)32 * LANES,
};

typedef struct {
    vec rows[BLOCK_ROWS];
} row_block;

ALWAYS_INLINE word *run_keys(const lane_run *run) {
    return run->keys;
}

#ifdef HAS_HALVES

ALWAYS_INLINE void transpose_quarters(vec *square) {
    transpose_quads(square);
    transpose_quads(square + LANES / 2);
}

ALWAYS_INLINE void transpose_square(vec *square) {
    UNROLL
    for (size_t r = 0; r < LANES / 2; r++)
        vec_trade_halves(&square[r], &square[r + LANES / 2]);
    transpose_quarters(square);
}

ALWAYS_INLINE void load_square(vec *square, const lane_run *runs, uint32_t first) {
    UNROLL
    for (size_t r = 0; r < LANES; r++) {
        const size_t run = r % (LANES / 2);
        const size_t at = first + r - run;
        const word *halves[] = {run_keys(&runs[run]) + at, run_keys(&runs[run + LANES / 2]) + at};
        square[r] = vec_load_quads(halves);
    }
    transpose_quarters(square);
}

#else

ALWAYS_INLINE void transpose_square(vec *square) {
    shuffle_registers((registers){LANE_BITS, false, square, NULL}, LANE_BITS, LANES);
}

ALWAYS_INLINE void load_square(vec *square, const lane_run *runs, uint32_t first) {
    UNROLL
    for (size_t r = 0; r < LANES; r++)
        square[r] = vec_load(run_keys(&runs[r]) + first);
    transpose_square(square);
}

#endif

/* `ragged` if some run ends before the block does. */
ALWAYS_INLINE void sort_first_block(row_block *block, const lane_run *runs, uint32_t first,
                                    bool ragged, const key_map *map) {
    vec rows[BLOCK_ROWS];
    const registers bank = {GROUP_BITS, false, rows, NULL};
    UNROLL
    for (uint32_t at = 0; at < BLOCK_ROWS; at += LANES) {
        if (ragged) {
            UNROLL
            for (uint32_t r = 0; r < LANES; r++)
                rows[at + r] = load_ragged(run_keys(&runs[r]), runs[r].count, first + at,
                                           vec_splat((word)key_decoded(map, UINT64_MAX)));
            transpose_square(rows + at);
        } else {
            load_square(rows + at, runs, first + at);
        }
    }
    map_registers(bank, map, true);
    sort_columns(bank, false);
    FOR_EACH_REGISTER (r, bank)
        block->rows[r] = rows[r];
}

ALWAYS_INLINE void merge_last_block(const row_block *block, const lane_run *runs, uint32_t first,
                                    bool ragged, const key_map *map) {
    vec rows[BLOCK_ROWS];
    const registers bank = {GROUP_BITS, false, rows, NULL};
    FOR_EACH_REGISTER (r, bank)
        rows[r] = block->rows[r];
    column_phase(bank, GROUP_BITS, true);
    map_registers(bank, map, false);
    UNROLL
    for (uint32_t done = LANES; done <= BLOCK_ROWS; done += LANES) {
        const uint32_t at = BLOCK_ROWS - done;
        transpose_square(rows + at);
        UNROLL
        for (uint32_t r = 0; r < LANES; r++) {
            if (ragged)
                store_ragged(run_keys(&runs[r]), runs[r].count, first + at, rows[at + r]);
            else
                vec_store(run_keys(&runs[r]) + first + at, rows[at + r]);
        }
    }
}

/* Merges two sorted blocks, or sorts one that is bitonic. */
ALWAYS_INLINE void merge_rows(row_block *blocks, bool two) {
    vec rows[2 * BLOCK_ROWS];
    const registers bank = {GROUP_BITS + two, false, rows, NULL};
    FOR_EACH_REGISTER (r, bank)
        rows[r] = blocks[r / BLOCK_ROWS].rows[r % BLOCK_ROWS];
    column_phase(bank, GROUP_BITS, !two);
    FOR_EACH_REGISTER (r, bank)
        blocks[r / BLOCK_ROWS].rows[r % BLOCK_ROWS] = rows[r];
}

/* The first `steps` steps of a merge of `present` blocks, whose last step is `stride` blocks long.
 * `absent` holds the largest key, and stands in for the blocks past the end. */
ALWAYS_INLINE void exchange_blocks(row_block *blocks, size_t present, row_block *absent,
                                   size_t stride, uint32_t steps, bool flip) {
    vec rows[1 << FUSED_STEPS];
    const registers bank = {steps, false, rows, NULL};
    for (size_t low = 0; low < stride; low++) {
        row_block *met[1 << FUSED_STEPS];
        FOR_EACH_REGISTER (r, bank) {
            const size_t index = r * stride + (flip && r >> (steps - 1) ? stride - 1 - low : low);
            met[r] = index < present ? blocks + index : absent;
        }
        if (met[1] == absent)
            continue;
        UNROLL
        for (size_t row = 0; row < BLOCK_ROWS; row++) {
            FOR_EACH_REGISTER (r, bank)
                rows[r] = met[r]->rows[flip && r >> (steps - 1) ? BLOCK_ROWS - 1 - row : row];
            column_phase(bank, flip ? steps - 1 : steps, true);
            FOR_EACH_REGISTER (r, bank)
                met[r]->rows[flip && r >> (steps - 1) ? BLOCK_ROWS - 1 - row : row] = rows[r];
        }
    }
}

ALWAYS_INLINE void exchange_some_steps(row_block *blocks, size_t present, row_block *absent,
                                       size_t stride, uint32_t steps, bool flip) {
    if (steps == 1)
        exchange_blocks(blocks, present, absent, stride, 1, flip);
    else if (steps == 2)
        exchange_blocks(blocks, present, absent, stride, 2, flip);
    else
        exchange_blocks(blocks, present, absent, stride, 3, flip);
}

static void merge_far_blocks(row_block *blocks, size_t present, row_block *absent, bool flip);

/* All the steps between two or more blocks. With `flip` they hold two sorted runs, the first a
 * power of two long, and otherwise they are bitonic. */
ALWAYS_INLINE void merge_blocks(row_block *blocks, size_t present, row_block *absent, bool flip) {
    if (present <= 1 << FUSED_STEPS)
        exchange_some_steps(blocks, present, absent, 1, log2_up(present), flip);
    else
        merge_far_blocks(blocks, present, absent, flip);
}

static void merge_far_blocks(row_block *blocks, size_t present, row_block *absent, bool flip) {
    const uint32_t bits = log2_up(present);
    const uint32_t steps = (bits - 1) % FUSED_STEPS + 1;
    const size_t stride = (size_t)1 << (bits - steps);
    if (flip)
        exchange_some_steps(blocks, present, absent, stride, steps, true);
    else
        exchange_some_steps(blocks, present, absent, stride, steps, false);
    for (size_t first = 0; first + 1 < present; first += stride)
        merge_blocks(blocks + first, min_size(stride, present - first), absent, false);
}

/* Half a block's worth. Two of the passes do this, so that the misses overlap their work. */
ALWAYS_INLINE const word *fetch_some(const word *ahead) {
    enum { KEYS = BLOCK_ROWS * LANES / 2 };
    UNROLL
    for (size_t key = 0; key < KEYS; key += CACHE_LINE / sizeof *ahead)
        __builtin_prefetch(ahead + key, 1);
    return ahead + KEYS;
}

static const void *sort_lanewise(const lane_run *given, key_map map, void *buffer,
                                 const void *ahead) {
    lane_run runs[LANES]; /* a copy that no store can change */
    uint32_t shortest = UINT32_MAX;
    uint32_t longest = 0;
    UNROLL
    for (size_t r = 0; r < LANES; r++) {
        runs[r] = given[r];
        shortest = runs[r].count < shortest ? runs[r].count : shortest;
        longest = runs[r].count > longest ? runs[r].count : longest;
    }
    const uint32_t whole = shortest / BLOCK_ROWS;
    const uint32_t count = (longest + BLOCK_ROWS - 1) / BLOCK_ROWS;
    row_block *blocks = buffer;
    row_block absent;
    UNROLL
    for (size_t row = 0; row < BLOCK_ROWS; row++)
        absent.rows[row] = vec_splat((word)UINT64_MAX);

    for (uint32_t b = 0; b < whole; b++, ahead = fetch_some(ahead))
        sort_first_block(&blocks[b], runs, b * BLOCK_ROWS, false, &map);
    for (uint32_t b = whole; b < count; b++, ahead = fetch_some(ahead))
        sort_first_block(&blocks[b], runs, b * BLOCK_ROWS, true, &map);
    for (size_t b = 0; b + 1 < count; b += 2)
        merge_rows(&blocks[b], true);
    for (size_t half = 2; half < count; half *= 2) {
        for (size_t first = 0; first + half < count; first += 2 * half) {
            const size_t present = min_size(2 * half, count - first);
            merge_blocks(blocks + first, present, &absent, true);
            for (size_t b = first; 2 * half < count && b < first + present; b++)
                merge_rows(&blocks[b], false);
        }
    }
    for (uint32_t b = count; b-- > whole; ahead = fetch_some(ahead))
        merge_last_block(&blocks[b], runs, b * BLOCK_ROWS, true, &map);
    for (uint32_t b = 0; b < whole; b++, ahead = fetch_some(ahead))
        merge_last_block(&blocks[b], runs, b * BLOCK_ROWS, false, &map);
    return ahead;
}

#endif
