#ifndef CLI_COMMANDS_RESUME_H
#define CLI_COMMANDS_RESUME_H

#include "cli/commands/setup.h"

/* If `path` holds part of this sweep, from this machine: reads it into `results`, and marks the
 * plan's cases that are `done`. A case that failed is done; one that lacked memory is not. */
bool resume(result_set *results, const sweep_setup *setup, const char *path, error_info *error);

#endif
