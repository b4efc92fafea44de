/* How an edge list is laid out, judged from its first rows. */
#ifndef DATASETS_GRAPH_TABLE_H
#define DATASETS_GRAPH_TABLE_H

#include "datasets/graph/formats.h"

typedef struct {
    char separator[2]; /* as a string; a space stands for any run of blanks */
    size_t columns[2]; /* of the two ends */
    line_reader body;  /* just past any title and header rows */
} table_layout;

/* Skips comments, and rows that hold only separators. A quoted field may span lines. */
bool table_next_row(line_reader *lines, slice *row);

/* Notes in the parser's file what it drops. */
table_layout table_survey(graph_parser *parser);

#endif
