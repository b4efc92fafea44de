/* Each case over its runs, and the lasting steps in its time. */
#ifndef CLI_ANALYSIS_HISTORY_H
#define CLI_ANALYSIS_HISTORY_H

#include "cli/analysis/group.h"

/* One case on one processor, under one profile. CI machines get a new host name for each job, so
 * the host is no part of it. */
typedef struct {
    const char *name;
    result_list runs;     /* the oldest first */
    const double *levels; /* the lasting time at each */
} history;
typedef LIST_OF(history) history_list;

/* `threshold` is the smallest step, as a fraction. */
history_list histories_in(result_list timed, double threshold);

static inline bool history_steps_at(const history *past, size_t run) {
    return run > 0 && past->levels[run] != past->levels[run - 1];
}

/* The first run after the latest step, or 0 if there is no step. */
size_t history_latest_step(const history *past);

enum { RECENT_RUNS = 5 };

/* Whether the latest step is a slowdown that began within the last RECENT_RUNS. */
bool history_slowed_recently(const history *past);

#endif
