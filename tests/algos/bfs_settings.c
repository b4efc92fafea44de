#include "tests/algos/bfs_settings.h"

#include "algos/runtime/tuning.h"

void vary_bfs_settings(uint64_t seed) {
    tuning *machine = (tuning *)machine_tuning();
    bfs_tuning *bfs = &machine->bfs;
    *bfs = default_bfs_tuning(&machine->caches);
    size_t *const settings[] = {&bfs->plain_below_vertices,
                                &bfs->wide_from,
                                &bfs->prefetch_from,
                                &bfs->regular_prefetch_from,
                                &bfs->cached_vertices,
                                &bfs->probe_every,
                                &bfs->misprediction_cost,
                                &bfs->batching_cost,
                                &bfs->most_repeats,
                                &bfs->parallel_edges,
                                &bfs->parallel_vertices,
                                &bfs->vertices_per_thread,
                                &bfs->long_run,
                                &bfs->bottom_up_least_edges,
                                &bfs->scan_cost,
                                &bfs->gather_from};
    for (size_t i = 0; i < COUNT_OF(settings); i++, seed >>= 2) {
        if (seed & 1)
            *settings[i] = max_size(*settings[i] >> (seed & 2 ? 16 : 5), 2);
    }
}
