/* Decides what goes into the profile, and saves it after every change. */
#ifndef CLI_COMMANDS_TUNE_DECISIONS_H
#define CLI_COMMANDS_TUNE_DECISIONS_H

#include "cli/commands/tune/tuner.h"

/* The starting profile's values stay in an area only if they hold against the defaults. Otherwise
 * the search still tries them one by one. */
void judge_start(tuner *tuner, area *area);

/* Gives all its knobs their defaults. */
void reset_area(tuner *tuner, area *area);

/* Keeps the value if it wins on unseen inputs, and loses on none. */
bool keep_if_confirmed(tuner *tuner, const knob *knob, param value);

/* Changes the profile in memory, and forgets the timings that this outdates. */
void apply_value(tuner *tuner, const knob *knob, param value);

#endif
