/* Whether trials fit in memory. */
#ifndef CLI_MEASURE_FOOTPRINT_H
#define CLI_MEASURE_FOOTPRINT_H

#include "cli/measure/trial.h"

typedef struct footprint {
    size_t shared; /* the most that any of the trials needs, since they take turns */
    size_t host;   /* all else on the host */
    size_t device; /* on the OpenCL device */
    size_t host_limit, device_limit;
} footprint;

/* An empty footprint within the memory that is free now, plus `reclaimed` bytes that are in use but
 * will be counted again. */
footprint footprint_start(const planned_case *planned, bool cold, size_t reclaimed);

/* Adds the trial if it fits; otherwise leaves the footprint and says what is short. */
bool footprint_add(footprint *footprint, const trial *trial, error_info *error);

#endif
