#include "cli/report/progress.h"

#include "cli/base/units.h"
#include "datasets/support/clock.h"
#include "datasets/support/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* Sweeps grow, so recent cases say more about those to come. */
#define MEMORY_PER_CASE 0.95
enum { USUAL_COLUMNS = 80 };

static bool line_is_drawn;

progress progress_start(size_t total, bool quiet) {
    return (progress){.total = total, .quiet = quiet, .finished_at = clock_ns()};
}

void progress_clear(void) {
    if (line_is_drawn)
        fputs("\r\033[K", stderr);
    line_is_drawn = false;
}

void progress_draw(const char *line) {
    struct winsize window = {0};
    if (!isatty(STDERR_FILENO))
        return;
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    fprintf(stderr, "\r%.*s\033[K", (window.ws_col ? window.ws_col : USUAL_COLUMNS) - 1, line);
    line_is_drawn = true;
}

void progress_running(progress *progress, const char *id) {
    if (progress->quiet || !isatty(STDERR_FILENO))
        return;
    char *line = text_new("[%zu/%zu] ", progress->done, progress->total);
    if (progress->done) {
        const double left = ceil(progress->recent_ns / progress->recent_cases / 1e9 *
                                 (double)(progress->total - progress->done));
        text_append(&line, "%.0f:%02.0f left  ", floor(left / 60), fmod(left, 60));
    }
    text_append(&line, "%s", id);
    progress_draw(text_flatten(line));
    free(line);
}

void progress_finished(progress *progress, const result *item) {
    progress->done++;
    progress->recent_ns =
        progress->recent_ns * MEMORY_PER_CASE + clock_ns_since(progress->finished_at);
    progress->recent_cases = progress->recent_cases * MEMORY_PER_CASE + 1;
    progress->finished_at = clock_ns();

    const bool failed = item->status == CASE_WRONG || item->status == CASE_ERROR;
    if (!failed && (progress->quiet || isatty(STDERR_FILENO)))
        return;
    progress_clear();
    fprintf(stderr, "[%zu/%zu] %s: ", progress->done, progress->total, item->id);
    if (item->status == CASE_OK)
        fprintf(stderr, "%s\n", format_time(item->time.median));
    else
        fprintf(stderr, "%s: %s\n", status_names[item->status], item->reason);
}

size_t progress_count_finished(const char *messages) {
    size_t count = 0;
    for (const char *line = messages; *line; line += *line == '\n') {
        count += *line == '[' && line[1 + strspn(line + 1, "0123456789")] == '/';
        line += strcspn(line, "\n");
    }
    return count;
}
