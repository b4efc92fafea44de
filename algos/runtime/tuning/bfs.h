/* The search's settings. */
#ifndef ALGOS_RUNTIME_TUNING_BFS_H
#define ALGOS_RUNTIME_TUNING_BFS_H

#include "algos/runtime/caches.h"

typedef struct {
    /* A graph of fewer vertices is searched with a plain queue, sooner than anything else could be
     * set up. */
    size_t plain_below_vertices;
    size_t reuse_below_bytes; /* a smaller workspace comes from malloc(), which recycles it */

    /* Top-down levels. */
    size_t wide_from; /* vertices in a level, to repay choosing and starting a loop for it */
    /* A graph that is not read in order is prefetched from this many vertices and arcs together.
     * Where branches are predicted, the CPU runs ahead by itself, and needs that only later. */
    size_t prefetch_from, regular_prefetch_from;
    size_t cached_vertices; /* with more, the labels are out of cache, and a bitmap spares reads */
    size_t probe_every;     /* vertices between probes of which loop suits the graph */
    /* In the time of testing one arc: a mispredicted branch, and what batching adds for a vertex.
     */
    size_t misprediction_cost, batching_cost;
    size_t
        most_repeats; /* arcs of a batch to each vertex that it finds; more make branches quicker */
    size_t early_share; /* a level is early until one in this many vertices is reached */

    /* Threads. A level with fewer edges is over before more threads have woken. Fewer threads than
     * a full team save less of a level, so they share only larger ones. */
    size_t parallel_edges, full_team;
    size_t
        team_start_vertices;  /* with fewer, a search starts its team only when a level needs it */
    size_t parallel_vertices; /* of a thin level, to repay a barrier */
    size_t vertices_per_thread; /* fewer are not worth fetching from another thread's cache */
    size_t long_run;            /* thin levels in a row after which more are expected */

    /* Bottom-up levels are considered once a frontier's edges are more than one in so many of the
     * unexplored edges, and of the vertices. These are Beamer's alpha and beta. */
    size_t bottom_up_edge_share, bottom_up_vertex_share;
    size_t bottom_up_least_edges; /* fewer do not repay pricing the level */
    /* In the time of testing one arc: what a top-down level takes to find a vertex or to expand
     * one, in a graph that is not in cache, in one that is, and in one that is read in order. */
    size_t vertex_cost, cached_vertex_cost, regular_vertex_cost;
    size_t ordered_vertex_cost; /* to expand one, if the frontier is in order */
    size_t scan_cost;           /* and what a bottom-up level takes to start on a vertex's list */
    /* A bottom-up level skips this many finished words in the time of one top-down vertex. */
    size_t words_per_frontier_vertex;
    size_t gather_from; /* unvisited vertices in a word that repay trying the hubs of all 64 */
} bfs_tuning;

bfs_tuning default_bfs_tuning(const cache_sizes *caches);

#endif
