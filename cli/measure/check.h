/* Checks what a repetition has left, and stops the trial if anything is wrong. */
#ifndef CLI_MEASURE_CHECK_H
#define CLI_MEASURE_CHECK_H

#include "cli/measure/trial.h"

/* The outputs in the first `count` slots. It moves the trial on to its next inputs. */
void check_outputs(trial *trial, size_t count);

/* The guard bytes and the inputs. Damage to those lasts, so once in a turn is enough. */
void check_surroundings(trial *trial);

/* Whether the first slot holds the right output for the input that was loaded last. It stops
 * nothing. */
bool output_is_right(const trial *trial);

#endif
