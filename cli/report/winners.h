/* Who wins at each point and by how much, and where the winner changes. */
#ifndef CLI_REPORT_WINNERS_H
#define CLI_REPORT_WINNERS_H

#include "cli/report/grid.h"
#include "cli/report/layout.h"

/* It is empty unless some point has two contenders. */
typedef struct {
    text_list sentences; /* the answer, and then each change of winner */
    grid points;
} winners;

/* For the results of one family on one machine. */
winners winners_new(const result_view *view, result_list results);

/* Whether a result is the fastest of its rivals, or their intervals overlap. */
bool ties_with(const result *item, const result *fastest);

#endif
