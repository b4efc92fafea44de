/* An account of the lines that gave no data. */
#ifndef DATASETS_INPUT_TALLY_H
#define DATASETS_INPUT_TALLY_H

#include "datasets/support/base.h"

typedef enum {
    LINE_COMMENT,
    LINE_TITLE,
    LINE_HEADER,
    LINE_UNITS,
    LINE_COUNTS,
    LINE_NO_VALUE,
    LINE_CONTINUATION,
    LINE_NO_EDGES, /* of a graph's format, about something else */
    LINE_RULE,
    LINE_BLANK,
    LINE_KINDS
} line_kind;

typedef struct {
    size_t skipped[LINE_KINDS];
    size_t marked_rows; /* which start as a comment does, and were read as data */
} line_tally;

/* Appends a clause such as "; besides the data: 3 comment lines, 1 header", or nothing. */
void tally_describe(const line_tally *tally, char **text);

#endif
