/* The key map of keys.h, without branches, on one word of KEY_BITS. */
#ifndef ALGOS_SORT_WORD_MAP_INL_H
#define ALGOS_SORT_WORD_MAP_INL_H

#include "algos/sort/keys.h"

/* These are macros because they serve vectors of words too. */
#define BITS_IF_NEGATIVE(key, map) ((0 - ((key) >> (KEY_BITS - 1))) & (word)(map)->magnitude >> 1)
#define FLIPPED_BITS(map) ((word)((map)->sign ^ (map)->reversal))

#define ENCODE_WORDS(key, map)                                                                     \
    (((key) ^ FLIPPED_BITS(map) ^ BITS_IF_NEGATIVE(key, map)) - (word)(map)->rotation)

#define UNROTATED(key, map) (((key) + (word)(map)->rotation) ^ FLIPPED_BITS(map))
#define DECODE_WORDS(key, map) (UNROTATED(key, map) ^ BITS_IF_NEGATIVE(UNROTATED(key, map), map))

#endif
