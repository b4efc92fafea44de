/* One side of the gate: a pbench executable, or this one with a plug-in. */
#ifndef CLI_COMMANDS_GATE_SIDE_H
#define CLI_COMMANDS_GATE_SIDE_H

#include "cli/commands/words.h"
#include "cli/measure/json.h"
#include "datasets/support/error.h"

typedef struct side {
    const char *role; /* "base" or "new" */
    const char *path;
    bool is_plugin;
} side;

bool side_open(side *side, const char *role, const char *path, pb_error *error);

/* Whether both are the same bytes. */
bool sides_are_identical(const side *a, const side *b);

/* Runs `run OPTIONS` in a fresh process. Gives its results even if some of their cases failed; or
 * NULL, with ERROR_INPUT if it refused the options. */
cJSON *side_run(const side *side, const word_list *options, pb_error *error);

#endif
