/* The vector code under the CPU sorts: one table for each instruction set and key width. */
#ifndef ALGOS_SORT_TIER_H
#define ALGOS_SORT_TIER_H

#include "algos/runtime/cpu.h"
#include "algos/sort/keys.h"

enum {
    SORT_TINY = 8,          /* up to here, scalar networks beat vector ones */
    SORT_MAX_NETWORK = 256, /* the most keys that any tier sorts in registers */
    SORT_TAG_INDEX_BITS = 8,
    SORT_MAX_ROW = 16,
    SORT_MAX_LANES = 16,
    SORT_MAX_ABREAST = 4096,
    BITONIC_MAX_BLOCK = 256,
    BITONIC_MAX_STEPS = 3,
};

typedef struct {
    uint64_t low, high; /* both included */
} key_range;

/* More than SORT_TINY keys, and up to the tier's `abreast_max`. */
typedef struct {
    uint32_t *keys;
    uint32_t count;
} short_run;

/* A bitonic sort's unit of work. `values` is NULL for keys alone. */
typedef struct {
    void *keys;
    uint32_t *values;
} bitonic_block;

typedef struct {
    size_t block;   /* keys per block */
    uint32_t steps; /* how many `exchange` can fuse */
    void (*sort)(bitonic_block block);
    void (*merge)(bitonic_block block); /* sorts a block that is bitonic */
    /* `steps` stages across 2^steps blocks. With `flip`, the first compares mirror images. */
    void (*exchange)(const bitonic_block *blocks, uint32_t steps, bool flip);
} bitonic_kernels;

typedef struct {
    isa_set needs;

    /* Loops over keys, or over packed pairs. All but `encode` expect encoded keys. */
    void (*encode)(void *items, size_t count, bool pairs, const key_map *map);
    void (*decode)(void *items, size_t count, bool pairs, const key_map *map);
    key_range (*survey)(const void *items, size_t count, bool pairs);
    bool (*is_monotonic)(const void *items, size_t count, bool pairs, bool descending);
    /* tags[i] = (key - low) >> shift, followed by i in SORT_TAG_INDEX_BITS. */
    void (*tag)(const void *items, uint32_t count, bool pairs, uint64_t low, uint32_t shift,
                uint32_t *tags);

    /* Loops over keys. */
    uint32_t (*count_equal)(const void *keys, uint32_t count, uint64_t key);
    void (*fill)(void *keys, size_t count, uint64_t key);

    bitonic_kernels bitonic[2]; /* for keys, and for keys with values apart */

    /* 32-bit tiers only. `network` sorts more than SORT_TINY keys and up to `network_max`, in place
     * or not. It costs least per key at `network_best`. */
    uint32_t network_best, network_max;
    void (*network)(const uint32_t *from, uint32_t *to, uint32_t count);
    /* For more than `network_max` keys, and up to twice that. */
    void (*double_network)(const uint32_t *from, uint32_t *to, uint32_t count);
    /* Sorts `lanes` runs at once, in the time that the longest takes. Meanwhile it prefetches about
     * as many keys from `ahead`, and returns their end. */
    uint32_t lanes, abreast_max;
    const uint32_t *(*sort_abreast)(const short_run *runs, const uint32_t *ahead);
    /* Whether neighbouring tags may share a key. It reads at least 17. */
    bool (*tags_tie)(const uint32_t *tags, uint32_t count);
    /* Sorts leading rows of 2, 4, 8 or 16 keys, a vector's worth at a time. Returns how many. */
    size_t (*sort_rows)(uint32_t *keys, size_t rows, uint32_t length);
} sort_tier;

extern const sort_tier sort_32_scalar, sort_32_avx2, sort_32_avx512, sort_32_neon;
extern const sort_tier sort_64_scalar, sort_64_avx2, sort_64_avx512, sort_64_neon;

#endif
