/* A point's graph, with its roots and their validated answers. */
#ifndef CLI_FAMILIES_BFS_INPUT_H
#define CLI_FAMILIES_BFS_INPUT_H

#include "cli/families/bfs/reference.h"
#include "cli/model/params.h"

typedef struct {
    graph_file file; /* a generated graph has no names */
    bool generated;
    uint64_t graph_hash;
    bfs_answer *answers;
    size_t root_count;
    size_t answer_count;     /* one more for a lone root, which alternates with a neighbour */
    uint32_t *known_parents; /* for each vertex, an in-neighbour that a check has already found */
} bfs_input;

void *bfs_make_input(const params *point, void *file, uint64_t seed, error_info *error);
void bfs_free_input(void *input, const void *file);

/* Quick enough to tell after every turn whether the arrays were changed. */
uint64_t graph_hash(const graph *graph);

#endif
