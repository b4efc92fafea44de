#include "cli/measure/stopwatch.h"

#include "cli/base/units.h"
#include "cli/machine/affinity.h"
#include "datasets/support/clock.h"

#include <math.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>

stopwatch stopwatch_new(const run_settings *settings) {
    return (stopwatch){settings, .signals = signals_watch()};
}

static int end_worker(stopwatch *watch) {
    kill(watch->worker.child, SIGKILL);
    const int ending = child_wait(&watch->worker);
    watch->worker = (channel){0};
    return ending;
}

void stopwatch_stop(stopwatch *watch) {
    if (watch->worker.child)
        end_worker(watch);
}

/* False if the time runs out first, or a signal interrupts. A worker that dies closes its socket.
 */
static bool await_worker(stopwatch *watch, double seconds) {
    const uint64_t start = clock_ns();
    for (;;) {
        const double left_ms = ceil(seconds * 1e3 - clock_ns_since(start) / 1e6);
        struct pollfd sources[] = {{fileno(watch->worker.stream), POLLIN, 0},
                                   {watch->signals.descriptor, POLLIN, 0}};
        poll(sources, COUNT_OF(sources), (int)fmin(fmax(left_ms, 0), INT32_MAX));
        if (signals_interrupted(&watch->signals))
            return false;
        if (sources[0].revents || left_ms <= 0)
            return sources[0].revents != 0;
    }
}

lap_report stopwatch_lap(stopwatch *watch, lap_order order, const char *text, double seconds) {
    lap_report report = {0};
    if (!watch->worker.child &&
        !child_start(&watch->worker, lap_worker_main, (void *)watch->settings, &report.error))
        return report;
    order.text_bytes = strlen(text);
    send(fileno(watch->worker.stream), &order, sizeof order, MSG_NOSIGNAL);
    send(fileno(watch->worker.stream), text, order.text_bytes, MSG_NOSIGNAL);
    const bool answers = await_worker(watch, seconds);
    if (answers)
        exchange_bytes(&watch->worker, &report, sizeof report);
    if (report.ok)
        return report;
    const bool died = watch->worker.broken;
    const int ending = end_worker(watch);
    if (!answers)
        error_set(&report.error, ERROR_MACHINE, "it gave no answer within %s",
                  format_time(seconds * 1e9));
    else if (died)
        error_set(&report.error, ERROR_MACHINE, "it %s", child_fate(ending));
    return report;
}

typedef struct {
    const device_info *device;
    pb_cl_options options;
    bool cpu_shape;
} shape_question;

static bool find_shape(void *context, error_info *error) {
    shape_question *question = context;
    affinity_widen(true);
    ocl_device *device = ocl_open(question->device, question->options, error);
    question->cpu_shape = device && device->handles.cpu_shape;
    return device != NULL;
}

static void exchange_shape(channel *channel, void *context) {
    exchange_bytes(channel, &((shape_question *)context)->cpu_shape, sizeof(bool));
}

bool device_takes_cpu_shape(const device_info *device, pb_cl_options options, bool *cpu_shape,
                            error_info *error) {
    shape_question question = {device, options, false};
    const bool ok = child_ask("the OpenCL driver", find_shape, exchange_shape, &question, error);
    *cpu_shape = question.cpu_shape;
    return ok;
}
