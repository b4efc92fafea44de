#include "cli/measure/repeat.h"

#include "cli/measure/capacity.h"
#include "datasets/support/clock.h"

#include <assert.h>
#include <math.h>
#include <omp.h>
#include <string.h>

/* Threads that are all running meet within this time. */
#define AWAKE_NS 30e3
/* How long a wrong output is given to turn out to be a late one. */
#define LATE_WRITE_NS 250e6
/* Noise may make a download look as if it waited: briefly, or a few times, but not beyond these. */
#define LEAST_WAIT_NS 200e3
enum { WAITS_FOR_PROOF = 8 };
enum { WAKE_ATTEMPTS = 8, CLOCK_READINGS = 1000, PROBLEMS_BYTES = 32 * KIB };

static bool on_device(const trial *trial) {
    return backend_is_device(trial->impl.backend);
}

static repetition repetition_at(const trial *trial, size_t slot, size_t input) {
    const uint32_t threads = trial->planned->threads;
    return (repetition){trial->group->workspace.first_slot + slot * trial->instance->slot_bytes,
                        input % trial->instance->inputs, .traced = trial->last.traced,
                        .threads = threads <= trial->group->cpus ? threads : 1};
}

static void load(trial *trial, size_t slot, size_t input, bool fresh) {
    trial->last = repetition_at(trial, slot, input);
    trial->last.fresh = fresh;
    trial->family->load(trial->instance, &trial->last);
}

void repeat_stage(trial *trial) {
    if (trial->group->workspace.owner == trial->instance)
        return;
    workspace_claim(&trial->group->workspace, trial->instance, trial->slots);
    for (size_t slot = trial->slots; slot-- > 0;)
        load(trial, slot, trial->next_input, true);
}

bool repeat_is_answered(const trial *trial) {
    error_info ignored;
    return trial->family->check(trial->instance, &trial->last, &ignored);
}

static bool is_intact(const trial *trial, error_info *error) {
    return workspace_check_guards(&trial->group->workspace, error) &&
           (!trial->family->check_input ||
            trial->family->check_input(trial->instance, &trial->last, error));
}

void repeat_inspect(trial *trial) {
    error_info error;
    if (trial_running(trial) && !is_intact(trial, &error))
        trial_stop(trial, &error);
}

static void stop_as_late(trial *trial) {
    trial_stop(trial,
               &(error_info){ERROR_WRONG, "the output was still changing after `run` returned: "
                                          "wait for every thread before returning"});
}

static const char *likely_cause(const trial *trial) {
    if (on_device(trial) && !trial->impl.reset && trial->checked)
        return "; it has no `reset` hook to copy each repetition's buffers to the device";
    if (!on_device(trial) && trial->impl.reset)
        return "; `run` may not rely on what `reset` saw or wrote, which is untimed";
    if (trial->prepare_gave_output && trial->checked <= 1)
        return "; `prepare` wrote the output, but `run` must do the whole job every time";
    if (trial->checked == 1)
        return "; it was right only on the first input, so it may replay its first output, or "
               "one that `prepare` computed";
    return trial->checked ? "; the earlier ones were right" : "";
}

/* A wrong output is often only the symptom, so this looks for the cause. */
static void stop_as_wrong(trial *trial, error_info *symptom, const uint8_t *watched,
                          uint64_t sample) {
    if (!on_device(trial) && process_threads() > 1)
        clock_sleep(LATE_WRITE_NS);
    repeat_inspect(trial);
    if (workspace_sample_outputs(&trial->group->workspace, watched) != sample ||
        repeat_is_answered(trial))
        stop_as_late(trial);
    error_info cause;
    error_set(&cause, symptom->kind, "%.800s (repetition %zu%s)", symptom->message,
              trial->checked + 1, likely_cause(trial));
    trial_stop(trial, &cause);
}

static void check(trial *trial, size_t count) {
    const uint8_t *watched = trial->last.slot;
    const uint64_t sample = workspace_sample_outputs(&trial->group->workspace, watched);
    for (size_t slot = 0; slot < count && trial_running(trial); slot++) {
        trial->last = repetition_at(trial, slot, trial->next_input);
        error_info error;
        if (!trial->family->check(trial->instance, &trial->last, &error))
            stop_as_wrong(trial, &error, watched, sample);
        trial->checked++;
        trial->next_input = (trial->next_input + 1) % trial->instance->inputs;
    }
    if (workspace_sample_outputs(&trial->group->workspace, watched) != sample)
        stop_as_late(trial);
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

static void reset(trial *trial) {
    if (on_device(trial) && trial->instance->uploads_inputs)
        TRIAL_HOOK(trial, upload);
    TRIAL_HOOK(trial, reset);
}

/* Times one run on each of `count` problems that lie `saved` bytes apart. */
static double time_runs(trial *trial, const uint8_t *problems, size_t saved, size_t count) {
    const pbench_hook run = trial->impl.run;
    const bool device = on_device(trial);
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
    if (!on_device(trial) && trial->impl.reset) {
        load(trial, 0, trial->next_input + 1, false);
        reset(trial);
    }
    for (size_t slot = 0; slot < count; slot++) {
        load(trial, slot, trial->next_input + slot, false);
        memcpy(problems + slot * saved, trial->instance->problem, saved);
    }
    if (on_device(trial))
        reset(trial);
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
    if (on_device(trial))
        trial->last_download_ns = TRIAL_HOOK(trial, download);
    check(trial, count);
    return ns;
}

double repeat(trial *trial, size_t count) {
    double total_ns = 0;
    for (size_t done = 0; done < count && trial_running(trial); done += trial->slots)
        total_ns += repeat_in_slots(trial, min_size(trial->slots, count - done));
    return total_ns;
}

void repeat_without_run(trial *trial) {
    /* Some inputs are their own answer, and some have the answer that the device holds already. */
    load(trial, 0, trial->next_input, false);
    if (!trial_running(trial) || repeat_is_answered(trial))
        return;
    if (on_device(trial)) {
        TRIAL_HOOK(trial, download);
        if (repeat_is_answered(trial))
            return;
        load(trial, 0, trial->next_input, false);
    }
    reset(trial);
    if (on_device(trial))
        TRIAL_HOOK(trial, download);
    if (!repeat_is_answered(trial))
        return;
    error_info cause;
    error_set(&cause, ERROR_WRONG, "the output is there without `run`: %s does the job, untimed",
              on_device(trial) ? "`upload`, `reset` or `download`" : "`reset`");
    trial_stop(trial, &cause);
}

void repeat_with_pauses(trial *trial) {
    const size_t next_input = trial->next_input;
    bool waits = trial->last_download_ns > LEAST_WAIT_NS;
    for (size_t round = 0; waits && round < WAITS_FOR_PROOF; round++) {
        const double run_ns = repeat(trial, 1);
        const double prompt_ns = trial->last_download_ns;
        waits = prompt_ns > fmax(run_ns, LEAST_WAIT_NS);
        trial->pause_ns = 2 * prompt_ns;
        repeat(trial, waits);
        trial->pause_ns = 0;
        waits = waits && trial->last_download_ns < prompt_ns / 4;
    }
    trial->next_input = next_input;
    if (waits)
        trial_stop(trial,
                   &(error_info){ERROR_WRONG,
                                 "the device was still working after `run` returned: use the "
                                 "job's queue, or wait for your own in `finish`"});
}
