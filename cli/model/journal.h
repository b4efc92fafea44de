/* A run's results, kept safe while it goes on by saving them every few seconds. */
#ifndef CLI_MODEL_JOURNAL_H
#define CLI_MODEL_JOURNAL_H

#include "cli/model/plan.h"
#include "cli/model/result_set.h"

/* The caller sets the first three fields and zeroes the rest. */
typedef struct {
    output *output;
    result_set results;
    const run_info *run; /* that new results belong to */

    lookup places; /* the plan's cases by id */
    bool saved;    /* at least once */
    bool changed, has_measured, failed;
    error_info failure;
    uint64_t saved_at;
    double save_ns;
} journal;

/* The file will keep the plan's order, in whatever order its cases finish. */
void journal_start(journal *journal, const plan *plan);

/* A crash is saved at once, in case the machine goes down with it. */
const result *journal_add(journal *journal, result item);

/* A save waits longer unless the worker is `idle`, since it might disturb a timing. */
void journal_save_if_due(journal *journal, bool idle);

/* The last save, unless an earlier one has failed. */
bool journal_finish(journal *journal, bool complete, error_info *error);

#endif
