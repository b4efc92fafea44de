/* Untimed experiments that catch an implementation whose work escapes the timer. */
#ifndef CLI_MEASURE_PROBES_H
#define CLI_MEASURE_PROBES_H

#include "cli/measure/trial.h"

/* Stops a trial whose untimed hooks give the output without `run`. A device must have run once. */
void probe_without_run(trial *trial);

/* Stops a device's trial whose work is still going on when the timer stops, as on a queue of its
 * own. Its download then waits for that work, and so gets shorter after a pause. */
void probe_with_pauses(trial *trial);

#endif
