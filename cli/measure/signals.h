/* The signals that end a command which has workers, and that a worker has ended. */
#ifndef CLI_MEASURE_SIGNALS_H
#define CLI_MEASURE_SIGNALS_H

#include "datasets/support/base.h"

typedef struct {
    int descriptor;   /* to poll, and to close */
    int interruption; /* SIGINT, SIGTERM or SIGHUP once one has come, and until then 0 */
} signal_watch;

/* Blocks those signals and SIGCHLD for good. */
signal_watch signals_watch(void);

/* Reads the signals that have come, and says whether there has been an interruption. */
bool signals_interrupted(signal_watch *watch);

#endif
