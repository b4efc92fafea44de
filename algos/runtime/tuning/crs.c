#include "algos/runtime/tuning/setting.h"

crs_tuning default_crs_tuning(const cache_sizes *caches) {
    crs_tuning crs = {0};
    /* Little enough to stay in L2 between passes, and enough to keep the prefetchers running. */
    crs.block_bytes = min_size(caches->l2_bytes / 2, 256 * KIB);
    /* A longer distance covers more latency, but shards that lie whole pages apart share L1's sets,
     * and evict each other's prefetched lines. So longer distances fetch only into L2. For stripes
     * in memory, the first is best on Zen 3 and Emerald Rapids, the second on Zen 4, and the third
     * on Zen 5. */
    crs.l1_prefetch_bytes = caches->l1_bytes / 128;
    crs.l2_prefetch_bytes = 768;
    crs.run_prefetch_bytes = KIB;
    /* More would only queue up behind these. */
    crs.start_bytes = 256;
    /* A heat is long beside the prefetch distances and the clock's resolution. Longer rests would
     * make trials cheaper still, but notice later when the stripes leave the cache. */
    crs.race = (race_tuning){.heat = 32 * KIB,
                             .first_rest = 512 * KIB,
                             .first_rest_ns = 60000,
                             .rest_doublings = 5,
                             .margin_percent = 3};
    crs.align_from_bytes = 4 * KIB;
    /* Most of the coder's traffic is reading, so it gains less by streaming than a copy does, and
     * waits until the job cannot stay in cache. */
    crs.stream_from_bytes = caches->last_bytes;
    crs.work_per_thread = 256 * KIB; /* two to three microseconds with AVX2 */
    /* Enough to cover the memory's latency, while all sources' lines stay in L1. */
    crs.ocl_prefetch_bytes = 512;
    crs.ocl_packet_prefetch_bytes = 128;
    return crs;
}

const setting crs_settings[] = {
    {0},
};
