/* Tells an implementation's author why its output was wrong. */
#ifndef CLI_MEASURE_DIAGNOSIS_H
#define CLI_MEASURE_DIAGNOSIS_H

#include "cli/measure/trial.h"

/* The family's complaint, with the number of the repetition and the likeliest mistake. */
error_info diagnose_wrong_output(const trial *trial, const error_info *symptom);

/* The output changed after the timer had stopped. */
extern const error_info late_output;

#endif
