/* Which runs were on the same machine, and what to call it.
 *
 * Two runs were on the same processor if their CPUs agree, and so do their `machine` labels if both
 * have one. They were on the same machine if they also have the same label, or else the same host.
 * An older run may agree with several newer ones, and then belongs with the earliest. */
#ifndef CLI_MODEL_IDENTITY_H
#define CLI_MODEL_IDENTITY_H

#include "cli/model/result.h"

typedef LIST_OF(run_info *) run_list;

/* Sets each run's `computer` and `processor`, and returns the number of machines. */
size_t identify_machines(run_list runs);

#endif
