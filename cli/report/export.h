/* Results in other tools' formats. Only CSV has room for cases without a time. */
#ifndef CLI_REPORT_EXPORT_H
#define CLI_REPORT_EXPORT_H

#include "cli/analysis/view.h"

enum { EXPORT_CSV, EXPORT_GBENCH, EXPORT_BENCHER, EXPORT_GITHUB };
extern const char *const export_format_names[]; /* in that order, then NULL */

void export_print(const result_view *view, size_t format, FILE *stream);

/* The CSV, with a column for the machine's name. */
void export_table(const result_view *view, FILE *stream);

#endif
