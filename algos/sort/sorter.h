/* Sorting on the CPU. Floats sort with -0 before +0 and every NaN last, and keep their bits. */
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
    uint32_t threads; /* in every parallel region, so that OpenMP never has to start new ones */
    const tuning *tuning;
    const sort_tier *tier;          /* of the keys' width */
    const sort_tier *narrow, *wide; /* of 32 bits and of 64 */
    const item_methods *methods;
    void *scratch;   /* room for problem.count items, or NULL */
    uint8_t *buffer; /* `buffer_bytes` for each of sorter_threads(problem.count) */
    size_t buffer_bytes;
    uint32_t *counts; /* SORT_BUCKETS for each of those threads, if there are several */
} sorter;

enum { SORT_BUCKETS = 2048 };
/* Two lines halve the flushes, each of which is a mispredicted branch. */
#define SORT_STAGE_BYTES (2 * CACHE_LINE)

/* An item is a key or a packed pair. */
struct item_methods {
    /* Takes keys as they are. It needs no scratch, but is faster with some. */
    void (*hybrid)(const sorter *sorter, void *items, size_t count);
    /* These two take encoded keys, and leave them decoded. */
    void (*radix_lsd)(const sorter *sorter, void *items, size_t count);
    void (*classic)(const sorter *sorter, sort_method method, void *items, size_t count,
                    bool parallel_form);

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

typedef struct {
    sort_method method;
    sort_problem problem; /* with the most items, up to SORT_MAX_COUNT */
    isa_set isa;
    uint32_t threads;
    const tuning *tuning;
    size_t allowance; /* the bytes to stay within, unless the method cannot work with so few */
} sorter_spec;

/* What is left of a sort's memory limit, 2.25 times its input, once `spent` has gone elsewhere. */
size_t sort_allowance(size_t input_bytes, size_t spent);

/* The memory that sorter_init() needs, which starts on a cache line. */
size_t sorter_bytes(sorter_spec spec);
void sorter_init(sorter *sorter, sorter_spec spec, uint8_t *memory);

/* In bytes. The buffers follow the scratch unless they are `overlaid` on it. */
typedef struct {
    size_t scratch, buffer_each, threads, counts;
    bool overlaid;
} memory_layout;

/* sorter_init() in two steps, so that a plan need not repeat the first in every short sort. */
typedef struct {
    sorter bare;
    memory_layout layout;
} sorter_template;

sorter_template sorter_template_of(sorter_spec spec);
static inline size_t memory_layout_bytes(memory_layout layout) {
    const size_t buffers = layout.buffer_each * layout.threads;
    return layout.counts +
           (layout.overlaid ? max_size(layout.scratch, buffers) : layout.scratch + buffers);
}

ALWAYS_INLINE void sorter_place(sorter *sorter, const sorter_template *planned, uint8_t *memory) {
    const memory_layout layout = planned->layout;
    *sorter = planned->bare;
    sorter->threads = usable_threads(sorter->threads);
    if (memory_layout_bytes(layout) == 0)
        return;
    sorter->counts = (uint32_t *)memory;
    sorter->scratch = layout.scratch ? memory + layout.counts : NULL;
    sorter->buffer = memory + layout.counts + (layout.overlaid ? 0 : layout.scratch);
    sorter->buffer_bytes = layout.buffer_each;
}

/* The instruction sets, of those allowed, that a sorter would use. */
isa_set sorter_isa(isa_set allowed);

/* Sorts any number of keys in place, with their values unless those are NULL. */
void bitonic_sort(const sorter *sorter, void *keys, uint32_t *values, size_t count);

/* The one-thread sorter with which `thread` sorts items that start at index `first`. */
sorter sorter_share(const sorter *whole, uint32_t thread, size_t first);

/* The same sorter for `count` items, with its buffers in `idle` memory if that is larger. */
sorter sorter_borrowing(const sorter *own, size_t count, void *idle, size_t idle_bytes);

/* The same sorter, for keys that are encoded and are to stay so. */
sorter sorter_of_encoded(const sorter *typed);

/* These spread over the sorter's threads, and do nothing to unsigned keys. */
void sorter_encode(const sorter *sorter, void *items, size_t count);
void sorter_decode(const sorter *sorter, void *items, size_t count);

/* Sorts in place. Pairs are packed, but for SORT_BITONIC, which takes `values` apart from the keys.
 * `parallel_form` matters only to the classic five. */
ALWAYS_INLINE void sorter_run(const sorter *sorter, sort_method method, void *items,
                              uint32_t *values, size_t count, bool parallel_form) {
    if (method == SORT_RADIX || method == SORT_IN_PLACE) {
        sorter->methods->hybrid(sorter, items, count);
    } else if (method == SORT_BITONIC) {
        bitonic_sort(sorter, items, values, count);
    } else {
        sorter_encode(sorter, items, count);
        if (method == SORT_RADIX_LSD)
            sorter->methods->radix_lsd(sorter, items, count);
        else
            sorter->methods->classic(sorter, method, items, count, parallel_form);
    }
}

key_range sorter_range(const sorter *sorter, const void *items, size_t count);
void sorter_copy(const sorter *sorter, void *to, const void *from, size_t count);

/* Turns each part's counts, SORT_BUCKETS apart, into the places where that part starts writing each
 * bucket, and gives the buckets' ends. */
void counts_to_cursors(uint32_t *counts, uint32_t buckets, uint32_t parts, uint32_t *ends);

/* How many threads a pass over `count` items can keep busy. */
static inline uint32_t sorter_threads(const sorter *sorter, size_t count) {
    return threads_for(count, sorter->tuning->sort.items_per_thread, sorter->threads);
}

#define FOR_EACH_SHARE(sorter, parts, ...)                                                         \
    FOR_EACH_PART_AMONG((sorter)->threads, parts, __VA_ARGS__)

static inline void *item_at(const sorter *sorter, const void *items, size_t index) {
    return (uint8_t *)items + index * packed_bytes(sorter->problem);
}

#endif
