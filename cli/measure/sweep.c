#include "cli/measure/sweep.h"

#include "cli/measure/crash.h"
#include "cli/measure/footprint.h"
#include "cli/measure/forecast.h"
#include "cli/measure/rounds.h"
#include "datasets/file.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <omp.h>
#include <stdlib.h>
#include <time.h>

/* libgomp's threads spin for about 9 ms after their work, which would slow the next back end. */
#define PAUSE_NS 20000000
/* The most cases that take turns; it bounds the state that is alive at once. */
enum { MAX_HEAT = 64 };

typedef struct {
    const ocl_info *info;
    ocl_device *device;
    pb_error failure;
} device_slot;

typedef struct {
    const plan *plan;
    const run_settings *settings;
    sweep_observer observer;
    bool stopped;
    forecaster forecaster;
    device_slot *devices;
    size_t device_count;
    const planned_case *input_owner; /* a case of the point whose input is held */
    void *input;
    size_t input_bytes;
    const planned_case *previous; /* the last case that ran */
} sweep;

static const device_slot *open_device(sweep *sweep, const ocl_info *info) {
    for (size_t i = 0; i < sweep->device_count; i++) {
        if (sweep->devices[i].info == info)
            return &sweep->devices[i];
    }
    sweep->devices = array_grow(sweep->devices, sweep->device_count, sizeof(device_slot));
    device_slot *slot = &sweep->devices[sweep->device_count++];
    /* A simulator claims every type, and is there to check the GPU shape. */
    const bool plain_cpu = info->type & CL_DEVICE_TYPE_CPU && !(info->type & CL_DEVICE_TYPE_GPU);
    const ocl_shape natural = plain_cpu ? SHAPE_CPU : SHAPE_GPU;
    slot->info = info;
    slot->device = ocl_open(info, sweep->settings->shape_forced ? sweep->settings->shape : natural,
                            &slot->failure);
    return slot;
}

static void drop_input(sweep *sweep) {
    if (sweep->input)
        sweep->input_owner->contender->family->free_input(sweep->input);
    sweep->input = NULL;
    sweep->input_bytes = 0;
}

static bool hold_input(sweep *sweep, const trial *trial, pb_error *error) {
    if (!sweep->input) {
        sweep->input_owner = trial->planned;
        sweep->input = trial->planned->contender->family->make_input(
            trial->planned->params, &sweep->settings->source, error);
        sweep->input_bytes = sweep->input ? trial->instance->input_bytes : 0;
    }
    return sweep->input != NULL;
}

static bool take_turns(const planned_case *a, const planned_case *b) {
    return a->point == b->point && a->contender->impl.backend == b->contender->impl.backend &&
           a->device == b->device;
}

static void start_trial(sweep *sweep, trial *trial, const planned_case *planned) {
    const device_slot *slot = planned->device ? open_device(sweep, planned->device) : NULL;
    const pbench_backend backend = planned->contender->impl.backend;
    trial_start(trial, planned, slot ? slot->device : NULL, sweep->settings->isa);
    if (slot && !slot->device)
        trial_stop(trial, &slot->failure);
    else if (backend == PBENCH_OCL && !slot)
        TRIAL_SKIP(trial, "%s", sweep->settings->no_device_reason);
    else if (backend == PBENCH_CUDA && sweep->settings->cold)
        TRIAL_SKIP(trial, "pbench cannot empty a CUDA device's caches");
    else if (planned->threads > (uint32_t)omp_get_thread_limit())
        TRIAL_SKIP(trial, "OMP_THREAD_LIMIT allows only %d threads", omp_get_thread_limit());
}

