#ifndef CLI_COMMANDS_SETTINGS_H
#define CLI_COMMANDS_SETTINGS_H

#include "cli/commands/command.h"
#include "cli/measure/trial.h"

/* The options that say how cases are measured. */
bool read_settings(run_settings *settings, const arguments *arguments, pb_error *error);

/* Moves the devices that --device names to the front, and counts them. With no OpenCL device at all
 * the count is 0 and `absence` says why. Free `devices`. */
bool choose_devices(const char *wanted, ocl_info **devices, size_t *count, pb_error *absence,
                    pb_error *error);

#endif
