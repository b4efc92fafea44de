#include "cli/commands/tune/status.h"

#include "cli/report/grid.h"
#include "cli/report/progress.h"
#include "datasets/support/clock.h"
#include "datasets/support/text.h"

#include <math.h>
#include <unistd.h>

static const char *present_step = "";
static const char *shown_clock;

static const char *minutes(double ns) {
    const double seconds = floor(ns / 1e9);
    return interned("%.0f:%02.0f", floor(seconds / 60), fmod(seconds, 60));
}

static const char *clock_text(const tuner *tuner) {
    return interned("[%s of %s]", minutes(clock_ns_since(tuner->started)),
                    minutes(tuner->budget_ns));
}

void status_tick(const tuner *tuner) {
    if (tuner->quiet || shown_clock == clock_text(tuner))
        return;
    shown_clock = clock_text(tuner);
    progress_draw(joined(shown_clock, " ", present_step));
}

void status_step(const tuner *tuner, const char *step) {
    present_step = step;
    shown_clock = NULL;
    status_tick(tuner);
    if (!isatty(STDERR_FILENO))
        status_say(tuner, "%s", step);
}

static void say(const char *start, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
static void say(const char *start, const char *format, va_list arguments) {
    progress_clear();
    print_line(stderr, "%s %s", start, intern_owned(text_from_list(format, arguments)));
}

void status_say(const tuner *tuner, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!tuner->quiet)
        say(clock_text(tuner), format, arguments);
    va_end(arguments);
}

void status_warn(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("pbench:", format, arguments);
    va_end(arguments);
}
