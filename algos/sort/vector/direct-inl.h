/* Sorts of a few vectors of keys, which are read, mapped, sorted and written in one go. */
#ifndef ALGOS_SORT_VECTOR_DIRECT_INL_H
#define ALGOS_SORT_VECTOR_DIRECT_INL_H

#include "algos/sort/vector/key_map-inl.h"
#include "algos/sort/vector/padding-inl.h"

enum { DIRECT_MAX = 16 * LANES };

/* The first half of the registers is full, or a smaller network would have been chosen. */
ALWAYS_INLINE bool is_full(registers bank, uint32_t r) {
    return (bank.bits > 1 || (size_t)LANES <= SORT_TINY) && r >> (bank.bits - 1) == 0;
}

/* False if the keys do not fit, or the tier has no use for this size. */
ALWAYS_INLINE bool try_direct(const word *from, word *to, uint32_t count, const key_map *map,
                              uint32_t bits) {
    const uint32_t capacity = (uint32_t)LANES << bits;
    if (capacity <= SORT_TINY || capacity > DIRECT_MAX || count > capacity)
        return false;
    vec keys[MAX_REGISTERS];
    const registers bank = {bits, false, keys, NULL};
    const vec padding = vec_splat((word)(map ? key_decoded(map, UINT64_MAX) : UINT64_MAX));
    FOR_EACH_REGISTER (r, bank)
        keys[r] = is_full(bank, r) ? vec_load(from + (size_t)r * LANES)
                                   : load_ragged(from, count, r * LANES, padding);
    if (map)
        map_registers(bank, map, true);
    sort_registers(bank, false);
    if (map)
        map_registers(bank, map, false);
    FOR_EACH_REGISTER (done, bank) {
        const uint32_t r = (1U << bits) - 1 - done;
        if (is_full(bank, r))
            vec_store(to + (size_t)r * LANES, keys[r]);
        else
            store_ragged(to, count, r * LANES, keys[r]);
    }
    return true;
}

static void direct(const void *from, void *to, uint32_t count, const key_map *map) {
#if defined(__x86_64__)
    /* Two full vectors are the shortest network, and those of half the width take fewer steps. */
    if ((size_t)LANES > SORT_TINY && count <= LANES) {
        sort_32_avx2.direct(from, to, count, map);
        return;
    }
#endif
    (void)(try_direct(from, to, count, map, 1) || try_direct(from, to, count, map, 2) ||
           try_direct(from, to, count, map, 3) || try_direct(from, to, count, map, 4));
}

#endif
