/* Breadth-first search on the CPU. */
#ifndef ALGOS_BFS_SEARCHER_H
#define ALGOS_BFS_SEARCHER_H

#include "algos/bfs/steps.h"

/* Sets every vertex's parent: itself for the root, and PB_NO_PARENT if it is not reached. */
void searcher_run(const searcher *searcher, uint32_t root, uint32_t *parents,
                  pb_bfs_observer observer);

#endif
