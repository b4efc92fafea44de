/* The erasure coder's settings. */
#ifndef ALGOS_RUNTIME_TUNING_CRS_H
#define ALGOS_RUNTIME_TUNING_CRS_H

#include "algos/runtime/caches.h"

typedef struct {
    /* With several passes, the coder finishes this much source data before it starts on more. */
    size_t block_bytes;
    size_t prefetch_bytes; /* ahead in each shard, as far as L1 has room for */
    /* The same for byte-wise coding, in a stripe that fits L2 and in one that does not. */
    size_t near_prefetch_bytes, far_prefetch_bytes;
    size_t stream_from_bytes;
    size_t bytes_per_thread; /* of source data, to repay waking a thread */
} crs_tuning;

crs_tuning default_crs_tuning(const cache_sizes *caches);

#endif
