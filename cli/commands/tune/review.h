/* The last look at the changes together. Small losses can add up, and a value can suit the unseen
 * inputs better than the jobs themselves. */
#ifndef CLI_COMMANDS_TUNE_REVIEW_H
#define CLI_COMMANDS_TUNE_REVIEW_H

#include "cli/commands/tune/tuner.h"

/* Takes back changes while a job is slower than it was under `before`. */
void review_changes(tuner *tuner, const params *before);

#endif
