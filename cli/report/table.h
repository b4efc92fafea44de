#ifndef CLI_REPORT_TABLE_H
#define CLI_REPORT_TABLE_H

#include "cli/report/group.h"

/* One table for each machine and each of the NULL-terminated families that has results. */
void table_print(const result_set *set, const family *const *families, FILE *stream);

#endif
