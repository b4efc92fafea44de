#ifndef CLI_COMMANDS_SETTINGS_H
#define CLI_COMMANDS_SETTINGS_H

#include "cli/commands/command.h"
#include "cli/measure/trial.h"

/* The options that say how cases are measured. */
bool read_settings(run_settings *settings, const arguments *arguments, error_info *error);

/* Reads --profile, if it is given, and says which of its names are passed over. It fails if the
 * profile names another CPU, or another device than one of these. */
bool read_profile_option(profile *profile, const arguments *arguments, device_info_list devices,
                         error_info *error);

/* The devices that --device names. If there is no OpenCL device at all, `absence` says why. */
bool choose_devices(const char *wanted, device_info_list *chosen, error_info *absence,
                    error_info *error);

#endif
