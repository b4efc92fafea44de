/* Shares the budget among the areas, and takes their knobs in turn. */
#ifndef CLI_COMMANDS_TUNE_SCHEDULE_H
#define CLI_COMMANDS_TUNE_SCHEDULE_H

#include "cli/commands/tune/tuner.h"

/* Tunes until nothing gains any more, the time is up, or a signal comes. It saves every change. */
void tune_areas(tuner *tuner);

#endif
