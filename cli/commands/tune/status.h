/* The progress of `pbench tune`, on standard error. */
#ifndef CLI_COMMANDS_TUNE_STATUS_H
#define CLI_COMMANDS_TUNE_STATUS_H

#include "cli/commands/tune/tuner.h"

/* What it does next. On a terminal this is one line that updates, and elsewhere a line each. */
void status_step(const tuner *tuner, const char *step);

/* Updates the clock on a terminal. */
void status_tick(const tuner *tuner);

/* A line that stays. --quiet leaves out the first kind, but not the second. */
void status_say(const tuner *tuner, const char *format, ...) PRINTF_LIKE(2, 3);
void status_warn(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
