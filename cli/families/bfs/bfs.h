/* Breadth-first search, as the harness sees it. */
#ifndef CLI_FAMILIES_BFS_BFS_H
#define CLI_FAMILIES_BFS_BFS_H

#include "cli/measure/family.h"
#include "datasets/graph/read.h"

extern const family bfs_family;

enum { BFS_AXIS_COUNT = 10 };
extern const axis bfs_axes[BFS_AXIS_COUNT];
extern const char *const graph_kind_names[]; /* by graph_kind, then NULL */

bool bfs_check_options(const cJSON *typed, pb_error *error);
bool bfs_finish_params(cJSON *params, pb_error *error);
bool bfs_shrink(cJSON *params);

/* The graph's sizes, without its arrays: exact for a file, and upper bounds if it is generated. */
graph bfs_expected_graph(const cJSON *params);

/* One root's validated answer. Depths are as narrow as the deepest allows. */
typedef struct {
    uint32_t root, reached, max_depth;
    size_t edges; /* those that leave a reached vertex; an undirected one counts once */
    size_t depth_bytes;
    void *depths;
} bfs_answer;

typedef struct {
    graph_file file; /* a generated graph has no names */
    bool generated;
    bfs_answer *answers;
    size_t root_count;
    uint32_t *known_parents; /* for each vertex, an in-neighbour that a check has already found */
} bfs_input;

bool bfs_inspect_file(const char *path, cJSON *params, pb_error *error);
void *bfs_make_input(const cJSON *params, const input_source *source, pb_error *error);
void bfs_free_input(void *input);

extern const preset bfs_presets[];

#endif
