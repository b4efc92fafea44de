/* The one way in which an implementation is ever run: load, reset, run, check. Only `run` is timed.
 */
#ifndef CLI_MEASURE_REPEAT_H
#define CLI_MEASURE_REPEAT_H

#include "cli/measure/trial.h"

/* Takes over the workspace, unless the trial has it already. */
void repeat_stage(trial *trial);

/* Runs and checks `count` repetitions on the next inputs, and gives the time spent in `run`. */
double repeat(trial *trial, size_t count);

/* Checks the guards and the inputs. Damage to those lasts, so once in a turn is enough. */
void repeat_inspect(trial *trial);

/* Whether the first slot holds the right output for the input that was loaded last. */
bool repeat_is_answered(const trial *trial);

/* Stops a trial whose untimed hooks give the output without `run`. A device must have run once. */
void repeat_without_run(trial *trial);

/* Stops a device's trial whose work is still going on when the timer stops, as on a queue of its
 * own. Its download then waits for that work, and so gets shorter after a pause. */
void repeat_with_pauses(trial *trial);

#endif
