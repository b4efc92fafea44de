/* The reference search and the checks, which share no code with the library. Errors are
 * ERROR_WRONG. */
#ifndef CLI_FAMILIES_BFS_REFERENCE_H
#define CLI_FAMILIES_BFS_REFERENCE_H

#include "datasets/graph/read.h"

#define UNREACHED UINT32_MAX

/* One root's validated answer. Depths are as narrow as the deepest allows. */
typedef struct {
    uint32_t root, reached, max_depth;
    size_t edges; /* those that leave a reached vertex; an undirected one counts once */
    size_t depth_bytes;
    void *depths;
} bfs_answer;

uint32_t answer_depth(const bfs_answer *answer, size_t vertex);

/* Searches from `answer->root`, and validates the result by the Graph500 rules. Free the depths. */
bool answer_compute(bfs_answer *answer, const graph *graph, error_info *error);

/* That the tree spans exactly the reached vertices, and its edges exist and span one level.
 * `known_parents` may be NULL; it spares searching a list for the same edge again. */
bool check_tree(const graph *graph, const bfs_answer *answer, const uint32_t *parents,
                uint32_t *known_parents, error_info *error);

/* That no edge leaves the reached vertices, or goes down more than one level. */
bool check_levels(const graph *graph, const bfs_answer *answer, error_info *error);

#endif
