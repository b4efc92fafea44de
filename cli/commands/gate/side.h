/* One side of the gate: a pbench executable, a script around one, or this one with a plug-in. */
#ifndef CLI_COMMANDS_GATE_SIDE_H
#define CLI_COMMANDS_GATE_SIDE_H

#include "cli/model/result_set.h"

typedef enum { SIDE_SCRIPT, SIDE_EXECUTABLE, SIDE_PLUGIN } side_kind;

typedef struct side {
    const char *role; /* "base" or "new" */
    const char *path;
    side_kind kind;
    text_list libraries;  /* the shared objects that its traced runs loaded */
    text_list warnings;   /* what its runs said, each once */
    const char *run_json; /* its build and machine, as its first results gave them; or NULL */
} side;

bool side_open(side *side, const char *role, const char *path, error_info *error);

/* Runs `run OPTIONS` in a fresh process, and gives its results even if some of their cases failed.
 * It fails with ERROR_INPUT if the side refused the options. */
bool side_run(side *side, text_list options, bool traced, double timeout_ns, result_set *results,
              error_info *error);

#endif
