/* One thread's part in a top-down level that goes by the labels. */
#ifndef ALGOS_BFS_EXPAND_H
#define ALGOS_BFS_EXPAND_H

#include "algos/bfs/batches.h"

/* The plain queue's inner loop, for a thread that is alone. Returns the new tail. */
ALWAYS_INLINE uint32_t *visit_neighbours(adjacency out, size_t u, uint32_t *labels, uint32_t label,
                                         uint32_t *tail) {
    for (size_t arc = out.offsets[u], end = out.offsets[u + 1]; arc < end; arc++) {
        const uint32_t v = out.ends[arc];
        if (labels[v] == NO_LABEL) {
            labels[v] = label;
            *tail++ = v;
        }
    }
    return tail;
}

/* Labels the unvisited neighbours of the vertices [first, end), and lists them. */
void expand(search *search, const uint32_t *first, const uint32_t *end, found_list *found);

#endif
