#include "cli/measure/repeat.h"

#include "cli/measure/check.h"
#include "datasets/support/clock.h"

#include <assert.h>
#include <math.h>
#include <omp.h>
#include <string.h>

/* Threads that are all running meet within this time. */
#define AWAKE_NS 30e3
enum { WAKE_ATTEMPTS = 8, CLOCK_READINGS = 1000, PROBLEMS_BYTES = 32 * KIB };

void repeat_load(trial *trial, size_t slot, size_t input, bool fresh) {
    trial->last = trial_repetition(trial, slot, input);
    trial->last.fresh = fresh;
    trial->family->load(trial->instance, &trial->last);
}

void repeat_stage(trial *trial) {
    if (trial->group->workspace.owner == trial->instance)
        return;
    workspace_claim(&trial->group->workspace, trial->instance, trial->slots);
    for (size_t slot = trial->slots; slot-- > 0;)
        repeat_load(trial, slot, trial->next_input, true);
}

/* During untimed work, threads fall asleep and may wake on one CPU, and a team of another size ends
 * some of them. In steady use neither would happen. */
static void wake_threads(uint32_t threads, uint32_t cpus) {
    const uint32_t attempts = threads == 1 ? 0 : threads > cpus ? 1 : WAKE_ATTEMPTS;
    for (uint32_t attempt = 0; attempt < attempts; attempt++) {
        const uint64_t start = clock_ns();
#pragma omp parallel num_threads(threads)
        {
#pragma omp barrier
        }
        if (clock_ns_since(start) < AWAKE_NS)
            return;
    }
}

/* What the timer usually shows for no work at all. */
static double clock_cost_ns(void) {
    static double median = NAN;
    if (isnan(median)) {
        double readings[CLOCK_READINGS];
        for (size_t i = 0; i < CLOCK_READINGS; i++)
            readings[i] = clock_ns_since(clock_ns());
        median = summarise(&(sample_list){readings, CLOCK_READINGS}).median;
    }
    return median;
}

void repeat_reset(trial *trial) {
    if (trial_on_device(trial) && trial->instance->uploads_inputs)
        TRIAL_HOOK(trial, upload);
    TRIAL_HOOK(trial, reset);
}

/* Times one run on each of `count` problems that lie `saved` bytes apart. */
static double time_runs(trial *trial, const uint8_t *problems, size_t saved, size_t count) {
    const pbench_hook run = trial->impl.run;
    const bool device = trial_on_device(trial);
    void *problem = trial->instance->problem;
    const double clock_cost = clock_cost_ns();
    pbench_status status = PBENCH_OK;
    const uint64_t start = clock_ns();
    for (size_t slot = 0; slot < count && status == PBENCH_OK; slot++) {
        if (saved)
            memcpy(problem, problems + slot * saved, saved);
        status = run(&trial->job);
    }
    if (device || status != PBENCH_OK)
        trial_complete_call(trial, status);
    return fmax(clock_ns_since(start) - clock_cost, 1);
}

/* Asking before the download lets a tool that traces OpenCL calls see where the timed ones end. */
static void record_kernel_time(trial *trial, size_t count) {
    ocl_device *device = trial->group->device;
    const double kernel_ns = device ? ocl_take_kernel_ns(device, &trial->kernels) : NAN;
    if (!isnan(kernel_ns))
        APPEND(trial->kernel_ns, kernel_ns / (double)count);
}

/* One repetition in each of the first `count` slots, under one reading of the clock. */
static double repeat_in_slots(trial *trial, size_t count) {
    static uint8_t problems[PROBLEMS_BYTES];
    const size_t saved = count > 1 ? trial->instance->movable_bytes : 0;
    assert(count * saved <= sizeof problems);
    /* On the host, `reset` has nothing to carry over to `run`, so it is shown another input. */
    if (!trial_on_device(trial) && trial->impl.reset) {
        repeat_load(trial, 0, trial->next_input + 1, false);
        repeat_reset(trial);
    }
    for (size_t slot = 0; slot < count; slot++) {
        repeat_load(trial, slot, trial->next_input + slot, false);
        memcpy(problems + slot * saved, trial->instance->problem, saved);
    }
    if (trial_on_device(trial))
        repeat_reset(trial);
    trial_announce(trial, "`run`");
    error_info error;
    if (trial->group->evictor && !evictor_run(trial->group->evictor, &error))
        trial_stop(trial, &error);
    wake_threads(trial->planned->threads, trial->group->cpus);
    if (trial->counting)
        counters_switch(true);
    const double ns = trial_running(trial) ? time_runs(trial, problems, saved, count) : 0;
    if (trial->counting)
        counters_switch(false);
    trial_announce(trial, NULL);
    record_kernel_time(trial, count);
    if (trial->pause_ns > 0)
        clock_sleep(trial->pause_ns);
    if (trial_on_device(trial))
        trial->last_download_ns = TRIAL_HOOK(trial, download);
    check_outputs(trial, count);
    return ns;
}

double repeat(trial *trial, size_t count) {
    double total_ns = 0;
    for (size_t done = 0; done < count && trial_running(trial); done += trial->slots)
        total_ns += repeat_in_slots(trial, min_size(trial->slots, count - done));
    return total_ns;
}
