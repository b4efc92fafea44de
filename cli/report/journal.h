/* A run's results, kept safe while it goes on: saved every few seconds, and when a signal ends it.
 */
#ifndef CLI_REPORT_JOURNAL_H
#define CLI_REPORT_JOURNAL_H

#include "cli/measure/json.h"
#include "cli/report/output.h"

/* The caller sets the first three fields and zeroes the rest. */
typedef struct journal {
    cJSON *document;
    const output *output;
    /* Called after the last save, just before a signal ends the program. */
    void (*interrupted)(const struct journal *journal);

    bool saved; /* at least once */
    bool changed, failed;
    pb_error failure;
    uint64_t saved_at;
    double save_ns;
} journal;

/* Hands SIGINT and SIGTERM to a thread of their own, for the rest of the program. Call it before
 * any other thread starts: OpenCL drivers replace signal handlers, but no handler runs for a signal
 * that every thread blocks. */
bool journal_watch_signals(pb_error *error);

/* Makes this the journal that a signal saves. */
void journal_start(journal *journal);

/* Takes over a case's record. False once a save has failed. */
bool journal_add(journal *journal, cJSON *record);

/* A moment when nothing is being timed, so a save that is due disturbs nothing. */
void journal_idle(journal *journal);

/* Saves the document as complete, unless a save has failed. */
bool journal_finish(journal *journal, pb_error *error);

#endif
