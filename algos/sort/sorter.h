/* What every CPU sort works with: its code, its memory and its threads. */
#ifndef ALGOS_SORT_SORTER_H
#define ALGOS_SORT_SORTER_H

#include "algos/runtime/tuning.h"
#include "algos/sort/tier.h"

typedef struct item_methods item_methods;

/* `values` is NULL unless the pairs are apart. */
typedef struct {
    void *keys;
    uint32_t *values;
} sort_arrays;

/* Scratch memory and the code to use. A copy with narrower scratch serves as one thread's share. */
typedef struct sorter {
    sort_problem problem;
    key_map map;
    pb_sort_method method;
    bool stable;        /* asked for, and not a given as it is for integer keys alone */
    bool parallel_form; /* of a classic sort */
    uint32_t threads;   /* in every parallel region, so that OpenMP never has to start new ones */
    size_t items_per_thread;
    const tuning *tuning;
    const sort_tier *tier;          /* of the keys' width */
    const sort_tier *narrow, *wide; /* of 32 bits and of 64 */
    const item_methods *methods;
    void *scratch;   /* room for problem.count items, or NULL */
    uint8_t *buffer; /* `buffer_bytes` for each of sorter_threads(problem.count) */
    size_t buffer_bytes;
    uint32_t *counts; /* SORT_BUCKETS for each of those threads, if there are several */
    /* Where sorter_place() puts those, in bytes. The counts come first. */
    struct {
        size_t bytes, scratch_at, buffers_at, buffer_bytes;
    } memory;
} sorter;

enum {
    SORT_BUCKETS = 2048,
    SORT_MAX_TAGGED = 4096, /* the most items whose tags go on the stack */
};
/* Two lines halve the flushes, each of which is a mispredicted branch. */
#define SORT_STAGE_BYTES (2 * CACHE_LINE)

typedef void segment_sort(const sorter *sorter, void *items, const uint64_t *offsets,
                          size_t segments);

/* An item is a key or a packed pair. */
struct item_methods {
    /* These take keys as they are. The first is for up to SORT_TINY items. */
    void (*tiny)(void *items, size_t count, const key_map *map);
    /* It needs no scratch, but is faster with some. A stable sort of pairs needs it, and its NaNs
     * set aside. */
    void (*hybrid)(const sorter *sorter, void *items, size_t count);
    /* Moves the NaNs to the end in their order, and returns how many keys are numbers. Pairs keep
     * their order too, and need the scratch. */
    size_t (*set_nans_aside)(const sorter *sorter, void *items, size_t count);
    /* For pairs with no NaNs, more than SORT_TINY and up to SORT_MAX_TAGGED in all, on one thread.
     * `sort_tags` sorts unsigned keys in the same segments. */
    void (*stable_segments)(const sorter *sorter, void *items, const uint64_t *offsets,
                            size_t segments, segment_sort *sort_tags);

    /* These two take encoded keys, and leave them decoded. */
    void (*radix_lsd)(const sorter *sorter, void *items, size_t count);
    void (*classic)(const sorter *sorter, void *items, size_t count);

    /* The rest take and leave encoded keys. This is the hybrid sort on one thread, for keys up to
     * `high`, which may be known to be `even`ly spread. `from` is `to`, or else it is spoilt. */
    void (*sort_bounded)(const sorter *sorter, void *from, void *to, size_t count, uint64_t high,
                         bool even);
    /* Sorts up to `narrow->network_max` items. */
    void (*sort_short)(const sorter *sorter, void *items, size_t count);
    /* Writes positions `wanted` of the merger of from[runs.begin, middle) and from[middle,
     * runs.end) to the same positions of `to`. */
    void (*merge)(const void *from, void *to, span runs, size_t middle, span wanted);
};

extern const item_methods sort_keys_32, sort_keys_64, sort_pairs_32, sort_pairs_64;

/* `memory` has the planned sorter's bytes, and starts on a cache line. */
ALWAYS_INLINE void sorter_place(sorter *sorter, uint8_t *memory) {
    sorter->threads = usable_threads(sorter->threads);
    if (sorter->memory.bytes == 0)
        return;
    sorter->counts = (uint32_t *)memory;
    sorter->scratch =
        sorter->memory.scratch_at == SIZE_MAX ? NULL : memory + sorter->memory.scratch_at;
    sorter->buffer = memory + sorter->memory.buffers_at;
    sorter->buffer_bytes = sorter->memory.buffer_bytes;
}

/* The sorter's map, or NULL if that changes nothing. */
ALWAYS_INLINE const key_map *sorter_map(const sorter *sorter) {
    return key_map_is_identity(&sorter->map) ? NULL : &sorter->map;
}

/* The one-thread sorter with which `thread` sorts items that start at index `first`. */
sorter sorter_share(const sorter *whole, uint32_t thread, size_t first);

/* The same sorter for `count` items, with its buffers in `idle` memory if that is larger. */
sorter sorter_borrowing(const sorter *own, size_t count, void *idle, size_t idle_bytes);

/* The same sorter on one thread, for encoded keys alone of that unsigned type. */
sorter sorter_of_words(const sorter *typed, pb_type type);

/* The same sorter, when only one of its threads is to sort `count` items. */
sorter sorter_alone(const sorter *whole, size_t count);

/* The same sorter, for keys that are encoded and are to stay so. */
sorter sorter_of_encoded(const sorter *typed);

/* The stable radix sort of keys as they are, on as many threads as they repay. */
void sorter_run_lsd(const sorter *whole, void *items, size_t count);

/* These spread over the sorter's threads. */
void sorter_encode(const sorter *sorter, void *items, size_t count);
void sorter_decode(const sorter *sorter, void *items, size_t count);
key_range sorter_range(const sorter *sorter, const void *items, size_t count); /* once encoded */
bool sorter_has_nans(const sorter *sorter, const void *items, size_t count);
void sorter_copy(const sorter *sorter, void *to, const void *from, size_t count);

/* Turns each part's counts, SORT_BUCKETS apart, into the places where that part starts writing each
 * bucket, and gives the buckets' ends. */
void counts_to_cursors(uint32_t *counts, uint32_t buckets, uint32_t parts, uint32_t *ends);

/* How many threads a pass over `count` items can keep busy. */
static inline uint32_t sorter_threads(const sorter *sorter, size_t count) {
    return threads_for(count, sorter->items_per_thread, sorter->threads);
}

#define FOR_EACH_SHARE(sorter, parts, ...)                                                         \
    FOR_EACH_PART_AMONG((sorter)->threads, parts, __VA_ARGS__)

static inline void *item_at(const sorter *sorter, const void *items, size_t index) {
    return (uint8_t *)items + index * packed_bytes(sorter->problem);
}

#endif
