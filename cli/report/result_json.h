/* Runs and results as result files hold them. */
#ifndef CLI_REPORT_RESULT_JSON_H
#define CLI_REPORT_RESULT_JSON_H

#include "cli/report/coder.h"
#include "cli/report/result.h"

void code_run(coder *c, void *target);
void code_result(coder *c, void *target);

cJSON *machine_json(const machine_info *machine);
cJSON *build_json(const build_info *build);

/* One result as one line, and back. Free the line. */
char *result_print(const result *item);
bool result_parse(const char *line, result *item, error_info *error);

#endif
