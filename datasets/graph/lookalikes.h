/* Tables that would read as edge lists, but may be something else. */
#ifndef DATASETS_GRAPH_LOOKALIKES_H
#define DATASETS_GRAPH_LOOKALIKES_H

#include "datasets/graph/table.h"

/* Each of these fails naming the doubt, with the parser at its line. */

/* Before any row is read: matrices, adjacency lists, and row numbers with no name. */
bool rule_out_other_shapes(graph_parser *parser, const table_layout *layout, pb_error *error);

/* After all are read: a first row such as "34 78", above 78 edges among 34 vertices. */
bool rule_out_counts(graph_parser *parser, const table_layout *layout, pb_error *error);

/* For lists in which an id starts with #: rows that were taken for comments. */
bool rule_out_hidden_rows(graph_parser *parser, const table_layout *layout, pb_error *error);

#endif
