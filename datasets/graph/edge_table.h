/* Which columns of a table are an edge's ends, and its direction. */
#ifndef DATASETS_GRAPH_EDGE_TABLE_H
#define DATASETS_GRAPH_EDGE_TABLE_H

#include "datasets/graph/comments.h"
#include "datasets/table/table.h"

typedef struct {
    table_layout layout;
    size_t ends[2];
    enum { ENDS_ASSUMED, ENDS_NAMED, ENDS_CHOSEN } ends_by; /* position, header or --columns */
    size_t direction_column; /* from 1, of one that says Directed or Undirected; or 0 */
} edge_table;

bool edge_table_detect(edge_table *table, graph_parser *parser, error_info *error);

/* Adds which columns were taken to the parser's notes. */
void edge_table_describe(const edge_table *table, graph_parser *parser);

#endif
