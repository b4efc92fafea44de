/* Breadth-first search on the CPU. */
#ifndef ALGOS_BFS_SEARCHER_H
#define ALGOS_BFS_SEARCHER_H

#include "algos/bfs/digest.h"
#include "algos/runtime/cpu.h"
#include "algos/runtime/error.h"

typedef struct searcher {
    graph graph;
    bfs_method method;
    uint32_t threads;
    isa_set isa; /* of those allowed, the ones in use */
    uint32_t max_degree;
    void *memory;
    uint32_t *queue;           /* every top-down frontier, one after another */
    uint64_t *visited[2];      /* bitmaps; bottom-up levels go from one to the other */
    uint32_t *edge_starts;     /* the virtual queue: where each frontier vertex's edges begin */
    struct mailbox *mailboxes; /* one for each thread */
    digest digest;
    size_t reachable; /* vertices that have an in-neighbour */
} searcher;

size_t searcher_bytes(bfs_method method, size_t vertices, uint32_t threads);

/* Does the per-graph preprocessing. The graph's arrays must outlive it. Free it either way. */
bool searcher_init(searcher *searcher, const graph *graph, bfs_method method, isa_set isa,
                   uint32_t threads, pb_error *error);
void searcher_free(searcher *searcher);

/* Sets every vertex's parent: itself for the root, and NO_PARENT if it is not reached. */
void searcher_run(const searcher *searcher, uint32_t root, uint32_t *parents,
                  bfs_observer observer);

#endif
