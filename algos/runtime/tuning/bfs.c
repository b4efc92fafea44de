#include "algos/runtime/tuning/setting.h"

bfs_tuning default_bfs_tuning(const cache_sizes *caches) {
    return (bfs_tuning){
        .plain_below_vertices = 200,
        .reuse_below_bytes = 31 * MIB, /* from 32 MiB on, glibc maps fresh pages for every call */
        .wide_from = 32,
        .prefetch_from = caches->l2_bytes / 8,
        .regular_prefetch_from = caches->l2_bytes * 4,
        .cached_vertices = caches->l2_bytes / 8,
        .probe_every = 2048,
        .misprediction_cost = 22,
        .batching_cost = 4,
        .most_repeats = 3,
        .early_share = 256,
        .parallel_edges = 32768,
        .full_team = 8,
        .team_start_vertices = 1 << 18,
        .parallel_vertices = 384,
        .vertices_per_thread = 64,
        .long_run = 8,
        .bottom_up_edge_share = 15,
        .bottom_up_vertex_share = 18,
        .bottom_up_least_edges = 2048,
        .vertex_cost = 8,
        .cached_vertex_cost = 3,
        .regular_vertex_cost = 1,
        .ordered_vertex_cost = 1,
        .scan_cost = 4,
        .words_per_frontier_vertex = 16,
        .gather_from = 24,
    };
}

const setting bfs_settings[] = {
    {0},
};
