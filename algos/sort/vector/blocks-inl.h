/* The bitonic sort's work on whole blocks. */
#ifndef ALGOS_SORT_VECTOR_BLOCKS_INL_H
#define ALGOS_SORT_VECTOR_BLOCKS_INL_H

#include "algos/sort/tier.h"
#include "algos/sort/vector/network-inl.h"

/* Keys take half of the registers. So that blocks are no shorter, pairs take them all. */
enum {
    BLOCK_BITS = GROUP_BITS,
    BLOCK_KEYS = LANES << BLOCK_BITS,
    /* More blocks at once would evict each other: they share their cache sets. */
    KEY_STEPS = BITONIC_MAX_STEPS,
    PAIR_STEPS = VECTOR_REGISTERS == 32 ? 3 : 2,
};

ALWAYS_INLINE void load_register(registers bank, uint32_t r, bitonic_block block, size_t vector,
                                 bool mirrored) {
    const size_t at = mirrored ? BLOCK_KEYS - (vector + 1) * LANES : vector * LANES;
    const vec keys = vec_load((const word *)block.keys + at);
    bank.keys[r] = mirrored ? vec_reverse(keys) : keys;
    if (bank.pairs) {
        const vec values = vec_load_values(block.values + at);
        bank.values[r] = mirrored ? vec_reverse(values) : values;
    }
}

ALWAYS_INLINE void store_register(registers bank, uint32_t r, bitonic_block block, size_t vector,
                                  bool mirrored) {
    const size_t at = mirrored ? BLOCK_KEYS - (vector + 1) * LANES : vector * LANES;
    vec_store((word *)block.keys + at, mirrored ? vec_reverse(bank.keys[r]) : bank.keys[r]);
    if (bank.pairs)
        vec_store_values(block.values + at,
                         mirrored ? vec_reverse(bank.values[r]) : bank.values[r]);
}

ALWAYS_INLINE void within_block(bitonic_block block, bool pairs, bool is_bitonic) {
    vec keys[1 << BLOCK_BITS];
    vec values[1 << BLOCK_BITS];
    const registers bank = {BLOCK_BITS, pairs, keys, values};
    FOR_EACH_REGISTER (r, bank)
        load_register(bank, r, block, r, false);
    if (is_bitonic) {
        column_phase(bank, bank.bits, true);
        lane_steps(bank, LANE_BITS);
    } else {
        sort_registers(bank, true);
    }
    FOR_EACH_REGISTER (r, bank)
        store_register(bank, r, block, r, false);
}

ALWAYS_INLINE void across_blocks(const bitonic_block *shared, bool pairs, uint32_t steps,
                                 bool flip) {
    vec keys[1 << BITONIC_MAX_STEPS];
    vec values[1 << BITONIC_MAX_STEPS];
    bitonic_block blocks[1 << BITONIC_MAX_STEPS]; /* a copy that no store can change */
    const registers bank = {steps, pairs, keys, values};
    FOR_EACH_REGISTER (r, bank)
        blocks[r] = shared[r];
    for (size_t vector = 0; vector < BLOCK_KEYS / LANES; vector++) {
        FOR_EACH_REGISTER (r, bank)
            load_register(bank, r, blocks[r], vector, flip && r >> (steps - 1));
        column_phase(bank, flip ? steps - 1 : steps, true);
        FOR_EACH_REGISTER (r, bank)
            store_register(bank, r, blocks[r], vector, flip && r >> (steps - 1));
    }
}

ALWAYS_INLINE void across_either_way(const bitonic_block *blocks, bool pairs, uint32_t steps,
                                     bool flip) {
    if (flip)
        across_blocks(blocks, pairs, steps, true);
    else
        across_blocks(blocks, pairs, steps, false);
}

ALWAYS_INLINE void exchange(const bitonic_block *blocks, bool pairs, uint32_t steps, bool flip) {
    if (steps == 1)
        across_either_way(blocks, pairs, 1, flip);
    else if (steps == 2 || (pairs && PAIR_STEPS == 2))
        across_either_way(blocks, pairs, 2, flip);
    else
        across_either_way(blocks, pairs, 3, flip);
}

static void sort_keys(bitonic_block block) {
    within_block(block, false, false);
}

static void merge_keys(bitonic_block block) {
    within_block(block, false, true);
}

static void exchange_keys(const bitonic_block *blocks, uint32_t steps, bool flip) {
    exchange(blocks, false, steps, flip);
}

static void sort_pairs(bitonic_block block) {
    within_block(block, true, false);
}

static void merge_pairs(bitonic_block block) {
    within_block(block, true, true);
}

static void exchange_pairs(const bitonic_block *blocks, uint32_t steps, bool flip) {
    exchange(blocks, true, steps, flip);
}

#endif
