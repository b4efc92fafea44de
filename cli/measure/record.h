/* What a result file says about a case. */
#ifndef CLI_MEASURE_RECORD_H
#define CLI_MEASURE_RECORD_H

#include "cli/measure/trial.h"

/* A case that has no time. */
result record_case(const planned_case *planned, case_status status, const char *reason);

/* A trial that has stopped or finished, as result_print() gives it. Free it. */
char *record_trial(const trial *trial);

#endif
