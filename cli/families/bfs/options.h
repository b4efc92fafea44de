#ifndef CLI_FAMILIES_BFS_OPTIONS_H
#define CLI_FAMILIES_BFS_OPTIONS_H

#include "cli/model/family.h"
#include "datasets/graph/read.h"

enum { BFS_AXIS_COUNT = 12 };
extern const axis bfs_axes[BFS_AXIS_COUNT];
extern const preset bfs_presets[];

/* The file is a graph_file. */
void *bfs_read_file(const char *path, const params *typed, params *found, error_info *error);
bool bfs_settle(params *point, const void *file, error_info *error);
bool bfs_shrink(params *point);

typedef LIST_OF(uint32_t) vertex_list;

/* The vertices that --root names, in its order; none if it was not given. `file` may be NULL. */
bool bfs_named_roots(const params *point, const graph_file *file, vertex_list *roots,
                     error_info *error);

/* An upper bound on the roots, whether they are named or drawn. */
size_t bfs_most_roots(const params *point);

graph_kind bfs_graph_kind(const params *point);

/* The graph's sizes, without its arrays: exact for a file, and upper bounds if it is generated. */
graph bfs_expected_graph(const params *point);

#endif
