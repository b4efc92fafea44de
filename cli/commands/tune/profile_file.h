/* The profile that `pbench tune` starts from, and the one that it writes. */
#ifndef CLI_COMMANDS_TUNE_PROFILE_FILE_H
#define CLI_COMMANDS_TUNE_PROFILE_FILE_H

#include "cli/commands/tune/tuner.h"

/* Gives every knob its default, or its value in --profile or --map, and names the hardware. */
bool start_settings(tuner *tuner, const arguments *typed, error_info *error);

/* It has no key unless the name is a setting's. */
param default_of(const tuner *tuner, const char *name);

/* As a profile has it. A value with no key is a cell that is left to the built-in rule. */
const char *value_text(param value);

static inline bool values_differ(param a, param b) {
    return value_text(a) != value_text(b);
}

/* A profile with these settings and nothing else. It is interned. */
const char *settings_text(const params *settings);

/* Replaces the file. A stream can be written only once, so it waits until `is_last`. An earlier
 * profile stays until something has changed, or tuning has ended without an interruption. */
bool save_profile(tuner *tuner, bool is_last);

#endif
