#include "cli/measure/trial.h"

#include "datasets/support/clock.h"

#include <math.h>
#include <omp.h>
#include <stdlib.h>

/* A repetition this long has outlasted any cache that another case's turn left cold. */
#define SELF_WARMING_NS 20e6
/* Beyond this, a first launch was slow for its own sake. */
#define LONGEST_COMPILATION_NS 3e9
/* Threads that are all running meet within this time. */
#define AWAKE_NS 30e3
#define WAKE_ATTEMPTS 8
#define MAX_BATCH ((size_t)1 << 24)

static const pbench_impl *impl_of(const trial *trial) {
    return &trial->planned->contender->impl;
}

static const family *family_of(const trial *trial) {
    return trial->planned->contender->family;
}

static bool running(const trial *trial) {
    return trial->status == CASE_OK;
}

void trial_stop(trial *trial, const pb_error *cause) {
    if (!running(trial))
        return;
    trial->reason = *cause;
    trial->status = cause->kind == ERROR_CAPACITY ? CASE_SKIPPED
                    : cause->kind == ERROR_WRONG  ? CASE_WRONG
                                                  : CASE_ERROR;
}

static void stop_by_hook(trial *trial, pbench_status status) {
    pb_error cause;
    error_set(&cause, status == PBENCH_SKIP ? ERROR_CAPACITY : ERROR_MACHINE, "%.1000s",
              *trial->job.message ? trial->job.message : "the implementation gave no reason");
    trial_stop(trial, &cause);
}

static inline void call(trial *trial, pbench_hook hook) {
    if (!hook || !running(trial))
        return;
    const pbench_status status = hook(&trial->job);
    if (status != PBENCH_OK)
        stop_by_hook(trial, status);
}

static void call_and_finish(trial *trial, pbench_hook hook) {
    call(trial, hook);
    pb_error error;
    if (impl_of(trial)->finish)
        call(trial, impl_of(trial)->finish);
    else if (trial->device && !ocl_finish(trial->device, &error))
        trial_stop(trial, &error);
}

static double time_hook(trial *trial, pbench_hook hook, size_t repetitions) {
    const bool device = backend_is_device(impl_of(trial)->backend);
    const uint64_t start = clock_ns();
    for (size_t i = 0; i < repetitions && running(trial); i++) {
        if (device)
            call_and_finish(trial, hook);
        else
            call(trial, hook);
    }
    return clock_ns_since(start);
}

void trial_start(trial *trial, const planned_case *planned, ocl_device *device, uint32_t isa) {
    *trial = (struct trial){.planned = planned, .job = {.threads = planned->threads, .isa = isa}};
    trial->instance = family_of(trial)->describe(planned->params, impl_of(trial));
    trial->job.problem = trial->instance->problem;
    trial->job.variant = impl_of(trial)->variant;
    trial->job.build_ns = NAN;
    trial->device = device;
    trial->job.opencl = device ? &device->handles : NULL;
    if (trial->instance->refusal)
        TRIAL_SKIP(trial, "%s", trial->instance->refusal);
    pb_error error;
    if (family_of(trial)->advise &&
        !family_of(trial)->advise(trial->instance, impl_of(trial), &trial->job,
                                  device ? device->info.name : NULL, &error))
        trial_stop(trial, &error);
    if (device || impl_of(trial)->backend != PBENCH_OCL)
        call(trial, impl_of(trial)->accepts);
    if (impl_of(trial)->cost)
        trial->instance->cost = impl_of(trial)->cost(&trial->job);
}

void trial_prepare(trial *trial, const void *input, uint8_t *shared) {
    pb_error error;
    if (running(trial) && !family_of(trial)->bind(trial->instance, input, shared, &error))
        trial_stop(trial, &error);
    if (!running(trial))
        return;
    trial->prepared = true;
    trial->prepare_ns = time_hook(trial, impl_of(trial)->prepare, 1);
}

static void reset(trial *trial) {
    if (trial->instance->items)
        return;
    if (trial->instance->slots) {
        trial->next_input = trial->batch - 1; /* the next batch counts down to input 0 */
        return;
    }
    family_of(trial)->reset(trial->instance);
    time_hook(trial, impl_of(trial)->reset, 1);
}

/* Threads fall asleep during untimed work, and may wake on one CPU. In steady use they would not.
 */
static void wake_threads(uint32_t threads) {
    if (threads == 1 || threads > (uint32_t)omp_get_num_procs())
        return;
    for (uint32_t attempt = 0; attempt < WAKE_ATTEMPTS; attempt++) {
        const uint64_t start = clock_ns();
#pragma omp parallel num_threads(threads)
        {
#pragma omp barrier
        }
        if (clock_ns_since(start) < AWAKE_NS)
            return;
    }
}

/* The last step before a timed repetition. */
static void settle(trial *trial) {
    pb_error error;
    if (trial->evictor && !evictor_run(trial->evictor, &error))
        trial_stop(trial, &error);
    wake_threads(trial->job.threads);
}

/* Loads fresh inputs, untimed, and times one repetition on each. */
static double time_slots(trial *trial, size_t slots) {
    const family *family = family_of(trial);
    for (size_t slot = 0; slot < slots; slot++)
        family->load(trial->instance, slot, trial->next_input--);
    family->select(trial->instance, 0);
    time_hook(trial, impl_of(trial)->reset, 1);
    settle(trial);
    if (slots == 1)
        return time_hook(trial, impl_of(trial)->run, 1);
    const uint64_t start = clock_ns();
    for (size_t slot = 0; slot < slots; slot++) {
        family->select(trial->instance, slot);
        call(trial, impl_of(trial)->run);
    }
    return clock_ns_since(start);
}

