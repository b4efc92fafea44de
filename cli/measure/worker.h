/* The child process that measures. It makes each point's input, forms the groups that take turns,
 * and reports every case to its parent. */
#ifndef CLI_MEASURE_WORKER_H
#define CLI_MEASURE_WORKER_H

#include "cli/base/child.h"
#include "cli/measure/trial.h"

typedef struct {
    const plan *plan;
    const run_settings *settings;
    size_t first, end; /* it measures those in this range that are not done */
    worker_status *status;
} worker_orders;

/* The worker then waits for one byte, so that its parent never competes with a timed run. */
typedef struct {
    size_t index;      /* in the plan */
    size_t line_bytes; /* of the printed result that follows; 0 if the case only takes a turn */
} worker_message;

/* For child_start(), with worker_orders. */
void worker_main(channel *parent, void *orders);

#endif
