/* The search's settings. host_bfs.c says what each one means. */
#ifndef ALGOS_RUNTIME_TUNING_BFS_H
#define ALGOS_RUNTIME_TUNING_BFS_H

#include "algos/runtime/base.h"

typedef struct {
    size_t plain_below_vertices;

    size_t wide_from;
    size_t prefetch_from, regular_prefetch_from, cached_vertices;
    size_t top_down_look_ahead, bottom_up_look_ahead;
    size_t probe_every, misprediction_cost, batching_cost, most_repeats;
    size_t early_share;

    size_t parallel_edges, full_team, team_start_vertices;
    size_t parallel_vertices, vertices_per_thread, long_run;
    size_t slice_edges, vertices_per_task;

    size_t bottom_up_edge_share, bottom_up_vertex_share, bottom_up_least_edges;
    size_t vertex_cost, cached_vertex_cost, regular_vertex_cost, ordered_vertex_cost, scan_cost;
    size_t gather_from;
} bfs_tuning;

#endif
