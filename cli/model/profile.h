/* A profile as the program sees it: the library's settings, and the hardware that they are for. */
#ifndef CLI_MODEL_PROFILE_H
#define CLI_MODEL_PROFILE_H

#include "cli/model/hardware.h"
#include "datasets/support/error.h"

#include <pbench/algos.h>

typedef struct {
    const char *path;
    const pb_profile *loaded; /* it lasts as long as the command */
    params settings;          /* those that this release knows: numbers, and methods as text */
    params unknown;           /* the others, as text */
} profile;

/* Fails with ERROR_INPUT, naming the line. */
bool profile_read(profile *profile, const char *path, error_info *error);

/* The values of the lines `cpu` and `device`. */
const char *profile_cpu_text(const char *name, cpu_generation generation);
const char *profile_device_text(const device_info *device);

/* Fails with ERROR_INPUT if it names another CPU than `cpu`, or another device than one of these.
 */
bool profile_check_hardware(const profile *profile, const char *cpu, device_info_list devices,
                            error_info *error);

/* Sets a whole number as an integer, and any other as a real. */
void profile_set_number(params *settings, const char *name, double value);

#endif
