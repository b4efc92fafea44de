/* What `pbench tune` can change, and the jobs on which it tries each thing. */
#ifndef CLI_COMMANDS_TUNE_KNOBS_H
#define CLI_COMMANDS_TUNE_KNOBS_H

#include "cli/commands/tune/tuner.h"

/* Gives each area its knobs from the table of settings, and their jobs unless it has its own. */
void plan_knobs(tuner *tuner);

#endif
