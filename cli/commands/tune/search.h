/* Looks for a better value of one knob. Short timings only suggest values, and the best of many
 * noisy ones always looks better than it is. So a value is kept only once it has won on unseen
 * inputs. */
#ifndef CLI_COMMANDS_TUNE_SEARCH_H
#define CLI_COMMANDS_TUNE_SEARCH_H

#include "cli/commands/tune/tuner.h"

/* The values that seem to gain, the likeliest first. With `finely`, it takes small steps too, and
 * times them for longer. */
params search_knob(tuner *tuner, knob *knob, bool finely);

#endif
