#ifndef CLI_FAMILIES_BFS_ROOTS_H
#define CLI_FAMILIES_BFS_ROOTS_H

#include "datasets/graph/edges.h"

/* Draws distinct roots that reach the bulk of the graph, which is half as many arcs as the widest
 * trial search reaches. A root in a small component would have a rate thousands of times lower, and
 * decide the harmonic mean. It gives their number: at least one, or 0 if memory is short. */
size_t roots_draw(const graph *graph, uint64_t seed, uint32_t *roots, size_t wanted,
                  error_info *error);

#endif
