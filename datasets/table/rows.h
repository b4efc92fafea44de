/* The cells of a table's row. */
#ifndef DATASETS_TABLE_ROWS_H
#define DATASETS_TABLE_ROWS_H

#include "datasets/input/lines.h"

/* A separator is one letter. These three stand for more than themselves. */
enum {
    SEPARATOR_BLANKS = ' ', /* any run of spaces and tabs */
    SEPARATOR_ARROW = '>',  /* also "->" */
    SEPARATOR_NONE = '\n',  /* the row is one cell */
};

typedef struct {
    slice text; /* of the cells that are left */
    char separator;
    quoting quoting;
} table_row;

/* The row that starts with `line`, which was just read. A quoted cell may go on over more lines.
 * The table's `width`, or 0, tells quotes from inch marks and apostrophes. */
table_row row_starting(slice line, line_reader *lines, char separator, size_t width);

/* Takes the next cell off the row, trimmed and without its quotes. */
slice row_take(table_row *row);

/* Empty if the row is too short. */
slice row_cell(table_row row, size_t column);

/* The number of cells, less the empty ones at the end. */
size_t row_width(table_row row);

/* The number of cells, with those. */
size_t row_full_width(table_row row);

/* Whether its first cell is a word such as Total. */
bool row_is_total(table_row row);

bool cell_is_arrow(slice cell);

/* A copy in which a quoted cell's doubled quotes are single, or NULL if it has none. Free it. */
char *cell_unescaped(table_row row, slice cell);

/* Whether it holds only separators and quotes. */
bool is_blank_row(slice line);

/* Tallies a line that is blank, draws a rule, or names the separator as Excel's "sep=;" does. */
bool skip_empty_line(slice line, line_reader *lines);

slice without_comment_mark(slice text);

/* Whether a space or nothing follows the row's comment marks, as in most comments. */
bool mark_stands_apart(table_row row);

static inline bool row_is_done(table_row row) {
    return slice_is_empty(row.text);
}

static inline table_row row_of(slice text, char separator) {
    return (table_row){text, separator, QUOTING_ANY};
}

#endif
