#ifndef CLI_COMMANDS_SETTINGS_H
#define CLI_COMMANDS_SETTINGS_H

#include "cli/commands/command.h"
#include "cli/measure/trial.h"

/* The options that say how cases are measured. */
bool read_settings(run_settings *settings, const arguments *arguments, error_info *error);

/* The devices that --device names. If there is no OpenCL device at all, `absence` says why. */
bool choose_devices(const char *wanted, device_info_list *chosen, error_info *absence,
                    error_info *error);

#endif
