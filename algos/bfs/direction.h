/* When a search changes direction (Beamer, Asanovic and Patterson, "Direction-optimizing
 * breadth-first search", 2012).
 *
 * That rule is a guess, since a bottom-up level reads the whole list of every vertex that it does
 * not find. So the level has a budget, which is the price of going top-down. Half of that may be
 * owed at any time, all of it is earned bit by bit over the level, and each vertex that is found
 * earns more. A level that overruns is given up, and done top-down. On the CPU, a sample of the
 * vertices foresees most such levels. */
#ifndef ALGOS_BFS_DIRECTION_H
#define ALGOS_BFS_DIRECTION_H

#include "algos/bfs/graph.h"
#include "algos/runtime/tuning/bfs.h"

/* A growing frontier with more edges than this goes bottom-up. That visits every word of the
 * bitmap, which a tiny frontier never repays. */
static inline size_t bottom_up_from(const bfs_tuning *tuning, const graph *graph,
                                    size_t unexplored_edges) {
    return max_size(unexplored_edges / tuning->bottom_up_edge_share,
                    graph->vertices / tuning->bottom_up_vertex_share);
}

/* What a top-down level would cost, in edges, for a frontier whose edges have not been counted. */
static inline size_t guessed_price(const bfs_tuning *tuning, size_t frontier) {
    return frontier * tuning->edges_per_vertex;
}

/* Another bottom-up level looks at every unvisited vertex, and at every word of the bitmap. */
static inline bool should_stay_bottom_up(const bfs_tuning *tuning, const graph *graph,
                                         size_t frontier, size_t unvisited) {
    return guessed_price(tuning, frontier) > unvisited &&
           frontier > bitmap_words(graph->vertices) / tuning->words_per_frontier_vertex;
}

#endif
