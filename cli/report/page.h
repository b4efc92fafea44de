/* The report: one HTML page that needs no other file and runs no script. */
#ifndef CLI_REPORT_PAGE_H
#define CLI_REPORT_PAGE_H

#include "cli/report/results.h"

typedef struct {
    const result_set *results;
    const family *const *families; /* the first is the copy that others are held against */
    const cJSON *figures;          /* as a canvas collects them */
    const cJSON *findings;         /* from claims_judge() */
} page_content;

char *page_text(const page_content *content);

#endif
