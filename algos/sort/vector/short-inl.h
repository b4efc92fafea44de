/* Short sorts of 32-bit keys, by networks that are held in registers. */
#ifndef ALGOS_SORT_VECTOR_SHORT_INL_H
#define ALGOS_SORT_VECTOR_SHORT_INL_H

#include "algos/sort/tier.h"
#include "algos/sort/vector/blocks-inl.h"
#include "algos/sort/vector/direct-inl.h"
#include "algos/sort/vector/padding-inl.h"

#include <string.h>

enum {
    NETWORK_MAX =
        LANES * MAX_REGISTERS < SORT_MAX_NETWORK ? LANES * MAX_REGISTERS : SORT_MAX_NETWORK,
    NETWORK_BEST = LANES >= 8 ? 8 * LANES : 16 * LANES,
};

#ifdef HAS_MASKED_MEMORY

ALWAYS_INLINE void load_padded(registers bank, const word *from, uint32_t count) {
    FOR_EACH_REGISTER (r, bank)
        bank.keys[r] = is_full(bank, r)
                           ? vec_load(from + (size_t)r * LANES)
                           : vec_load_within(from, r * LANES, count, vec_splat(UINT32_MAX));
}

ALWAYS_INLINE void store_leading(registers bank, word *to, uint32_t count) {
    FOR_EACH_REGISTER (r, bank) {
        if (is_full(bank, r))
            vec_store(to + (size_t)r * LANES, bank.keys[r]);
        else
            vec_store_within(to, r * LANES, count, bank.keys[r]);
    }
}

#else

/* Without masks, a vector that would pass the end moves back until it fits, so nothing branches on
 * the count. The first half of the registers is always full. */
ALWAYS_INLINE size_t vector_start(registers bank, size_t r, size_t count) {
    return r >> (bank.bits - 1) ? min_size(r * LANES, count - LANES) : r * LANES;
}

ALWAYS_INLINE void load_padded(registers bank, const word *from, uint32_t count) {
    FOR_EACH_REGISTER (r, bank) {
        const size_t start = vector_start(bank, r, count);
        bank.keys[r] = vec_load(from + start) | repeated_lanes((size_t)r * LANES - start);
    }
}

ALWAYS_INLINE void store_leading(registers bank, word *to, uint32_t count) {
    word sorted[NETWORK_MAX];
    FOR_EACH_REGISTER (r, bank) {
        vec_store(sorted + (size_t)r * LANES, bank.keys[r]);
        vec_store(to + vector_start(bank, r, count), bank.keys[r]);
    }
    vec_store(to + count - LANES, vec_load(sorted + count - LANES));
}

#endif

/* False if the keys do not fit, or the tier has no use for this size. */
ALWAYS_INLINE bool try_network(const word *from, word *to, uint32_t count, uint32_t bits) {
    const uint32_t capacity = (uint32_t)LANES << bits;
    if (capacity <= SORT_TINY || capacity > NETWORK_MAX || count > capacity)
        return false;
    vec keys[MAX_REGISTERS];
    const registers bank = {bits, false, keys, NULL};
    load_padded(bank, from, count);
    sort_registers(bank, false);
    store_leading(bank, to, count);
    return true;
}

static void network(const uint32_t *from, uint32_t *to, uint32_t count) {
    (void)(try_network(from, to, count, 1) || try_network(from, to, count, 2) ||
           try_network(from, to, count, 3) || try_network(from, to, count, 4) ||
           try_network(from, to, count, 5));
}

static void merged_networks(const uint32_t *from, uint32_t *to, uint32_t count) {
    enum { BLOCKS = 2 * NETWORK_MAX / BLOCK_KEYS };
    _Static_assert(BLOCKS <= 1 << KEY_STEPS, "too many blocks for one exchange");
    _Alignas(CACHE_LINE) uint32_t padded[2 * NETWORK_MAX];
    /* No network is as short as SORT_TINY, so the upper one may take a few of the lower one's keys.
     */
    const uint32_t upper = (uint32_t)max_size(count - NETWORK_MAX, SORT_TINY + 1);
    UNROLL
    for (size_t i = NETWORK_MAX - SORT_MAX_LANES; i < COUNT_OF(padded); i += LANES)
        vec_store(padded + i, vec_splat(UINT32_MAX));
    network(from, padded, count - upper);
    network(from + count - upper, padded + NETWORK_MAX, upper);
    bitonic_block blocks[1 << BITONIC_MAX_STEPS];
    for (size_t i = 0; i < BLOCKS; i++)
        blocks[i] = (bitonic_block){padded + i * BLOCK_KEYS, NULL};
    exchange_keys(blocks, (uint32_t)__builtin_ctz(BLOCKS), true);
    for (size_t i = 0; i * BLOCK_KEYS < count; i++)
        merge_keys(blocks[i]);
    memcpy(to, padded, count * sizeof *to);
}

static uint32_t next_tie(const uint32_t *tags, uint32_t first, uint32_t index_bits) {
    for (;; first += LANES) {
        const lane_set ties = lanes_above(vec_splat(1U << index_bits),
                                          vec_load(tags + first) ^ vec_load(tags + first + 1));
        if (ties)
            return first + lowest_bit(ties);
    }
}

#endif
