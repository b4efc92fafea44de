/* Runs and results as result files hold them. */
#ifndef CLI_MODEL_RESULT_JSON_H
#define CLI_MODEL_RESULT_JSON_H

#include "cli/base/json_codec.h"
#include "cli/model/result.h"

void run_fields(json_codec *c, void *target);
void result_fields(json_codec *c, void *target);

cJSON *machine_json(const machine_info *machine);
cJSON *build_json(const build_info *build);

/* One result as one line, and back. Free the line. */
char *result_print(const result *item);
bool result_parse(const char *line, result *item, error_info *error);

#endif
