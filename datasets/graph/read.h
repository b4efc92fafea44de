/* Graphs from files: Matrix Market, edge lists, DIMACS and METIS, gzipped or not. */
#ifndef DATASETS_GRAPH_READ_H
#define DATASETS_GRAPH_READ_H

#include "datasets/graph/ids.h"

typedef enum { FORMAT_MTX, FORMAT_EDGES, FORMAT_DIMACS, FORMAT_METIS, FORMAT_DETECT } graph_format;
extern const char *const graph_format_names[]; /* by graph_format, with NULL for FORMAT_DETECT */

typedef struct {
    graph_format format;
    header_rule header;
    enum { DIRECTION_OF_FILE, DIRECTION_DIRECTED, DIRECTION_UNDIRECTED } direction;
} graph_reading;

typedef struct {
    graph graph;
    vertex_names names;
    graph_format format;
    dropped_edges dropped;
    size_t header_line;         /* the last line dropped as a header or title, or 0 */
    uint64_t declared_vertices; /* more than the graph has if they far outnumber the entries */
    size_t stray_line; /* the first with a word for an id, in a list that is mostly numbers; or 0 */
    char columns[2][64]; /* the names of an edge list's two columns, if it has them */
} graph_file;

/* Errors name the file, the line and the cause. Free it either way. */
bool graph_read(graph_file *file, const char *path, graph_reading reading, pb_error *error);

/* `name` only helps to tell the format. */
bool graph_parse(graph_file *file, const char *text, const char *name, graph_reading reading,
                 pb_error *error);

void graph_file_free(graph_file *file);

#endif
