/* A table with one number in each cell: a throughput, or a speed-up over the baseline. Its columns
 * are the values of the view's series, or else the contenders. */
#ifndef CLI_REPORT_CROSS_TABLE_H
#define CLI_REPORT_CROSS_TABLE_H

#include "cli/analysis/layout.h"
#include "cli/report/grid.h"

typedef struct {
    grid cells;
    const char *quantity; /* such as "throughput in GB/s" */
    text_list keys;       /* those that tell its rows and columns apart */
    text_list
        comparisons; /* with a series: sentences on each column against the baseline or the first */
} cross_table;

/* Each result must have a value for the view's x and series, of which there must be at least one.
 */
cross_table cross_table_new(const result_view *view, result_list results);

#endif
