/* When a search changes direction (Beamer, Asanovic and Patterson, "Direction-optimizing
 * breadth-first search", 2012). */
#ifndef ALGOS_BFS_DIRECTION_H
#define ALGOS_BFS_DIRECTION_H

#include "algos/bfs/graph.h"
#include "algos/runtime/tuning.h"

/* A growing frontier with more edges than this goes bottom-up. That visits every word of the
 * bitmap, which a tiny frontier never repays. */
static inline size_t bottom_up_from(const graph *graph, size_t unexplored_edges) {
    const tuning *tuning = machine_tuning();
    return max_size(unexplored_edges / tuning->bfs_bottom_up_edge_share,
                    graph->vertices / tuning->bfs_top_down_vertex_share);
}

static inline bool should_stay_bottom_up(const graph *graph, size_t frontier, size_t previous) {
    const tuning *tuning = machine_tuning();
    return frontier >= previous || frontier > graph->vertices / tuning->bfs_top_down_vertex_share;
}

/* With fewer vertices left than the frontier holds, going on bottom-up is the shorter job, unless
 * the frontier is too small to repay a look at every word. */
static inline bool is_nearly_done(const graph *graph, size_t frontier, size_t unvisited) {
    return frontier > max_size(unvisited, bitmap_words(graph->vertices) /
                                              machine_tuning()->bfs_words_per_frontier_vertex);
}

#endif
