/* Progress on standard error: one line that updates on a terminal, and otherwise a line per case.
 */
#ifndef CLI_REPORT_PROGRESS_H
#define CLI_REPORT_PROGRESS_H

#include "cli/report/result.h"

typedef struct {
    size_t total, done;
    bool quiet; /* only failures are reported */
    uint64_t finished_at;
    double recent_ns, recent_cases; /* sums in which older cases count for less */
} progress;

progress progress_start(size_t total, bool quiet);
void progress_running(progress *progress, const char *id);
void progress_finished(progress *progress, const result *item);

/* Makes way for other output. */
void progress_clear(void);

#endif
