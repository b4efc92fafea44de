/* Key types, and the map that lets unsigned code sort them all. */
#ifndef ALGOS_SORT_KEYS_H
#define ALGOS_SORT_KEYS_H

#include "algos/runtime/base.h"

/* In the order of pb_type. */
typedef enum { KEY_U32, KEY_I32, KEY_F32, KEY_U64, KEY_I64, KEY_F64 } key_type;

/* Positions are 32 bits wide, with room to round a count up to any tile. */
#define SORT_MAX_COUNT PB_SORT_MAX_COUNT

static inline size_t key_bytes(key_type type) {
    return pb_type_bytes((pb_type)type);
}

static inline bool key_is_float(key_type type) {
    return type == KEY_F32 || type == KEY_F64;
}

static inline bool key_is_unsigned(key_type type) {
    return type == KEY_U32 || type == KEY_U64;
}

/* A bijection onto unsigned keys in the same order:
 *     encoded = (key ^ (sign | (key < 0 ? magnitude : 0))) - rotation
 * The rotation wraps the negative NaNs round to the top, where the positive ones are. */
typedef struct {
    uint64_t sign, magnitude, rotation;
    uint64_t largest_number; /* encoded keys above it are NaNs */
} key_map;

static inline key_map key_map_of(key_type type) {
    const uint64_t ones = key_bytes(type) == 8 ? UINT64_MAX : UINT32_MAX;
    const uint64_t nans = type == KEY_F32   ? ((uint64_t)1 << 23) - 1
                          : type == KEY_F64 ? ((uint64_t)1 << 52) - 1
                                            : 0;
    return (key_map){key_is_unsigned(type) ? 0 : ones / 2 + 1, nans ? ones : 0, nans,
                     ones - 2 * nans};
}

static inline uint64_t key_encoded(const key_map *map, uint64_t key) {
    return (key ^ (key & map->sign ? map->sign | map->magnitude : map->sign)) - map->rotation;
}

/* For 32-bit keys, only the low half of either result counts. */
static inline uint64_t key_decoded(const key_map *map, uint64_t encoded) {
    const uint64_t key = encoded + map->rotation;
    return key ^ (key & map->sign ? map->sign : map->sign | map->magnitude);
}

/* What a sort is set up for. */
typedef struct {
    key_type type;
    bool pairs; /* each key has a 32-bit value */
    size_t count;
} sort_problem;

/* A packed pair is two words as wide as the key: the value, then the key. */
static inline size_t packed_bytes(sort_problem problem) {
    return key_bytes(problem.type) * (problem.pairs ? 2 : 1);
}

/* In the order of pb_sort_method. */
typedef enum {
    SORT_RADIX,
    SORT_RADIX_LSD,
    SORT_BITONIC,
    SORT_BUBBLE,
    SORT_INSERTION,
    SORT_SELECTION,
    SORT_SHELL,
    SORT_QUICK,
    SORT_IN_PLACE,
    SORT_METHOD_COUNT
} sort_method;

static inline bool is_vectorised(sort_method method) {
    return method == SORT_RADIX || method == SORT_IN_PLACE || method == SORT_BITONIC;
}

/* Shell sort's gap number `index`, from the smallest: Ciura's, then growing by 2.25. */
static inline size_t shell_gap(uint32_t index) {
    static const size_t measured[] = {1, 4, 10, 23, 57, 132, 301, 701, 1750};
    size_t gap = measured[min_size(index, COUNT_OF(measured) - 1)];
    for (; index >= COUNT_OF(measured); index--)
        gap = gap * 9 / 4;
    return gap;
}

static inline uint32_t shell_gap_count(size_t count) {
    uint32_t gaps = 0;
    while (shell_gap(gaps) < count)
        gaps++;
    return gaps;
}

#endif
