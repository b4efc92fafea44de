/* A table with a row for each case. */
#ifndef CLI_REPORT_CASE_TABLE_H
#define CLI_REPORT_CASE_TABLE_H

#include "cli/analysis/layout.h"
#include "cli/report/grid.h"

/* A `brief` one leaves out what a paper has no room for. `keys` gets those that have a column. */
grid case_table(const result_view *view, result_list rows, bool brief, text_list *keys);

#endif
