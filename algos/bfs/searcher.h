/* Breadth-first search on the CPU. */
#ifndef ALGOS_BFS_SEARCHER_H
#define ALGOS_BFS_SEARCHER_H

#include "algos/bfs/steps.h"

/* Sets every vertex's parent, or its depth. One that is not reached gets NO_LABEL. If `start`
 * has reached any, the search goes on from there. */
void searcher_run(const searcher *searcher, uint32_t root, uint32_t *labels, bool wants_depths,
                  pb_bfs_observer observer, search_start start);

#endif
