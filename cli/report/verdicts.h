/* The studies' claims and their verdicts, for a terminal and for a page. */
#ifndef CLI_REPORT_VERDICTS_H
#define CLI_REPORT_VERDICTS_H

#include "cli/analysis/claims.h"
#include "cli/report/canvas.h"

#include <stdio.h>

/* One line for each claim. */
void verdicts_print_brief(FILE *stream, const result_set *set, finding_list findings);

/* Each claim, and under it the evidence from each place. */
void verdicts_print_text(FILE *stream, const result_set *set, finding_list findings);

/* A summary, and then each study with each claim beside the figure that decides it. */
void verdicts_print_html(FILE *page, const canvas *figures, finding_list findings);

#endif
