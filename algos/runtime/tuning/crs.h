/* The erasure coder's settings. host_crs.c says what each one means. */
#ifndef ALGOS_RUNTIME_TUNING_CRS_H
#define ALGOS_RUNTIME_TUNING_CRS_H

#include "algos/runtime/caches.h"

/* The values of the two settings that choose a way of prefetching. */
typedef enum {
    PREFETCH_BY_TRIALS,
    PREFETCH_NOTHING,
    PREFETCH_STARTS,
    PREFETCH_INTO_L1, /* the last that packets have */
    PREFETCH_INTO_L2,
    PREFETCH_RUNS,
} prefetch_way;

/* For algos/crs/race.h. */
typedef struct {
    size_t heat_bytes, rest_doublings, margin_percent;
} race_tuning;

typedef struct {
    size_t prefetch_way, l1_prefetch_bytes, l2_prefetch_bytes, run_prefetch_bytes;
    size_t packet_prefetch_way, packet_prefetch_bytes;
    size_t start_bytes;
    size_t stores, packet_stores, stream_from_bytes;
    size_t block_bytes;
    race_tuning trials;
    size_t work_per_thread;
} crs_tuning;

/* Shards that lie whole pages apart share L1's sets, and evict each other's prefetched lines. So a
 * longer distance than this fetches only into L2. */
static inline size_t l1_prefetch_reach(const cache_sizes *caches) {
    return caches->l1_bytes / 128;
}

#endif
