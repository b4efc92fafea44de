/* How most searches begin: as a plain queue, before anything else has been set up. Small
 * graphs, narrow ones, and searches that reach little never need more. */
#ifndef ALGOS_BFS_QUEUE_H
#define ALGOS_BFS_QUEUE_H

#include "algos/bfs/steps.h"

/* The whole search, with no notion of levels. `queue` has room for every vertex. */
void plain_search(const graph *graph, uint32_t root, uint32_t *labels, bool wants_depths,
                  uint32_t *queue);

/* Clears the labels, and searches until it is done or a level has `wide_from` vertices. */
search_start start_plainly(const graph *graph, uint32_t root, uint32_t *labels, bool wants_depths,
                           uint32_t *queue, size_t wide_from);

#endif
