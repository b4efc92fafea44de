/* Splits a peer coder's single-threaded calls over OpenMP threads. */
#ifndef CLI_PLUGINS_PEERS_SHARE_H
#define CLI_PLUGINS_PEERS_SHARE_H

#include "pbench.h"

typedef void (*stripe_worker)(const pbench_job *job, uint8_t *const *shards, size_t begin,
                              size_t end);

/* Threads take whole stripes if there are enough, and otherwise a share of each, cut at `grain`. */
static inline void share_stripes(const pbench_job *job, size_t grain, stripe_worker work) {
    const pbench_crs *crs = job->crs;
    if (job->threads == 1) {
        for (size_t stripe = 0; stripe < crs->stripes; stripe++)
            work(job, crs->shards + stripe * crs->stripe_shards, 0, crs->shard_size);
        return;
    }
    const size_t parts = crs->stripes >= job->threads ? 1 : job->threads;
    const size_t grains = crs->shard_size / grain;
#pragma omp parallel for collapse(2) schedule(static) num_threads(job->threads)
    for (size_t part = 0; part < parts; part++) {
        for (size_t stripe = 0; stripe < crs->stripes; stripe++)
            work(job, crs->shards + stripe * crs->stripe_shards, grains * part / parts * grain,
                 part + 1 == parts ? crs->shard_size : grains * (part + 1) / parts * grain);
    }
}

#endif
