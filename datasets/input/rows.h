/* The rows and fields of a table. A separator is a string of one letter, and a space stands for any
 * run of blanks. */
#ifndef DATASETS_INPUT_ROWS_H
#define DATASETS_INPUT_ROWS_H

#include "datasets/input/lines.h"

/* Skips comments, and rows that hold only separators. A quoted field may span lines. */
bool row_next(line_reader *lines, const char *comment_marks, slice *row);

/* Like field_next(), but the separator ">" also stands for "->". */
slice row_field(slice *row, const char *separator);

/* Empty if the row is too short. */
slice row_field_at(slice row, const char *separator, size_t column);

/* The number of fields, less the empty ones at the end. */
size_t row_width(slice row, const char *separator);

/* Whether its first field is a word such as Total. */
bool row_is_total(slice row, const char *separator);

/* 5.0 and 5.0e+00 are 5, but 05 is a name of its own, as in postal codes. */
bool field_whole_number(slice field, uint64_t *number);

bool field_is_arrow(slice field);

#endif
