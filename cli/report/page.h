/* The report: one HTML page that needs no other file and runs no script. */
#ifndef CLI_REPORT_PAGE_H
#define CLI_REPORT_PAGE_H

#include "cli/report/chart.h"
#include "cli/report/claims.h"

typedef struct {
    const canvas *figures; /* its view is the page's */
    const study *const *studies;
    finding_list findings;
} page_content;

/* Free it. The canvas must have collected its figures. */
char *page_text(const page_content *content);

#endif
