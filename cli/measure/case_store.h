/* Keeps built-in cases with their inputs and slots, so that a worker can return to them at once. */
#ifndef CLI_MEASURE_CASE_STORE_H
#define CLI_MEASURE_CASE_STORE_H

#include "cli/measure/trial.h"

/* A case is taken only if there is memory to prepare it so many times. */
enum { PREPARED_AT_ONCE = 2 };

typedef struct {
    case_group group;
    trial trial; /* bound and staged, or stopped; the store never prepares or releases it */
    uint64_t seed;
    pbench_job blank; /* its job, before any hook has seen it */
    size_t bytes;
    bool is_calibrated;
} kept_case;

typedef struct {
    const run_settings *settings;
    worker_status status;
    size_t room;               /* for all that is kept */
    LIST_OF(kept_case *) kept; /* the latest last */
} case_store;

case_store case_store_new(const run_settings *settings);

/* It may drop other cases to make room, so none may be prepared. */
kept_case *case_store_take(case_store *store, const planned_case *planned, uint64_t seed);

#endif
