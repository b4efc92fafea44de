/* Times built-in cases under one profile after another, in a worker that keeps their inputs. Every
 * repetition is checked, as in a sweep. After any failure a fresh worker takes over. */
#ifndef CLI_MEASURE_STOPWATCH_H
#define CLI_MEASURE_STOPWATCH_H

#include "cli/measure/lap.h"
#include "cli/measure/signals.h"

typedef struct {
    const run_settings *settings;
    signal_watch signals;
    channel worker; /* its `child` is 0 while there is none */
} stopwatch;

/* SIGINT, SIGTERM and SIGHUP stay blocked from here on. Plan every case before the first lap. */
stopwatch stopwatch_new(const run_settings *settings);

/* `text` is the profile. The lap fails if it takes more than `seconds`, or is interrupted. */
lap_report stopwatch_lap(stopwatch *watch, lap_order order, const char *text, double seconds);

/* Ends the worker. */
void stopwatch_stop(stopwatch *watch);

/* Whether the device gets the CPU shape of the kernels. A child process finds that out. */
bool device_takes_cpu_shape(const device_info *device, pb_cl_options options, bool *cpu_shape,
                            error_info *error);

#endif
