/* Progress on standard error. On a terminal it is one line that updates. Anywhere else, each case
 * that finishes gets a line of its own:
 *
 *     [DONE/TOTAL] ID: TIME
 *     [DONE/TOTAL] ID: STATUS: REASON
 *
 * The gate counts these lines to see that a side is still at work. A side may be any release of
 * pbench, so the start of the line, up to the slash, must never change. */
#ifndef CLI_REPORT_PROGRESS_H
#define CLI_REPORT_PROGRESS_H

#include "cli/model/result.h"

typedef struct {
    size_t total, done;
    bool quiet; /* only failures are reported */
    uint64_t finished_at;
    double recent_ns, recent_cases; /* sums in which older cases count for less */
} progress;

progress progress_start(size_t total, bool quiet);
void progress_running(progress *progress, const char *id);
void progress_finished(progress *progress, const result *item);

/* On a terminal, replaces the line that updates. */
void progress_draw(const char *line);

/* Makes way for other output. */
void progress_clear(void);

/* How many finished cases a process has reported in this text, which is its standard error. */
size_t progress_count_finished(const char *messages);

#endif
