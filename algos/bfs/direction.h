/* When the hybrid search changes direction (Beamer, Asanovic and Patterson, "Direction-optimizing
 * breadth-first search", 2012). */
#ifndef ALGOS_BFS_DIRECTION_H
#define ALGOS_BFS_DIRECTION_H

#include "algos/bfs/graph.h"

/* A top-down level costs this many bottom-up looks for each of its edges. A larger share turns
 * sooner, when more unvisited vertices will scan their whole list in vain. */
enum { BOTTOM_UP_EDGE_SHARE = 15, TOP_DOWN_VERTEX_SHARE = 18 };
/* A bottom-up level skips this many finished words in the time that one top-down vertex takes. */
enum { WORDS_PER_FRONTIER_VERTEX = 16 };

/* A growing frontier with more edges than this goes bottom-up. That visits every word of the
 * bitmap, which a tiny frontier never repays. */
static inline size_t bottom_up_from(const graph *graph, size_t unexplored_edges) {
    return max_size(unexplored_edges / BOTTOM_UP_EDGE_SHARE,
                    graph->vertices / TOP_DOWN_VERTEX_SHARE);
}

static inline bool should_stay_bottom_up(const graph *graph, size_t frontier, size_t previous) {
    return frontier >= previous || frontier > graph->vertices / TOP_DOWN_VERTEX_SHARE;
}

/* With fewer vertices left than the frontier holds, going on bottom-up is the shorter job, unless
 * the frontier is too small to repay a look at every word. */
static inline bool is_nearly_done(const graph *graph, size_t frontier, size_t unvisited) {
    return frontier >
           max_size(unvisited, bitmap_words(graph->vertices) / WORDS_PER_FRONTIER_VERTEX);
}

#endif
