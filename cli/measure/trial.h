/* One case while a worker measures it. A trial that has stopped ignores every further step. */
#ifndef CLI_MEASURE_TRIAL_H
#define CLI_MEASURE_TRIAL_H

#include "cli/machine/counters.h"
#include "cli/measure/evict.h"
#include "cli/measure/placement.h"
#include "cli/model/profile.h"

#include <stdatomic.h>

typedef struct {
    settings_info chosen; /* as the result file has them */
    params labels;
    profile profile; /* zeros without --profile */
    uint64_t seed;
    uint32_t isa;
    bool cold;
    pb_cl_options opencl;
    const char *dump_directory;
    const char *cpu_name, *no_device_reason;
} run_settings;

/* What a worker is doing, in memory that its parent shares, to tell where it died or hangs. */
typedef struct {
    const planned_case *_Atomic planned;
    const char *_Atomic step; /* a hook's name, or NULL in the harness's own code */
    _Atomic uint64_t steps;
    _Atomic bool piloting, has_plugins;
} worker_status;

/* What the trials that take turns share. */
typedef struct {
    const run_settings *settings;
    worker_status *status;
    uint32_t cpus; /* that the process may use */
    ocl_device *device;
    void *input;
    workspace workspace;
    const char *memory_nodes; /* that the input has been spread over, or NULL */
    evictor *evictor;         /* for cold caches */
} case_group;

/* Its job points into it, so a trial stays where it was started. */
typedef struct trial {
    const planned_case *planned;
    const family *family;
    pbench_impl impl;
    case_group *group;
    case_status status;
    error_info reason;
    instance *instance;
    pbench_job job;
    size_t slots;
    bool prepared, counting, ended;

    repetition last;
    size_t next_input;
    size_t checked;           /* repetitions that were right */
    bool prepare_gave_output; /* which only helps to explain a failure */
    size_t batch;             /* repetitions per sample */
    double repetition_ns;     /* with its loading and checking */
    double prepare_ns, last_download_ns, scratch_bytes;
    double pause_ns; /* before each download */
    double spent_ns, last_turn_ns;
    size_t turns;
    sample_list samples, kernel_ns, upload_ns, download_ns;
    kernel_totals kernels; /* over the repetitions that `kernel_ns` has */
    params counts;
} trial;

/* Describes the problem and asks the implementation whether it takes it. With an `obstacle`, the
 * trial stops for that reason instead. */
void trial_start(trial *trial, const planned_case *planned, case_group *group,
                 const error_info *obstacle);

static inline bool trial_running(const trial *trial) {
    return trial->status == CASE_OK && !trial->ended;
}

static inline bool trial_on_device(const trial *trial) {
    return backend_is_device(trial->impl.backend);
}

/* The repetition that has this input in this slot of the workspace. */
repetition trial_repetition(const trial *trial, size_t slot, size_t input);

/* Stops it: as skipped for ERROR_CAPACITY, wrong for ERROR_WRONG, and otherwise as an error. */
void trial_stop(trial *trial, const error_info *cause);

/* Tells the parent what comes next: a step of foreign code, or with NULL, the harness's own. */
void trial_announce(const trial *trial, const char *step);

/* Takes what a hook has returned, and waits for the device. */
void trial_complete_call(trial *trial, pbench_status status);

/* Announces, calls and completes a hook, which may be NULL. It gives the time taken. */
double trial_time(trial *trial, pbench_hook hook, const char *step);
#define TRIAL_HOOK(trial, name) trial_time(trial, (trial)->impl.name, "`" #name "`")

/* Gives the family the group's input. */
void trial_bind(trial *trial);

void trial_end(trial *trial);

#endif
