#include "algos/runtime/tuning/crs.h"

crs_tuning default_crs_tuning(const cache_sizes *caches) {
    crs_tuning crs = {0};
    /* Little enough to stay in L2 between passes, and enough to keep the prefetchers running. */
    crs.block_bytes = min_size(caches->l2_bytes / 2, 256 * KIB);
    /* Further covers more latency, but shards that lie whole pages apart share L1's sets, and evict
     * each other's prefetched lines. */
    crs.prefetch_bytes = caches->l1_bytes / 128;
    crs.near_prefetch_bytes = crs.far_prefetch_bytes = crs.prefetch_bytes;
    /* Longer distances fetch only as far as L2, which loses up to a third where that is small (Zen
     * 3) or holds 2 MiB (Emerald Rapids). They suit every stripe where L1 has fewer ways than most
     * have shards (Zen 4), and else only one that outgrows L2 (Zen 5). */
    if (has_large_l2(caches) && caches->l1_bytes <= 32 * KIB)
        crs.near_prefetch_bytes = crs.far_prefetch_bytes = 768;
    else if (has_large_l2(caches) && caches->l2_bytes < 2 * MIB)
        crs.far_prefetch_bytes = KIB;
    /* Most of the coder's traffic is reading, so it gains less by streaming than a copy does, and
     * waits until the job cannot stay in cache. */
    crs.stream_from_bytes = caches->last_bytes;
    crs.bytes_per_thread = 16 * KIB;
    return crs;
}
