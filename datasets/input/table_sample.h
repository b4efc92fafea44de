/* A table's first rows, and the judgements that table_detect() makes of them. */
#ifndef DATASETS_INPUT_TABLE_SAMPLE_H
#define DATASETS_INPUT_TABLE_SAMPLE_H

#include "datasets/input/table.h"

enum { SAMPLE_ROWS = 32, SAMPLE_COLUMNS = 32 };

typedef enum { CELL_ABSENT, CELL_WORD, CELL_NUMBER, CELL_DATE } cell_kind;

typedef struct {
    size_t count;
    table_row rows[SAMPLE_ROWS];
    line_reader after[SAMPLE_ROWS];
    size_t widths[SAMPLE_ROWS];
    slice cells[SAMPLE_ROWS][SAMPLE_COLUMNS];
    cell_kind kinds[SAMPLE_ROWS][SAMPLE_COLUMNS];
} table_sample;

/* Marks such as "?" are absent, and addresses such as 10.0.0.1 count as numbers. */
cell_kind cell_kind_of(slice cell);

/* Leaves the kinds to sample_classify(). */
void sample_take(table_sample *sample, line_reader lines, text_reading reading, char separator);
void sample_classify(table_sample *sample);

bool sample_starts_with_counts(const table_sample *sample, size_t row);

/* Of the rows from `first` on. */
size_t sample_usual_width(const table_sample *sample, size_t first);
cell_kind sample_column_kind(const table_sample *sample, size_t first, size_t column);

/* In separator.c. Leaves the sample taken with it. */
char choose_separator(table_sample *sample, line_reader lines, text_reading reading);

/* Whether the separator only seemed to be one, as in "1,5" or "3 Mar 2024". */
bool is_one_column(const table_layout *table, const table_sample *sample);

/* In header.c. Fills in the layout even if it fails. `lines` starts at the top. */
bool find_header(table_layout *table, const table_sample *sample, line_reader *lines,
                 error_info *error);

/* In comments.c. For a row that starts with one of the usual marks. */
typedef enum { MARKED_COMMENT, MARKED_ROW, MARKED_DOUBTFUL } marked_line;
marked_line judge_marked_line(const table_layout *table, table_row row);

/* Whether a space or nothing follows the marks, as in most comments. */
bool mark_stands_apart(table_row row);

slice without_comment_mark(slice text);

/* In table_columns.c. Whether a cell of the header has the name, in any letter case. */
bool header_has_name(table_row header, slice name);

/* In table.c. Tallies a line that holds only separators or rules, or names the separator. */
bool skip_empty_line(slice line, line_reader *lines);

#endif
