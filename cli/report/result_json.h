/* Runs and results as result files hold them. Reading fails with ERROR_INPUT; free the struct
 * either way. */
#ifndef CLI_REPORT_RESULT_JSON_H
#define CLI_REPORT_RESULT_JSON_H

#include "cli/report/fields.h"
#include "cli/report/result.h"

extern const field run_fields[], machine_fields[], build_fields[];

static inline cJSON *machine_json(const machine_info *machine) {
    return fields_write(machine_fields, machine, cJSON_CreateObject());
}

static inline cJSON *build_json(const build_info *build) {
    return fields_write(build_fields, build, cJSON_CreateObject());
}

bool result_from_json(const cJSON *object, result *item, pb_error *error);

/* One result as one line, and back. Free the line. */
char *result_print(const result *item);
bool result_parse(const char *line, result *item, pb_error *error);

/* Interns its texts, and makes those that are NULL "". */
void result_intern(result *item);

#endif
