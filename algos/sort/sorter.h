/* Sorting on the CPU. Floats sort with -0 before +0 and every NaN last, and keep their bits. */
#ifndef ALGOS_SORT_SORTER_H
#define ALGOS_SORT_SORTER_H

#include "algos/sort/tier.h"

typedef struct item_methods item_methods;

/* Scratch memory and the code to use. A copy with narrower scratch serves as one thread's share. */
typedef struct sorter {
    sort_problem problem;
    key_map map;
    uint32_t threads;
    const sort_tier *tier;   /* of the keys' width */
    const sort_tier *narrow; /* of 32 bits, for its networks */
    const item_methods *methods;
    void *scratch; /* room for problem.count items */
    void *slots;   /* slot_items for each of sorter_threads(problem.count) */
    size_t slot_items;
    size_t stream_from; /* items from which a scatter writes around the caches */
    uint32_t *counts;   /* SORT_BUCKETS for each of those threads, if there are several */
} sorter;

enum {
    SORT_BUCKETS = 4096,
    /* Waking a thread and moving data to its cache costs about as much as sorting this many. */
    SORT_ITEMS_PER_THREAD = 8192,
};
/* The most bytes that go through slots. More would save a pass, but miss the caches in this one. */
#define SORT_SLOT_BYTES (1280 * KIB)
/* Two lines halve the flushes, each of which is a mispredicted branch. */
#define SORT_STAGE_BYTES (2 * CACHE_LINE)

/* An item is a key or a packed pair. All of these take encoded keys. */
struct item_methods {
    /* These three leave the keys decoded. */
    void (*radix)(const sorter *sorter, void *items, size_t count);
    void (*radix_lsd)(const sorter *sorter, void *items, size_t count);
    void (*classic)(const sorter *sorter, sort_method method, void *items, size_t count,
                    bool parallel_form);

    /* Sorts up to `narrow->network_max` items. */
    void (*sort_short)(const sorter *sorter, void *items, size_t count);
    /* Sorts a run of `length` items, up to SORT_TINY, at offsets[m] for each of the `members`. */
    void (*sort_tiny_runs)(void *items, const uint64_t *offsets, const uint16_t *members,
                           size_t count, uint32_t length);
    /* Writes positions `wanted` of the merger of from[runs.begin, middle) and from[middle,
     * runs.end) to the same positions of `to`. */
    void (*merge)(const void *from, void *to, span runs, size_t middle, span wanted);
};

extern const item_methods sort_keys_32, sort_keys_64, sort_pairs_32, sort_pairs_64;

/* The memory that sorter_init() needs. */
size_t sorter_bytes(sort_method method, sort_problem problem, uint32_t threads);

/* The instruction sets, of those allowed, that a sorter would use. */
isa_set sorter_isa(isa_set allowed);

/* For up to `problem.count` items, at most SORT_MAX_COUNT. `memory` starts on a cache line. */
void sorter_init(sorter *sorter, sort_method method, sort_problem problem, isa_set isa,
                 uint32_t threads, uint8_t *memory);

/* Sorts in place. Pairs are packed, but for SORT_BITONIC, which takes `values` apart from the keys.
 * `parallel_form` matters only to the classic five. */
void sorter_run(const sorter *sorter, sort_method method, void *items, uint32_t *values,
                size_t count, bool parallel_form);

/* Sorts any number of keys in place, with their values unless those are NULL. */
void bitonic_sort(const sorter *sorter, void *keys, uint32_t *values, size_t count);

/* The one-thread sorter with which `thread` sorts items that start at index `first`. */
sorter sorter_share(const sorter *whole, uint32_t thread, size_t first);

/* These spread over the sorter's threads, and do nothing to unsigned keys. */
void sorter_encode(const sorter *sorter, void *items, size_t count);
void sorter_decode(const sorter *sorter, void *items, size_t count);

key_range sorter_survey(const sorter *sorter, const void *items, size_t count);
void sorter_copy(const sorter *sorter, void *to, const void *from, size_t count);

/* Turns each part's counts, SORT_BUCKETS apart, into the places where that part starts writing each
 * bucket, and gives the buckets' ends. */
void counts_to_cursors(uint32_t *counts, uint32_t buckets, uint32_t parts, uint32_t *ends);

/* How many threads a pass over `count` items can keep busy. */
static inline uint32_t sorter_threads(const sorter *sorter, size_t count) {
    return threads_for(count, SORT_ITEMS_PER_THREAD, sorter->threads);
}

static inline void *item_at(const sorter *sorter, const void *items, size_t index) {
    return (uint8_t *)items + index * packed_bytes(sorter->problem);
}

#endif
