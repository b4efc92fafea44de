/* Write-combining for a scatter: each bucket's items gather in a short buffer, and leave as whole,
 * aligned cache lines. That spares the TLB, and the reading of lines that are only overwritten. */
#ifndef ALGOS_SORT_ITEMS_STAGE_INL_H
#define ALGOS_SORT_ITEMS_STAGE_INL_H

#include "algos/sort/items/item-inl.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { STAGE_ITEMS = SORT_STAGE_BYTES / sizeof(item) };

/* Positions count from the aligned address at or before the target. */
typedef struct {
    item *to, *buffers;
    uint32_t *cursors;
    uint32_t starts[SORT_BUCKETS];
    size_t buckets;
    bool stream;
} stage;

static inline bool can_stage(const sorter *sorter, size_t buckets) {
    return sorter->buffer_bytes >= buckets * SORT_STAGE_BYTES;
}

/* Whether a scatter is better off writing around the caches. */
static inline bool outgrows_cache(const sorter *sorter, size_t count) {
    return count * sizeof(item) > sorter->tuning->sort.stream_from_bytes;
}

static void stage_begin(stage *stage, const sorter *sorter, uint32_t part, item *to,
                        uint32_t *cursors, size_t buckets, bool stream) {
    const uint32_t skew = (uintptr_t)to / sizeof(item) % STAGE_ITEMS;
    stage->to = to - skew;
    stage->buffers = (item *)(sorter->buffer + part * sorter->buffer_bytes);
    stage->cursors = cursors;
    stage->buckets = buckets;
    stage->stream = stream;
    for (size_t bucket = 0; bucket < buckets; bucket++)
        stage->starts[bucket] = cursors[bucket] += skew;
}

/* Writes what the bucket owns of the buffer that starts at position `first`. */
static void stage_write(const stage *stage, size_t bucket, size_t first) {
    const size_t begin = max_size(first, stage->starts[bucket]);
    memcpy(stage->to + begin, stage->buffers + bucket * STAGE_ITEMS + (begin - first),
           (stage->cursors[bucket] - begin) * sizeof(item));
}

ALWAYS_INLINE void stage_flush(const stage *stage, size_t bucket, size_t first) {
#ifdef __SSE2__
    if (stage->stream && first >= stage->starts[bucket]) {
        __m128i *to = (__m128i *)(stage->to + first);
        const __m128i *from = (const __m128i *)(stage->buffers + bucket * STAGE_ITEMS);
        UNROLL
        for (size_t i = 0; i < SORT_STAGE_BYTES / sizeof *to; i++)
            _mm_stream_si128(to + i, _mm_loadu_si128(from + i));
        return;
    }
#endif
    stage_write(stage, bucket, first);
}

/* `buffers` and `cursors` are the stage's own, as locals that can stay in registers. */
ALWAYS_INLINE void stage_add(const stage *stage, item *buffers, uint32_t *cursors, size_t bucket,
                             item next) {
    const size_t place = cursors[bucket]++;
    buffers[bucket * STAGE_ITEMS + place % STAGE_ITEMS] = next;
    if (__builtin_expect(place % STAGE_ITEMS == STAGE_ITEMS - 1, 0))
        stage_flush(stage, bucket, place + 1 - STAGE_ITEMS);
}

static void stage_end(const stage *stage) {
    for (size_t bucket = 0; bucket < stage->buckets; bucket++)
        stage_write(stage, bucket, (size_t)stage->cursors[bucket] / STAGE_ITEMS * STAGE_ITEMS);
#ifdef __SSE2__
    _mm_sfence();
#endif
}

#endif
