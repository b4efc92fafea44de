/* Runs a plan: makes each point's input, forms the heats that take turns, and reports every case.
 */
#ifndef CLI_MEASURE_SWEEP_H
#define CLI_MEASURE_SWEEP_H

#include "cli/measure/trial.h"

typedef struct {
    void *context;
    /* Called between turns, when nothing is being timed. */
    void (*before_turn)(void *context, const planned_case *planned);
    /* Called once per case, in the plan's order. Returning false ends the sweep early. */
    bool (*finished)(void *context, const trial *trial);
} sweep_observer;

void sweep_run(const plan *plan, const run_settings *settings, sweep_observer observer);

#endif
