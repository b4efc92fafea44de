/* The vector code under the CPU sorts: one table for each instruction set and key width. */
#ifndef ALGOS_SORT_TIER_H
#define ALGOS_SORT_TIER_H

#include "algos/runtime/cpu.h"
#include "algos/sort/keys.h"

enum {
    SORT_TINY = 8,          /* up to here, scalar networks beat vector ones */
    SORT_MAX_NETWORK = 256, /* the most keys that any tier sorts in registers */
    SORT_MAX_TALLIED = 32,
    SORT_SHORT_RUN = 16, /* the most items of a run that a lane holds in registers */
    SORT_RUN_GROUP = 64,
    SORT_MAX_LANES = 16,
    SORT_TALLY_MARGIN = 4 * SORT_MAX_LANES,
    SORT_MAX_LANEWISE = 4096,
    BITONIC_MAX_BLOCK = 256,
    BITONIC_MAX_STEPS = 3,
};

typedef struct {
    uint64_t low, high; /* both included */
} key_range;

/* An item's tag is (key - low) >> shift, followed by its position in `index_bits`. */
typedef struct {
    uint64_t low;
    uint32_t shift, index_bits;
} tag_map;

/* A few distinct keys in ascending order, and how often each occurs. */
typedef struct {
    uint32_t distinct;
    uint64_t keys[SORT_MAX_TALLIED];
    uint32_t counts[SORT_MAX_TALLIED];
} key_tally;

/* More than SORT_SHORT_RUN keys, and up to the tier's `lanewise_max`. */
typedef struct {
    void *keys;
    uint32_t count;
} lane_run;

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

/* Those that take no map expect encoded keys. */
typedef struct {
    isa_set needs;
    uint32_t lanes;

    /* ---- For keys or packed pairs ---- */
    /* This and `range` return the range of the encoded keys. */
    key_range (*encode)(void *items, size_t count, bool pairs, const key_map *map);
    void (*decode)(void *items, size_t count, bool pairs, const key_map *map);
    /* This and `ordered_prefix` take encoded keys if `map` is NULL. */
    key_range (*range)(const void *items, size_t count, bool pairs, const key_map *map);
    /* Those that take `ahead` prefetch so many bytes ahead. With 0, the two scans do not. */
    bool (*all_equal)(const void *items, size_t count, bool pairs, size_t ahead);
    /* How many leading items are in order. Unless all are, it may fall a few hundred short. */
    size_t (*ordered_prefix)(const void *items, size_t count, bool pairs, bool descending,
                             size_t ahead, const key_map *map);

    /* ---- For keys or 64-bit pairs. A 32-bit pair passes for a 64-bit key. ---- */
    /* Moves the items with keys up to `pivot` to the front of `to`, which may be `from`, and
     * returns how many they are. There are at least eight vectors of items. */
    size_t (*partition)(const void *from, void *to, size_t count, bool pairs, uint64_t pivot,
                        size_t ahead);
    /* Sorts those of SORT_RUN_GROUP runs that have up to SORT_SHORT_RUN items, and returns a bit
     * for each of the others. It rewrites SORT_SHORT_RUN items after the last run, unchanged. */
    uint64_t (*sort_short_runs)(void *items, const uint64_t *offsets, bool pairs,
                                const key_map *map);

    /* ---- For keys ---- */
    /* Sorts more than SORT_TINY keys and up to `direct_max` in registers, in place or not. The map
     * is applied there too, unless it is NULL. */
    uint32_t direct_max;
    void (*direct)(const void *from, void *to, uint32_t count, const key_map *map);
    /* Fills in the tally's counts, moves all other keys to the front, and returns how many. A
     * single frequent key is left in all the other places, but for SORT_TALLY_MARGIN at either end.
     */
    size_t (*tally)(void *keys, size_t count, key_tally *tally);
    void (*fill)(void *keys, size_t count, uint64_t key);
    /* Sorts `lanes` runs at once, in the time that the longest takes. `buffer` has a vector for
     * each key of that run, rounded up to SORT_SHORT_RUN. Meanwhile it prefetches about as many
     * keys from `ahead`, and returns their end. */
    uint32_t lanewise_max;
    const void *(*sort_lanewise)(const lane_run *runs, key_map map, void *buffer,
                                 const void *ahead);

    bitonic_kernels bitonic[2]; /* for keys, and for keys with values apart */

    /* ---- 32-bit tiers only ---- */
    /* Sorts more than SORT_TINY keys and up to `network_max`, in place or not. It costs least per
     * key at `network_best`. */
    uint32_t network_best, network_max;
    void (*network)(const uint32_t *from, uint32_t *to, uint32_t count);
    /* Sorts more than `network_max` keys and up to twice that, by two networks and a bitonic merge.
     */
    void (*merged_networks)(const uint32_t *from, uint32_t *to, uint32_t count);
    /* The first tag from `first` on that shares its key with the next one. There must be one, and
     * SORT_MAX_LANES tags after it. */
    uint32_t (*next_tie)(const uint32_t *tags, uint32_t first, uint32_t index_bits);

    /* ---- 64-bit tiers only ---- */
    /* Keeps the order of both parts: the items with keys up to `pivot` go to the front, and the
     * others to `upper`, which has room for all. Returns how many the first are. */
    size_t (*partition_stably)(void *items, void *upper, size_t count, bool pairs, uint64_t pivot);
    /* Makes the tags of more than SORT_TINY keys or pairs, and a copy unless that is NULL. */
    void (*tag)(const void *items, void *copy, uint32_t count, bool pairs, tag_map map,
                uint32_t *tags);
    /* To and from 32-bit distances above `low`. `narrow` works in place, and `widen` may read from
     * the second half of `keys`. */
    void (*narrow)(void *keys, size_t count, uint64_t low);
    void (*widen)(const uint32_t *distances, void *keys, size_t count, uint64_t low);
} sort_tier;

/* The `xor` tiers find the larger of two keys as a ^ b ^ minimum. */
extern const sort_tier sort_32_avx512_xor, sort_64_avx512_xor;
extern const sort_tier sort_32_scalar, sort_32_avx2, sort_32_avx512, sort_32_neon;
extern const sort_tier sort_64_scalar, sort_64_avx2, sort_64_avx512, sort_64_neon;

/* The fastest tiers that `isa` allows: for 32-bit keys, and then for 64-bit ones. */
ALWAYS_INLINE const sort_tier *const *sort_tiers(isa_set isa, bool max_by_xor) {
#if defined(__x86_64__)
    static const sort_tier *const avx512[][2] = {{&sort_32_avx512, &sort_64_avx512},
                                                 {&sort_32_avx512_xor, &sort_64_avx512_xor}};
    static const sort_tier *const avx2[] = {&sort_32_avx2, &sort_64_avx2};
    if (isa & ISA_AVX2)
        return isa & ISA_AVX512 ? avx512[max_by_xor] : avx2;
#elif defined(__aarch64__)
    static const sort_tier *const neon[] = {&sort_32_neon, &sort_64_neon};
    if (isa & ISA_NEON)
        return neon;
#endif
    (void)max_by_xor;
    static const sort_tier *const scalar[] = {&sort_32_scalar, &sort_64_scalar};
    return scalar;
}

#endif