/* Starts the cases from `first` that can take turns and fit in memory together. */
static size_t form_heat(sweep *sweep, size_t first, trial trials[MAX_HEAT]) {
    const planned_case *cases = sweep->plan->cases + first;
    if (cases->device) /* before memory is counted: the driver takes some */
        open_device(sweep, cases->device);
    const footprint empty = footprint_start(cases, sweep->settings->cold, sweep->input_bytes);
    footprint together = empty;
    size_t count = 0;
    for (;
         count < min_size(MAX_HEAT, sweep->plan->count - first) && take_turns(cases, &cases[count]);
         count++) {
        trial *trial = &trials[count];
        start_trial(sweep, trial, &cases[count]);
        footprint alone = empty;
        pb_error error;
        if (trial->status == CASE_OK && !footprint_add(&alone, trial, &error))
            trial_stop(trial, &error);
        forecast_admit(&sweep->forecaster, trial, sweep->settings);
        if (trial->status == CASE_OK && !footprint_add(&together, trial, &error)) {
            trial_end(trial);
            break;
        }
    }
    return count;
}

static void announce_turn(void *context, const trial *trial) {
    sweep *sweep = context;
    const planned_case *planned = trial->planned;
    crash_note_case(planned->id);
    sweep->observer.before_turn(sweep->observer.context, planned);
    const planned_case *previous = sweep->previous;
    if (previous && previous->contender->impl.backend != PBENCH_SEQ &&
        previous->contender->impl.backend != planned->contender->impl.backend)
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_NS}, NULL);
    sweep->previous = planned;
}

static void dump(const sweep *sweep, trial *trial) {
    char *directory =
        text_new("%s/%zu", sweep->settings->dump_directory,
                 sweep->settings->first_index + (size_t)(trial->planned - sweep->plan->cases));
    pb_error error;
    if (!directory_create(directory, &error) ||
        !trial->planned->contender->family->dump(trial->instance, directory, &error))
        trial_stop(trial, &error);
    free(directory);
}

static void finish_trial(void *context, trial *trial) {
    sweep *sweep = context;
    if (sweep->settings->dump_directory &&
        (trial->status == CASE_OK || trial->status == CASE_WRONG))
        dump(sweep, trial);
    forecast_learn(&sweep->forecaster, trial);
    if (!sweep->stopped)
        sweep->stopped = !sweep->observer.finished(sweep->observer.context, trial);
}

static void run_heat(sweep *sweep, trial *trials, size_t count) {
    const trial *runner = NULL;
    size_t shared_bytes = 0;
    uint32_t threads = 1;
    for (const trial *trial = trials; trial < trials + count; trial++) {
        if (trial->status != CASE_OK)
            continue;
        runner = trial;
        shared_bytes = max_size(shared_bytes, trial->instance->shared_bytes);
        threads = (uint32_t)max_size(threads, trial->planned->threads);
    }

    pb_error error;
    evictor evictor = {0};
    uint8_t *shared = NULL;
    const bool cold = sweep->settings->cold;
    if (runner && hold_input(sweep, runner, &error) &&
        (!cold || evictor_init(&evictor, runner->device, threads, &error)))
        shared = buffer_new(shared_bytes, &error);
    for (trial *trial = trials; runner && trial < trials + count; trial++) {
        if (!shared)
            trial_stop(trial, &error);
        trial->evictor = cold ? &evictor : NULL;
        crash_note_case(trial->planned->id);
        trial_prepare(trial, sweep->input, shared);
    }
    run_rounds(trials, count, sweep->settings,
               (round_observer){sweep, announce_turn, finish_trial});

    for (size_t i = 0; i < count; i++)
        trial_end(&trials[i]);
    evictor_free(&evictor);
    free(shared);
}

void sweep_run(const plan *plan, const run_settings *settings, sweep_observer observer) {
    sweep sweep = {.plan = plan, .settings = settings, .observer = observer};
    trial *trials = array_new(MAX_HEAT, sizeof *trials);
    omp_set_dynamic(0);
    for (size_t first = 0; first < plan->count && !sweep.stopped;) {
        if (sweep.input && sweep.input_owner->point != plan->cases[first].point)
            drop_input(&sweep);
        const size_t count = form_heat(&sweep, first, trials);
        run_heat(&sweep, trials, count);
        first += count;
    }
    drop_input(&sweep);
    forecast_free(&sweep.forecaster);
    for (size_t i = 0; i < sweep.device_count; i++)
        ocl_close(sweep.devices[i].device);
    free(sweep.devices);
    free(trials);
}
