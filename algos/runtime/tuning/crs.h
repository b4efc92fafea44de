/* The erasure coder's settings. */
#ifndef ALGOS_RUNTIME_TUNING_CRS_H
#define ALGOS_RUNTIME_TUNING_CRS_H

#include "algos/runtime/caches.h"

/* How the coder times its ways of prefetching against each other (algos/crs/race.h). Amounts are
 * positions in a shard, which in the byte-wise layout are bytes. */
typedef struct {
    size_t heat;                      /* what one way does before the next has its turn */
    size_t first_rest, first_rest_ns; /* a rest between trials is at least as long as both */
    size_t rest_doublings;            /* how many later rests are twice as long as the one before */
    size_t margin_percent;            /* by which a way must beat the last winner */
} race_tuning;

typedef struct {
    /* With several passes, the coder finishes this much source data before it starts on more. */
    size_t block_bytes;
    /* How far ahead in each shard the three ways of prefetching look. */
    size_t l1_prefetch_bytes, l2_prefetch_bytes, run_prefetch_bytes;
    size_t start_bytes; /* of each shard, which are prefetched when a call begins */
    race_tuning race;
    size_t align_from_bytes;  /* a longer shard repays a separate step up to a cache line */
    size_t stream_from_bytes; /* in all of a stripe's shards */
    size_t work_per_thread;   /* bytes loaded or multiplied, to repay waking a thread */
    /* How far ahead the OpenCL kernels prefetch on a CPU: in each shard, and in each packet. */
    size_t ocl_prefetch_bytes, ocl_packet_prefetch_bytes;
} crs_tuning;

crs_tuning default_crs_tuning(const cache_sizes *caches);

#endif
