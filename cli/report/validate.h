#ifndef CLI_REPORT_VALIDATE_H
#define CLI_REPORT_VALIDATE_H

#include "algos/runtime/error.h"
#include "cli/measure/json.h"

/* Checks that a document is a result file that this release can read. Unknown fields are ignored.
 */
bool validate_results(const cJSON *document, pb_error *error);

#endif
