#ifndef CLI_COMMANDS_RESUME_H
#define CLI_COMMANDS_RESUME_H

#include "cli/commands/setup.h"

/* If `path` holds part of the sweep that `*document` has begun, on the same machine: continues that
 * document instead, and drops what it has from the plan. It never writes the file. */
bool resume_document(cJSON **document, plan *plan, const char *path, pb_error *error);

#endif
