/* Result files, version 1, as they are written. results/schema.json describes them. */
#ifndef CLI_REPORT_RECORD_H
#define CLI_REPORT_RECORD_H

#include "cli/measure/trial.h"
#include "cli/report/output.h"

#define RESULT_FORMAT "pbench-results"
enum { RESULT_VERSION = 1 };

extern const char *const status_names[]; /* by case_status, then NULL */

cJSON *record_empty_document(void);

/* An incomplete document with one run and no cases. It takes over `machine`. */
cJSON *record_document(char *const *command, const run_settings *settings, cJSON *machine);

cJSON *record_planned(const planned_case *planned);
cJSON *record_trial(const trial *trial);

/* Writes a result file, with one case per line. */
bool record_write(const output *output, const cJSON *document, pb_error *error);

#endif
