/* The key map of algos/sort/keys.h, on keys that are in registers. */
#ifndef ALGOS_SORT_VECTOR_KEY_MAP_INL_H
#define ALGOS_SORT_VECTOR_KEY_MAP_INL_H

#include "algos/sort/vector/network-inl.h"
#include "algos/sort/word_map-inl.h"

ALWAYS_INLINE vec vec_mapped(vec keys, const key_map *map, bool encode) {
    const vec bias = vec_splat(0);
    const vec bits = keys ^ bias;
    return (encode ? ENCODE_WORDS(bits, map) : DECODE_WORDS(bits, map)) ^ bias;
}

/* Keys that need no map cost one branch. */
ALWAYS_INLINE void map_registers(registers bank, const key_map *map, bool encode) {
    if (key_map_is_identity(map))
        return;
    FOR_EACH_REGISTER (r, bank)
        bank.keys[r] = vec_mapped(bank.keys[r], map, encode);
}

#endif
