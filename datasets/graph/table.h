/* How an edge list is laid out, judged from its first rows. */
#ifndef DATASETS_GRAPH_TABLE_H
#define DATASETS_GRAPH_TABLE_H

#include "datasets/graph/rows.h"

typedef struct {
    char separator[2];    /* as a string; a space stands for any run of blanks */
    size_t columns[2];    /* of the two ends */
    slice header;         /* empty if there is none */
    line_reader body;     /* just past any title and header rows */
    bool may_be_numbered; /* the first column, which then is no end of an edge */
} table_layout;

/* Notes in the parser's file what it drops. */
table_layout table_survey(graph_parser *parser);

#endif
