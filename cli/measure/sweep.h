/* Runs a plan in worker processes, so that a case which crashes, exits or hangs costs only itself.
 * One worker serves case after case, and a fresh one takes over after each such failure or wrong
 * output. The cases that were taking turns with the failed one then start again. */
#ifndef CLI_MEASURE_SWEEP_H
#define CLI_MEASURE_SWEEP_H

#include "cli/measure/trial.h"

/* Nothing is being timed during these calls, but for `waiting` with NULL. */
typedef struct {
    void *context;
    /* Optional: called before some turns, and with NULL about every second of a long one. */
    void (*waiting)(void *context, const planned_case *next);
    /* Is given each case's result, in any order. Returning false ends the sweep early. */
    bool (*finished)(void *context, result item);
} sweep_observer;

/* Measures the cases that are not `done`, and marks them so. It gives the signal that interrupted
 * it (SIGINT, SIGTERM or SIGHUP), or 0. Those signals stay blocked afterwards. */
int sweep_run(const plan *plan, const run_settings *settings, sweep_observer observer);

#endif
