/* How a table is laid out, judged from its first rows. */
#ifndef DATASETS_INPUT_TABLE_H
#define DATASETS_INPUT_TABLE_H

#include "datasets/input/rows.h"

/* What a reader looks for in a table. */
typedef struct {
    header_rule header;
    const char *comment_marks;
    size_t columns;  /* how many it takes: 1 or 2 */
    slice chosen[2]; /* by name or number, as the user wrote them; empty if none were */
    /* Knows a header by its names, for tables of words. May be NULL. */
    bool (*is_header)(slice row, const char *separator, line_reader below);
} table_request;

typedef struct {
    char separator[2];
    slice header;         /* the columns' names; empty if there are none */
    size_t header_line;   /* the last line that is dropped, or 0; names may also be in a comment */
    slice above;          /* a dropped row right above the header, and as wide; or empty */
    line_reader body;     /* just past any title and header rows */
    size_t width;         /* of most rows */
    size_t index_columns; /* the leading ones, which hold the row numbers of pandas or R */
    size_t unnamed;       /* 1 if the header has no name for the first of those */
    bool may_be_numbered; /* the header is a name short, and the first column counts upwards */
} table_layout;

table_layout table_detect(line_reader lines, const table_request *request);

/* Finds the request's chosen columns, from 0. A name in the header beats a number. */
bool table_find_columns(const table_layout *table, const table_request *request, size_t *columns,
                        pb_error *error);

/* Empty if the column has none. */
slice table_column_name(const table_layout *table, size_t column);

/* For messages: its quoted name, or else "column 3". Free it. */
char *table_column_label(const table_layout *table, size_t column);

/* For messages: the header's names, or else the first row's fields. Free it. */
char *table_list_columns(const table_layout *table, const char *comment_marks);

#endif
