/* Tables that would read as edge lists, but may mean something else. Each check fails naming the
 * doubt and the flag that settles it, with the parser at the line in question. */
#ifndef DATASETS_GRAPH_AMBIGUITY_H
#define DATASETS_GRAPH_AMBIGUITY_H

#include "datasets/graph/edge_table.h"

/* Before any row is read: matrices, adjacency lists, and columns that are named as no vertex is. */
bool rule_out_other_tables(graph_parser *parser, const edge_table *table, error_info *error);

/* For a row: "1: 2 3", or a second field that is a list. */
bool rule_out_neighbour_list(table_row row, const slice ends[2], error_info *error);

/* How many words follow the ends, in the rows so far. */
typedef struct {
    size_t rows, count;
    size_t header_width; /* or 0 */
} word_counts;

/* For a row of names: words in the `rest` after its ends that may be parts of those names. */
bool rule_out_split_names(const edge_table *table, table_row row, table_row rest,
                          word_counts *words, error_info *error);

/* After all rows: a first row such as "34 78", above about 78 edges among about 34 vertices. */
bool rule_out_counts(graph_parser *parser, const edge_table *table, error_info *error);

/* After all rows: signs that further fields, or the parts of a field, are vertices too. */
bool rule_out_other_readings(graph_parser *parser, const edge_table *table, bool has_further_fields,
                             error_info *error);

#endif
