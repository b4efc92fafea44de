/* The rows and fields of an edge list. */
#ifndef DATASETS_GRAPH_ROWS_H
#define DATASETS_GRAPH_ROWS_H

#include "datasets/graph/formats.h"

/* Skips comments, and rows that hold only separators. A quoted field may span lines. */
bool table_next_row(line_reader *lines, slice *row);

/* Like field_next(), but the separator ">" also stands for "->". */
slice table_field(slice *row, const char *separator);

/* 5.0 and 5.0e+00 are 5, but 05 is a name of its own, as in postal codes. */
bool table_whole_number(slice id, uint64_t *number);

bool table_is_arrow(slice field);

#endif