static double time_repetitions(trial *trial, size_t repetitions) {
    const size_t slots = trial->instance->slots;
    if (trial->instance->items) {
        family_of(trial)->load(trial->instance, 0, trial->next_input);
        time_hook(trial, impl_of(trial)->reset, 1);
    }
    if (!slots) {
        settle(trial);
        return time_hook(trial, impl_of(trial)->run, repetitions);
    }
    double total_ns = 0;
    for (size_t done = 0; done < repetitions && running(trial); done += slots)
        total_ns += time_slots(trial, min_size(slots, repetitions - done));
    return total_ns;
}

/* Nanoseconds per repetition, over one batch. */
static double time_batch(trial *trial) {
    return time_repetitions(trial, trial->batch) / (double)trial->batch;
}

/* The first repetition pays for page faults, thread start-up and compiling at launch. Then batches
 * grow until one lasts as long as a sample should. */
static void calibrate(trial *trial, double sample_ns) {
    trial->batch = 1;
    trial->repetition_ns = time_batch(trial);
    const double warm_ns = trial->device ? LONGEST_COMPILATION_NS : SELF_WARMING_NS;
    if (trial->evictor || sample_ns == 0 || trial->repetition_ns > warm_ns)
        return;
    for (;;) {
        trial->repetition_ns = time_batch(trial);
        const double wanted = fmin(sample_ns / fmax(trial->repetition_ns, 1), (double)MAX_BATCH);
        const bool settled = wanted < 2 * (double)trial->batch;
        trial->batch = (size_t)fmax(1, fmin(wanted, 16 * (double)trial->batch));
        if (settled || !running(trial))
            return;
    }
}

static void take_over(trial *trial, double sample_ns) {
    const pbench_impl *impl = impl_of(trial);
    const bool first = trial->batch == 0;
    family_of(trial)->stage(trial->instance);
    if (backend_is_device(impl->backend)) {
        if (first) /* drivers allocate at first use */
            time_hook(trial, impl->upload, 1);
        samples_add(&trial->upload_ns, time_hook(trial, impl->upload, 1));
    }
    if (!trial->instance->slots)
        reset(trial);
    if (first)
        calibrate(trial, sample_ns);
    else if (!trial->evictor && trial->repetition_ns < SELF_WARMING_NS)
        time_repetitions(trial, divide_up(trial->batch, 2));
}

/* Events cost a little, so only one sample per turn also asks for kernel time. */
static void take_sample(trial *trial, bool profile) {
    ocl_device *device = profile ? trial->device : NULL;
    if (device)
        device->profiling = true;
    trial->repetition_ns = time_batch(trial);
    samples_add(&trial->samples, trial->repetition_ns);
    if (device) {
        device->profiling = false;
        const double kernel_ns = ocl_take_kernel_ns(device);
        if (!isnan(kernel_ns))
            samples_add(&trial->kernel_ns, kernel_ns / (double)trial->batch);
    }
}

static void download(trial *trial) {
    if (backend_is_device(impl_of(trial)->backend))
        samples_add(&trial->download_ns, time_hook(trial, impl_of(trial)->download, 1));
}

static void check(trial *trial) {
    pb_error error;
    if (running(trial) && !family_of(trial)->check(trial->instance, &error))
        trial_stop(trial, &error);
}

void trial_sample_items(trial *trial, size_t count) {
    const uint64_t start = clock_ns();
    if (running(trial))
        take_over(trial, 0);
    for (size_t i = 0; i < count && running(trial); i++) {
        take_sample(trial, i == 0);
        download(trial);
        check(trial);
        trial->next_input = (trial->next_input + 1) % trial->instance->items;
    }
    trial->spent_ns += clock_ns_since(start);
}

void trial_trace(trial *trial) {
    if (!running(trial))
        return;
    family_of(trial)->trace(trial->instance);
    trial->next_input = 0;
    time_repetitions(trial, 1);
    download(trial);
    check(trial);
}

void trial_turn(trial *trial, turn_rules rules) {
    if (!running(trial))
        return;
    const uint64_t turn_start = clock_ns();
    const bool first = trial->batch == 0;
    take_over(trial, rules.sample_ns);

    const uint64_t start = clock_ns();
    for (bool closing = false; !closing && running(trial);) {
        const double next_ns = trial->repetition_ns * (double)trial->batch;
        closing = --rules.samples == 0 || clock_ns_since(start) + 2 * next_ns > rules.budget_ns;
        if (closing && rules.last)
            reset(trial);
        take_sample(trial, closing);
    }
    download(trial);
    /* The first warm-up may include a compilation, which must not use up the case's time. */
    trial->last_turn_ns = clock_ns_since(first ? start : turn_start);
    trial->spent_ns += trial->last_turn_ns;
    if (rules.last)
        check(trial);
}

void trial_end(trial *trial) {
    if (trial->prepared && impl_of(trial)->release)
        impl_of(trial)->release(&trial->job);
    family_of(trial)->free_instance(trial->instance);
    free(trial->samples.values);
    free(trial->kernel_ns.values);
    free(trial->upload_ns.values);
    free(trial->download_ns.values);
}
