/* Breadth-first search on an OpenCL device. The host reads one small buffer for each level. */
#ifndef ALGOS_BFS_SEARCHER_OCL_H
#define ALGOS_BFS_SEARCHER_OCL_H

#include "algos/bfs/graph.h"
#include "algos/runtime/ocl_scan.h"

typedef struct {
    ocl_buffer offsets, ends;
} ocl_adjacency;

typedef struct {
    ocl_task *task;
    graph graph;
    bfs_method method;
    size_t gather_tile, edge_tile, word_tile, slice;
    cl_kernel start, mark, gather, propose, deduplicate, bottom_up, queue_found;
    ocl_scan scan;
    ocl_adjacency out, in;
    ocl_buffer parents, queue, visited[2], degrees[2], totals, candidates, counts, hubs, reachable;
} searcher_ocl;

/* Its device memory, with or without a copy of the graph and the parents. */
size_t searcher_ocl_bytes(bfs_method method, const graph *graph, bool copies);

/* Does the per-graph preprocessing, on the host. `parents` is the host's array. */
void searcher_ocl_init(searcher_ocl *searcher, ocl_task *task, const graph *graph,
                       bfs_method method, uint32_t *parents);
void searcher_ocl_upload(const searcher_ocl *searcher);

/* Fills the `parents` buffer as searcher_run() fills its array. */
void searcher_ocl_run(const searcher_ocl *searcher, uint32_t root, bfs_observer observer);

#endif
