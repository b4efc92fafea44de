/* Tables of results: one for each family, and for each machine unless it compares them. */
#ifndef CLI_REPORT_TABLE_H
#define CLI_REPORT_TABLE_H

#include "cli/analysis/view.h"
#include "cli/report/grid.h"

enum { TABLE_TEXT, TABLE_MARKDOWN, TABLE_LATEX, TABLE_CSV };
extern const char *const table_format_names[]; /* in that order, then NULL */

typedef struct {
    const char *heading;
    text_list notes;       /* the devices and the libraries that ran */
    const char *followers; /* sentences on what else changes with the series or with x */
    grid cases;
    bool has_series;
    text_list comparisons; /* of the series */
} table;

/* The results, cut into those of each table. */
group_list table_parts(const result_view *view, result_list results);

/* It has a row for each case, or if the view has an x or a series, a number for each. A `brief` one
 * leaves out what a paper has no room for. */
table table_new(const result_view *view, result_list rows, bool brief);

/* Each table, and who wins. In CSV, it is the export. */
void tables_print(const result_view *view, size_t format, FILE *stream);

#endif
