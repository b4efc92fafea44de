/* The search's settings. */
#ifndef ALGOS_RUNTIME_TUNING_BFS_H
#define ALGOS_RUNTIME_TUNING_BFS_H

#include "algos/runtime/base.h"

typedef struct {
    /* A level with fewer edges is over before more threads have woken. Threads short of a full team
     * save less of a level, so they share only larger ones. */
    size_t parallel_edges, full_team;
    size_t parallel_vertices;   /* of a thin level, to repay a barrier */
    size_t vertices_per_thread; /* fewer are not worth fetching from another thread's cache */
    size_t shared_count_from;   /* vertices, whose degrees take longer to read than a barrier */
    size_t gather_from;         /* unvisited vertices to a word that repay trying all 64 */
    size_t early_share;         /* a level is early until this share of the vertices is reached */
    /* A growing frontier turns bottom-up once its edges are this share of the unexplored ones, and
     * this share of the vertices. Both are divisors. */
    size_t bottom_up_edge_share, bottom_up_vertex_share;
    size_t edges_per_vertex; /* reading so many takes as long as finding one vertex top-down */
    /* A bottom-up level skips this many finished words in the time of one top-down vertex. */
    size_t words_per_frontier_vertex;
} bfs_tuning;

bfs_tuning default_bfs_tuning(void);

#endif
