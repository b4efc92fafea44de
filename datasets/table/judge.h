/* The judgements that table_detect() makes of a sample, by the file that makes them. */
#ifndef DATASETS_TABLE_JUDGE_H
#define DATASETS_TABLE_JUDGE_H

#include "datasets/table/layout.h"
#include "datasets/table/sample.h"

/* separator.c */

/* Leaves the sample taken with it. */
char choose_separator(table_sample *sample, line_reader lines, text_reading reading);

/* Whether the separator only seemed to be one, as in "1,5" or "3 Mar 2024". */
bool is_one_column(const table_layout *table, const table_sample *sample);

/* header.c */

typedef struct {
    size_t rows;     /* of titles and the header */
    bool has_header; /* as the last of them */
    bool is_guess;   /* only the cells below show that it is a header */
} table_head;

/* Fills in the layout even if it fails. `lines` starts at the top. */
bool find_header(table_layout *table, const table_sample *sample, line_reader *lines,
                 error_info *error);

/* doubts.c */

/* Fails, with `lines` at the row, if a row may be either a header or data. */
bool rule_out_doubt(const table_layout *table, const table_sample *sample, table_head head,
                    line_reader *lines, error_info *error);

/* row_numbers.c */

/* The header that pandas writes for unnamed columns: an empty name, and then 0, 1, 2 … */
bool numbers_columns(table_row row);

/* pandas and R leave the name above their row numbers empty. */
bool heads_row_numbers(const table_sample *sample, size_t row);

void find_row_numbers(table_layout *table, const table_sample *sample, size_t header);

/* comments.c */

typedef enum { MARKED_COMMENT, MARKED_ROW, MARKED_DOUBTFUL } marked_line;

/* For a row that starts with one of the usual marks. */
marked_line judge_marked_line(const table_layout *table, table_row row);

/* NumPy and SNAP put the names in the last comment above the rows, and a header may itself start
 * with a mark. */
void find_marked_header(table_layout *table, const table_sample *sample);

/* columns.c */

/* Whether a cell of the header has the name, in any letter case. */
bool header_has_name(table_row header, slice name);

/* Whether the row holds the names by which the user chose columns. */
bool has_chosen_names(table_row row, bool is_first, const table_request *request);

#endif
