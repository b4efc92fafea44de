/* Results in other tools' formats. Only CSV has room for cases without a time. */
#ifndef CLI_REPORT_EXPORT_H
#define CLI_REPORT_EXPORT_H

#include "cli/report/view.h"

typedef enum { EXPORT_CSV, EXPORT_GBENCH, EXPORT_BENCHER, EXPORT_GITHUB } export_format;
extern const char *const export_format_names[]; /* by export_format, then NULL */

void export_print(const result_view *view, export_format format, FILE *stream);

#endif
