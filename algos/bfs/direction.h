/* When a search may turn bottom-up (Beamer, Asanovic and Patterson, "Direction-optimizing
 * breadth-first search", 2012).
 *
 * Their rule only opens the question, since a bottom-up level reads the whole list of every vertex
 * that it does not find. So a sample of the vertices prices the level, and it runs only if it looks
 * cheaper than going top-down. That top-down price is then its budget. A level that overruns the
 * budget is given up, and done top-down. price.c has this for the CPU, and kernels/bfs/steering.cl
 * for a device. */
#ifndef ALGOS_BFS_DIRECTION_H
#define ALGOS_BFS_DIRECTION_H

#include "algos/bfs/graph.h"
#include "algos/runtime/tuning/bfs.h"

/* A frontier with more edges than this may go bottom-up. That visits every word of the bitmap,
 * which a tiny frontier never repays. */
static inline size_t bottom_up_from(const bfs_tuning *tuning, const graph *graph,
                                    size_t unexplored_edges) {
    return max_size(
        unexplored_edges / tuning->bottom_up_edge_share,
        max_size(graph->vertices / tuning->bottom_up_vertex_share, tuning->bottom_up_least_edges));
}

#endif
