/* How `pbench tune` ends: a last timing of each job before and after, and what it found. */
#ifndef CLI_COMMANDS_TUNE_OUTCOME_H
#define CLI_COMMANDS_TUNE_OUTCOME_H

#include "cli/commands/tune/tuner.h"
#include "cli/report/grid.h"

typedef struct {
    grid table;
    size_t jobs, timed; /* those that belong in it, and those for which the time sufficed */
} outcome;

outcome time_outcome(tuner *tuner);
void print_outcome(const tuner *tuner, const outcome *found, FILE *stream);

#endif
