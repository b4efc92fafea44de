/* Runs a side's process so that it can neither hang the gate nor leave anything running. */
#ifndef CLI_COMMANDS_GATE_PROCESS_H
#define CLI_COMMANDS_GATE_PROCESS_H

#include "datasets/support/base.h"

typedef struct {
    int start_error; /* an errno, or 0 if it started */
    bool timed_out;
    int status;              /* as waitpid() gives it */
    char *output, *messages; /* its standard output and error; free both */
} process_outcome;

/* `variable` is a NAME=VALUE for its environment, or NULL. The process times out when
 * `timeout_ns` pass without a new line of progress on its standard error. */
process_outcome process_run(char *const *words, const char *variable, double timeout_ns);

#endif
