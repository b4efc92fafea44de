/* Key types, and the map that lets unsigned code sort them all. */
#ifndef ALGOS_SORT_KEYS_H
#define ALGOS_SORT_KEYS_H

#include "algos/runtime/base.h"

static inline bool key_is_float(pb_type type) {
    return type == PB_F32 || type == PB_F64;
}

/* A bijection onto unsigned keys in the order that is wanted:
 *     encoded = (key ^ reversal ^ (sign | (key < 0 ? magnitude : 0))) - rotation
 * The rotation wraps half of the NaNs round to the top, where the other half are. */
typedef struct {
    uint64_t sign, magnitude, rotation;
    uint64_t largest_number; /* encoded keys above it are NaNs */
    uint64_t reversal;       /* all ones for descending order */
} key_map;

#define SIGN_OF(ones) ((ones) / 2 + 1)
#define FLOAT_MAP(ones, nans, reversal)                                                            \
    { SIGN_OF(ones), ones, nans, (ones)-2 * (nans), reversal }
#define MAPS_OF_WIDTH(ones, mantissa_bits, reversal)                                               \
    {0, 0, 0, ones, reversal}, {SIGN_OF(ones), 0, 0, ones, reversal},                              \
        FLOAT_MAP(ones, ((uint64_t)1 << (mantissa_bits)) - 1, reversal)

static inline const key_map *key_map_for(pb_type type, uint32_t order) {
    static const key_map maps[2][PB_F64 + 1] = {
        {MAPS_OF_WIDTH(UINT32_MAX, 23, 0), MAPS_OF_WIDTH(UINT64_MAX, 52, 0)},
        {MAPS_OF_WIDTH(UINT32_MAX, 23, UINT32_MAX), MAPS_OF_WIDTH(UINT64_MAX, 52, UINT64_MAX)}};
    return &maps[(order & PB_DESCENDING) != 0][type];
}

static inline key_map key_map_of(pb_type type) {
    return *key_map_for(type, 0);
}

static inline bool key_map_is_identity(const key_map *map) {
    return (map->sign | map->reversal) == 0;
}

/* For 32-bit keys, only the low half of either result counts. */
static inline uint64_t key_encoded(const key_map *map, uint64_t key) {
    const uint64_t ordered = key & map->sign ? key ^ map->magnitude >> 1 : key;
    return (ordered ^ map->sign ^ map->reversal) - map->rotation;
}

static inline uint64_t key_decoded(const key_map *map, uint64_t encoded) {
    const uint64_t key = (encoded + map->rotation) ^ map->reversal ^ map->sign;
    return key & map->sign ? key ^ map->magnitude >> 1 : key;
}

/* What a sort is set up for. */
typedef struct {
    pb_type type;
    bool pairs; /* each key has a 32-bit value */
    size_t count;
} sort_problem;

/* A packed pair is two words as wide as the key: the value, then the key. */
static inline size_t packed_bytes(sort_problem problem) {
    return pb_type_bytes(problem.type) * (problem.pairs ? 2 : 1);
}

static inline bool is_vectorised(pb_sort_method method) {
    return method == PB_SORT_RADIX || method == PB_SORT_IN_PLACE || method == PB_SORT_BITONIC;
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
