#ifndef CLI_REPORT_TABLE_H
#define CLI_REPORT_TABLE_H

#include "cli/report/results.h"

#include <stdio.h>

/* One table for each machine and each of the NULL-terminated families that has results. */
void table_print_document(const cJSON *document, const family *const *families, FILE *stream);

#endif
