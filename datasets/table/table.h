/* The one reader of tables, for keys and edges alike. Each line is a row, or is in the reader's
 * tally. A line that could be either fails the reading, with the reader at that line. */
#ifndef DATASETS_TABLE_TABLE_H
#define DATASETS_TABLE_TABLE_H

#include "datasets/table/layout.h"

/* Judges the layout from the first rows at `lines`. */
bool table_detect(table_layout *table, line_reader *lines, table_request request,
                  error_info *error);

/* False at the end, and at a doubtful line. A table of lists gives its blank lines too. */
bool table_next_row(const table_layout *table, line_reader *lines, table_row *row);

/* After the last row: fails if that was not the end. */
bool table_is_read(const line_reader *lines, error_info *error);

/* Finds the request's chosen columns, from 0. A name in the header beats a number. */
bool table_find_columns(const table_layout *table, size_t *columns, error_info *error);

/* Empty if the column has none. */
slice table_column_name(const table_layout *table, size_t column);

/* For messages: its quoted name, or else "column 3". Free it. */
char *table_column_label(const table_layout *table, size_t column);

/* For messages: the header's names, or else the first row's cells. Free it. */
char *table_list_columns(const table_layout *table);

/* Empty if there is none. `after` may be NULL. */
table_row table_first_row(const table_layout *table, line_reader *after);

#endif
