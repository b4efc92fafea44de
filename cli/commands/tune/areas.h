/* Turns the options of `pbench tune` into the areas that it tunes. */
#ifndef CLI_COMMANDS_TUNE_AREAS_H
#define CLI_COMMANDS_TUNE_AREAS_H

#include "cli/commands/tune/tuner.h"

/* It also chooses the device, reads --input, and plans the user's own jobs, if any. */
bool plan_areas(tuner *tuner, const arguments *typed, error_info *error);

#endif
