/* The one way in which an implementation is ever run: load, reset, run, check. Only `run` is timed.
 */
#ifndef CLI_MEASURE_REPEAT_H
#define CLI_MEASURE_REPEAT_H

#include "cli/measure/trial.h"

/* Takes over the workspace, unless the trial has it already. */
void repeat_stage(trial *trial);

/* Runs and checks `count` repetitions on the next inputs, and gives the time spent in `run`. */
double repeat(trial *trial, size_t count);

/* The steps before `run`, for the probes. */
void repeat_load(trial *trial, size_t slot, size_t input, bool fresh);
void repeat_reset(trial *trial);

#endif
