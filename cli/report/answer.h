/* Who wins, in sentences and as a table. */
#ifndef CLI_REPORT_ANSWER_H
#define CLI_REPORT_ANSWER_H

#include "cli/analysis/winners.h"
#include "cli/report/grid.h"

/* It is empty unless some point has two contenders. */
typedef struct answer {
    text_list sentences; /* who wins, and then each change of winner */
    grid points;
} answer;

/* For the results of one family on one machine. */
answer answer_new(const result_view *view, result_list results);

#endif
