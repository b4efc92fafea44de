/* index.html, which shows the figures of one folder. */
#ifndef CLI_REPORT_INDEX_PAGE_H
#define CLI_REPORT_INDEX_PAGE_H

#include "cli/analysis/claims.h"
#include "cli/report/canvas.h"

/* It begins with the findings, if there are any. */
bool index_write(const canvas *canvas, finding_list findings, error_info *error);

/* Fails if the folder has an index.html of somebody else's. */
bool index_may_be_written(const canvas *canvas, error_info *error);

#endif
