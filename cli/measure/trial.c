#include "cli/measure/trial.h"

#include "cli/plugins/loader.h"
#include "datasets/support/clock.h"
#include "datasets/support/memory.h"

#include <math.h>
#include <stdlib.h>

#define SLOTS_BYTES (16 * KIB) /* all of them stay in L1 */

void trial_stop(trial *trial, const error_info *cause) {
    if (!trial_running(trial))
        return;
    trial->reason = *cause;
    trial->status = cause->kind == ERROR_CAPACITY ? CASE_SKIPPED
                    : cause->kind == ERROR_WRONG  ? CASE_WRONG
                                                  : CASE_ERROR;
}

repetition trial_repetition(const trial *trial, size_t slot, size_t input) {
    const uint32_t threads = trial->planned->threads;
    return (repetition){trial->group->workspace.first_slot + slot * trial->instance->slot_bytes,
                        input % trial->instance->inputs, .traced = trial->last.traced,
                        .threads = threads <= trial->group->cpus ? threads : 1};
}

void trial_announce(const trial *trial, const char *step) {
    worker_status *status = trial->group->status;
    status->step = step || !trial->family->path ? step : "the family's own hooks";
    status->steps++;
}

static void note_status(trial *trial, pbench_status status) {
    if (status == PBENCH_OK)
        return;
    error_info cause;
    error_set(&cause, status == PBENCH_SKIP ? ERROR_CAPACITY : ERROR_MACHINE, "%.1000s",
              *trial->job.message ? trial->job.message : "the implementation gave no reason");
    trial_stop(trial, &cause);
}

void trial_complete_call(trial *trial, pbench_status status) {
    note_status(trial, status);
    if (!trial->prepared || !backend_is_device(trial->impl.backend))
        return;
    if (trial->impl.finish && trial_running(trial))
        note_status(trial, trial->impl.finish(&trial->job));
    error_info error;
    if (trial->group->device && !ocl_finish(trial->group->device, &error))
        trial_stop(trial, &error);
}

double trial_time(trial *trial, pbench_hook hook, const char *step) {
    trial_announce(trial, step);
    const uint64_t start = clock_ns();
    trial_complete_call(trial, hook && trial_running(trial) ? hook(&trial->job) : PBENCH_OK);
    const double ns = clock_ns_since(start);
    trial_announce(trial, NULL);
    return ns;
}

static bool load_hooks(trial *trial, error_info *error) {
    const contender *contender = trial->planned->contender;
    if (!contender->path)
        return true;
    trial->group->status->has_plugins = true;
    trial_announce(trial, "loading the plug-in");
    const bool ok = plugin_load_row(contender->path, contender->row, &trial->impl, error);
    trial_announce(trial, NULL);
    return ok;
}

static void ask_implementation(trial *trial) {
    instance *instance = trial->instance;
    trial->job.problem = instance->problem;
    trial->job.variant = trial->impl.variant;
    if (instance->movable_bytes && !backend_is_device(trial->impl.backend))
        trial->slots = max_size(SLOTS_BYTES / instance->slot_bytes, 1);
    TRIAL_HOOK(trial, accepts);
    trial_announce(trial, "`memory` or `cost`");
    if (trial_running(trial) && trial->impl.memory)
        trial->scratch_bytes = (double)min_size(trial->impl.memory(&trial->job), SIZE_MAX / 4);
    if (trial_running(trial) && trial->impl.cost)
        instance->cost = trial->impl.cost(&trial->job);
}

void trial_start(trial *trial, const planned_case *planned, case_group *group,
                 const error_info *obstacle) {
    const family *family = planned->contender->family;
    *trial = (struct trial){.planned = planned,
                            .family = family,
                            .impl = planned->contender->impl,
                            .group = group,
                            .instance = array_new(1, family->instance_bytes),
                            .job = {.threads = planned->threads,
                                    .isa = group->settings->isa,
                                    .opencl = group->device ? &group->device->handles : NULL,
                                    .build_ns = NAN,
                                    .profile = group->settings->profile.loaded},
                            .slots = 1,
                            .batch = 1,
                            .scratch_bytes = NAN};
    *trial->instance = (instance){.family = family,
                                  .point = &planned->params,
                                  .impl = &trial->impl,
                                  .processor = planned->device ? planned->device->name
                                                               : group->settings->cpu_name};
    error_info error;
    if (obstacle)
        trial_stop(trial, obstacle);
    else if (!load_hooks(trial, &error) || !family->describe(trial->instance, &error))
        trial_stop(trial, &error);
    else
        ask_implementation(trial);
    trial_announce(trial, NULL);
}

void trial_bind(trial *trial) {
    if (!trial_running(trial))
        return;
    error_info error;
    instance *instance = trial->instance;
    trial_announce(trial, NULL);
    instance->own = buffer_new(instance->own_bytes, &error);
    if (!instance->own || !trial->family->bind(instance, trial->group->input, &error))
        trial_stop(trial, &error);
}

void trial_end(trial *trial) {
    trial_announce(trial, "`release`");
    if (trial->prepared && trial->impl.release)
        trial->impl.release(&trial->job);
    trial->group->status->step = NULL;
    if (trial->group->workspace.owner == trial->instance)
        trial->group->workspace.owner = NULL;
    trial->ended = true;
    free(trial->instance->own);
    free(trial->instance);
}
