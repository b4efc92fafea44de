/* A lap is one short timing of a built-in case under a profile. This is the worker that runs them.
 */
#ifndef CLI_MEASURE_LAP_H
#define CLI_MEASURE_LAP_H

#include "cli/base/child.h"
#include "cli/measure/trial.h"

typedef struct {
    const planned_case *planned;
    uint64_t seed;
    size_t side; /* 0 or 1; the worker keeps a profile prepared on each, to take turns */
    /* Starts a comparison: both sides are released, and each is prepared at its next lap. A side's
     * profile is read only then. */
    bool afresh;
    size_t text_bytes; /* of the profile that follows */
} lap_order;

typedef struct {
    bool ok;
    double ns;           /* of a repetition */
    double waited_share; /* of the lap, in which the worker's first thread waited for a CPU */
    error_info error;
} lap_report;

/* For child_start(), with run_settings. It ends after a failure. */
void lap_worker_main(channel *parent, void *settings);

#endif
