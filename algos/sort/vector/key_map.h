/* The key map of algos/sort/keys.h, on keys that are in registers. */
#ifndef ALGOS_SORT_VECTOR_KEY_MAP_H
#define ALGOS_SORT_VECTOR_KEY_MAP_H

#include "algos/sort/keys.h"
#include "algos/sort/vector/network.h"

/* Unsigned keys cost one branch. */
ALWAYS_INLINE void map_registers(registers bank, const key_map *map, bool encode) {
    if (!map->sign)
        return;
    const vec bias = vec_splat(0);
    FOR_EACH_REGISTER (r, bank) {
        const vec key = (bank.keys[r] ^ bias) + (encode ? 0 : (word)map->rotation);
        const vec negative = 0 - ((encode ? key : ~key) >> (KEY_BITS - 1));
        const vec flipped = key ^ ((negative & (word)map->magnitude) | (word)map->sign);
        bank.keys[r] = (flipped - (encode ? (word)map->rotation : 0)) ^ bias;
    }
}

#endif
