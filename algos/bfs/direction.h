/* When the hybrid search changes direction (Beamer, Asanovic and Patterson, "Direction-optimizing
 * breadth-first search", 2012), and what it learns about a graph beforehand. */
#ifndef ALGOS_BFS_DIRECTION_H
#define ALGOS_BFS_DIRECTION_H

#include "algos/bfs/graph.h"

/* A top-down level costs this many bottom-up looks for each of its edges. A larger share turns
 * sooner, when more unvisited vertices will scan their whole list in vain. */
enum { BOTTOM_UP_EDGE_SHARE = 15, TOP_DOWN_VERTEX_SHARE = 18 };

/* A growing frontier with more edges than this goes bottom-up. That visits every word of the
 * bitmap, which a tiny frontier never repays. */
static inline size_t bottom_up_from(const graph *graph, size_t unexplored_edges) {
    return max_size(unexplored_edges / BOTTOM_UP_EDGE_SHARE,
                    graph->vertices / TOP_DOWN_VERTEX_SHARE);
}

static inline bool should_stay_bottom_up(const graph *graph, size_t frontier, size_t previous) {
    return frontier >= previous || frontier > graph->vertices / TOP_DOWN_VERTEX_SHARE;
}

static inline size_t bitmap_words(size_t vertices) {
    return divide_up(vertices, 64);
}

/* Marks a hub that is its vertex's only in-neighbour. */
#define ONLY_NEIGHBOUR ((uint32_t)1 << 31)

/* hubs[v] is v's in-neighbour of highest degree, which is the likeliest to be its parent.
 * `reachable` is a bitmap of the vertices that have one. `scratch` holds a byte per vertex. */
void find_hubs(const graph *graph, uint32_t *hubs, uint64_t *reachable, uint8_t *scratch,
               uint32_t threads);

#endif
