#include "cli/measure/lap.h"

#include "cli/base/proc.h"
#include "cli/measure/case_store.h"
#include "cli/measure/check.h"
#include "cli/measure/repeat.h"
#include "datasets/support/clock.h"
#include "datasets/support/memory.h"

#include <math.h>
#include <stdlib.h>
#include <sys/socket.h>

/* A sample takes about this long with its checks, or else is one repetition. Short ones come in
 * threes, so that an interrupt spoils only one. */
#define SAMPLE_NS 0.7e6
#define SHORT_SAMPLE_NS 2e6
/* A fresh plan runs this long before it is timed, since the coder adapts on its first calls. */
#define SETTLING_NS 3e6
/* A repetition this long has outlasted any cache that the other side left cold. */
#define SELF_WARMING_NS 5e6
enum { SHORT_SAMPLES = 3, MOST_UNLIKE_INPUTS = 8 };

typedef struct {
    pb_profile *profile; /* NULL unless it is prepared */
    pbench_job job;
} side;

typedef struct {
    case_store store;
    kept_case *current;
    side sides[PREPARED_AT_ONCE];
} lap_worker;

static void release_sides(lap_worker *worker) {
    for (side *next = worker->sides; next < worker->sides + PREPARED_AT_ONCE; next++) {
        if (next->profile && worker->current->trial.impl.release)
            worker->current->trial.impl.release(&next->job);
        pb_profile_free(next->profile);
        *next = (side){0};
    }
}

/* Nanoseconds per repetition. Inputs whose times differ are the same few in every sample. */
static double take_sample(trial *trial) {
    const instance *instance = trial->instance;
    const size_t pass =
        instance->unlike_inputs ? min_size(instance->inputs, MOST_UNLIKE_INPUTS) : trial->batch;
    const uint64_t start = clock_ns();
    double ns = 0;
    size_t done = 0;
    for (; done < trial->batch; done += pass) {
        trial->next_input = instance->unlike_inputs ? 0 : trial->next_input;
        ns += repeat(trial, pass);
    }
    trial->repetition_ns = clock_ns_since(start) / (double)done;
    return ns / (double)done;
}

static void prepare_side(kept_case *kept) {
    trial *trial = &kept->trial;
    TRIAL_HOOK(trial, accepts);
    trial->prepared = true;
    TRIAL_HOOK(trial, prepare);
    if (trial_on_device(trial))
        TRIAL_HOOK(trial, upload);
    const uint64_t start = clock_ns();
    repeat(trial, 1);
    while (trial_running(trial) && (!kept->is_calibrated || clock_ns_since(start) < SETTLING_NS)) {
        take_sample(trial);
        const double wanted = SAMPLE_NS / fmax(trial->repetition_ns, 1);
        if (!kept->is_calibrated && wanted >= 2 * (double)trial->batch)
            trial->batch = (size_t)fmin(wanted, 16 * (double)trial->batch);
        else
            kept->is_calibrated = true;
    }
}

static lap_report time_side(trial *trial) {
    const uint64_t start = clock_ns();
    const double waited = thread_waited_ns();
    if (trial_on_device(trial))
        TRIAL_HOOK(trial, upload);
    if (trial->repetition_ns < SELF_WARMING_NS)
        repeat(trial, divide_up(trial->batch, 2));
    double values[SHORT_SAMPLES];
    sample_list samples = {values, 0};
    const uint64_t first = clock_ns();
    values[samples.count++] = take_sample(trial);
    for (bool is_short = clock_ns_since(first) < SHORT_SAMPLE_NS;
         is_short && samples.count < SHORT_SAMPLES;)
        values[samples.count++] = take_sample(trial);
    check_surroundings(trial);
    return (lap_report){trial_running(trial), summarise(&samples).median,
                        (thread_waited_ns() - waited) / clock_ns_since(start), trial->reason};
}

static lap_report run_lap(lap_worker *worker, const lap_order *order, const char *text) {
    if (order->afresh && worker->current)
        release_sides(worker);
    if (order->afresh || !worker->current) {
        worker->current = case_store_take(&worker->store, order->planned, order->seed);
    }
    kept_case *kept = worker->current;
    trial *trial = &kept->trial;
    side *own = &worker->sides[order->side];
    trial->job = own->profile ? own->job : kept->blank;
    lap_report failure = {.error = trial->reason};
    if (!trial_running(trial))
        return failure;
    if (!own->profile) {
        pb_profile_fault fault;
        if (pb_profile_parse(text, order->text_bytes, &own->profile, &fault) != PB_OK) {
            error_set(&failure.error, ERROR_MACHINE, "%s", fault.message);
            return failure;
        }
        trial->job.profile = own->profile;
        prepare_side(kept);
    }
    const lap_report report = time_side(trial);
    own->job = trial->job;
    return report;
}

static bool receive(const channel *parent, void *data, size_t bytes) {
    return recv(fileno(parent->stream), data, bytes, MSG_WAITALL) == (ssize_t)bytes;
}

void lap_worker_main(channel *parent, void *settings) {
    lap_worker *worker = pool_new(1, sizeof *worker);
    worker->store = case_store_new(settings);
    placement_init();
    lap_report report = {.ok = true};
    for (lap_order order; report.ok && receive(parent, &order, sizeof order);) {
        char *text = array_new(order.text_bytes, 1);
        report = receive(parent, text, order.text_bytes) ? run_lap(worker, &order, text)
                                                         : (lap_report){0};
        free(text);
        exchange_bytes(parent, &report, sizeof report);
        fflush(parent->stream);
    }
}
