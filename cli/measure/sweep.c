#include "cli/measure/sweep.h"

#include "cli/measure/record.h"
#include "cli/measure/signals.h"
#include "cli/measure/worker.h"
#include "cli/model/result_json.h"
#include "datasets/support/memory.h"

#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* The clock is read in ticks, so that time spent suspended does not count towards a timeout. */
#define LONGEST_TICK_SECONDS 1.0
enum { TICKS_PER_TIMEOUT = 8 };

typedef struct {
    worker_orders orders;
    sweep_observer observer;
    signal_watch signals;
    bool stopped;
} sweep;

typedef enum { WORKER_DIED, WORKER_HANGS, WORKER_DISMISSED } worker_fate;

static void deliver(sweep *sweep, size_t index, result item) {
    sweep->orders.plan->items[index].done = true;
    sweep->stopped = !sweep->observer.finished(sweep->observer.context, item);
}

static void deliver_error(sweep *sweep, size_t index, const char *reason) {
    result item = record_case(&sweep->orders.plan->items[index], CASE_ERROR, reason);
    item.crashed = true;
    deliver(sweep, index, item);
}

/* Handles the worker's next message, and says whether the worker may go on. */
static bool receive(sweep *sweep, channel *worker) {
    worker_message message;
    exchange_bytes(worker, &message, sizeof message);
    char *line = array_new(message.line_bytes + 1, 1);
    exchange_bytes(worker, line, message.line_bytes);
    result item = {0};
    error_info error;
    if (!worker->broken && *line && result_parse(line, &item, &error))
        deliver(sweep, message.index, item);
    else if (!worker->broken && *line)
        deliver_error(sweep, message.index, interned("its result is invalid: %s", error.message));
    else if (!worker->broken && sweep->observer.waiting)
        sweep->observer.waiting(sweep->observer.context, &sweep->orders.plan->items[message.index]);
    free(line);
    if (item.status == CASE_WRONG || sweep->stopped)
        return false;
    send(fileno(worker->stream), "", 1, MSG_NOSIGNAL);
    return true;
}

static bool has_exited(const channel *worker) {
    siginfo_t info = {0};
    waitid(P_PID, (id_t)worker->child, &info, WEXITED | WNOHANG | WNOWAIT);
    return info.si_pid != 0;
}

static worker_fate watch(sweep *sweep, channel *worker) {
    const worker_status *status = sweep->orders.status;
    const double timeout = sweep->orders.settings->chosen.timeout;
    const double tick =
        fmin(timeout > 0 ? timeout / TICKS_PER_TIMEOUT : INFINITY, LONGEST_TICK_SECONDS);
    double stalled = 0;
    for (;;) {
        const uint64_t steps = status->steps;
        struct pollfd sources[] = {{worker->broken ? -1 : fileno(worker->stream), POLLIN, 0},
                                   {sweep->signals.descriptor, POLLIN, 0}};
        const bool ticked = poll(sources, COUNT_OF(sources), (int)ceil(tick * 1000)) == 0;
        const bool stuck = status->step && status->steps == steps;
        stalled = stuck ? stalled + (ticked ? tick : 0) : 0;
        if (signals_interrupted(&sweep->signals) || (sources[0].revents && !receive(sweep, worker)))
            return WORKER_DISMISSED;
        if ((worker->broken || !sources[0].revents) && has_exited(worker))
            return WORKER_DIED;
        if (timeout > 0 && stalled >= timeout)
            return WORKER_HANGS;
        if (ticked && sweep->observer.waiting)
            sweep->observer.waiting(sweep->observer.context, NULL);
    }
}

static size_t first_undone(const sweep *sweep, size_t from, size_t end) {
    while (from < end && sweep->orders.plan->items[from].done)
        from++;
    return from;
}

/* Whether a crash may come from memory that another case's plug-in had damaged. */
static bool may_be_victim(const worker_status *status, const planned_case *planned, int ending) {
    const int signal = WIFSIGNALED(ending) ? WTERMSIG(ending) : 0;
    return (signal == SIGSEGV || signal == SIGBUS || signal == SIGABRT) && status->has_plugins &&
           !(status->step && planned->contender->path);
}

/* Either one more case is done after this, or it has used up one of its two second chances. */
static void settle_failure(sweep *sweep, worker_fate fate, int ending) {
    const worker_orders *orders = &sweep->orders;
    const worker_status *status = orders->status;
    size_t index =
        status->planned ? (size_t)(status->planned - orders->plan->items) : orders->first;
    if (sweep->orders.plan->items[index].done)
        index = first_undone(sweep, orders->first, orders->end);
    const char *where = status->step ? status->step : "the harness";
    const char *reason = fate == WORKER_HANGS ? interned("no answer from %s within --timeout %g s",
                                                         where, orders->settings->chosen.timeout)
                                              : interned("it %s in %s", child_fate(ending), where);
    if (index == orders->end) {
        if (ending != 0)
            fprintf(stderr, "pbench: a worker had finished its cases, and then: %s\n", reason);
        return;
    }
    planned_case *planned = &orders->plan->items[index];
    if (fate == WORKER_DIED && status->piloting && !planned->no_pilot)
        planned->no_pilot = true;
    else if (may_be_victim(status, planned, ending) && !planned->alone)
        planned->alone = true;
    else
        deliver_error(sweep, index, reason);
}

static void run_worker(sweep *sweep) {
    worker_orders *orders = &sweep->orders;
    const planned_case *cases = orders->plan->items;
    orders->end = orders->first + 1;
    while (!cases[orders->first].alone && orders->end < orders->plan->count &&
           (cases[orders->end].done || !cases[orders->end].alone))
        orders->end++;
    *orders->status = (worker_status){.steps = 0};
    channel worker;
    error_info error;
    if (!child_start(&worker, worker_main, orders, &error)) {
        deliver_error(sweep, orders->first, error.message);
        return;
    }
    const worker_fate fate = watch(sweep, &worker);
    kill(worker.child, SIGKILL);
    const int ending = child_wait(&worker);
    /* A terminal's signal reaches the worker too, and is then no fault of its case. */
    if (!signals_interrupted(&sweep->signals) && fate != WORKER_DISMISSED)
        settle_failure(sweep, fate, ending);
}

int sweep_run(const plan *plan, const run_settings *settings, sweep_observer observer) {
    void *shared = mmap(NULL, sizeof(worker_status), PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    sweep sweep = {{plan, settings, .status = must(shared == MAP_FAILED ? NULL : shared)},
                   observer,
                   .signals = signals_watch()};
    while (!sweep.stopped && !sweep.signals.interruption &&
           (sweep.orders.first = first_undone(&sweep, sweep.orders.first, plan->count)) <
               plan->count)
        run_worker(&sweep);
    close(sweep.signals.descriptor);
    munmap(shared, sizeof(worker_status));
    return sweep.signals.interruption;
}
