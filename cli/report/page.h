/* The report: one HTML page that needs no other file and runs no script. */
#ifndef CLI_REPORT_PAGE_H
#define CLI_REPORT_PAGE_H

#include "cli/analysis/claims.h"
#include "cli/report/canvas.h"

#include <stdio.h>

/* The canvas must have collected its figures, and its view is the page's. */
void page_print(FILE *page, const canvas *figures, finding_list findings, bool leads_with_claims);

#endif
