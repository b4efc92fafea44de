/* One case while it is being measured. A trial that has stopped ignores every further step. */
#ifndef CLI_MEASURE_TRIAL_H
#define CLI_MEASURE_TRIAL_H

#include "cli/measure/evict.h"
#include "cli/measure/plan.h"
#include "cli/report/result.h"
#include "datasets/support/parallel.h"

typedef struct {
    input_source source;
    uint32_t isa;
    size_t reps; /* exactly this many samples; 0 to go by time */
    double max_time_ns;
    double skip_over_ns; /* 0 for never */
    bool cold;
    bool shape_forced;
    ocl_shape shape;
    const char *dump_directory;
    size_t first_index; /* of the plan's first case, among the results */
    const char *no_device_reason;

    /* What tells one sweep from another. */
    uint64_t shard, shards; /* from 1, or both 0 */
    uint64_t sweep_digest;  /* equal for all shards, on any machine */
    uint64_t plan_digest, input_digest;
} run_settings;

/* Its job points into it, so a trial stays where it was started. */
typedef struct trial {
    const planned_case *planned;
    case_status status;
    pb_error reason;
    instance *instance;
    pbench_job job;
    ocl_device *device;
    evictor *evictor; /* for cold caches */
    bool prepared;
    size_t batch;      /* repetitions per sample; 0 before the warm-up */
    size_t next_input; /* of those that rotate */
    double prepare_ns, repetition_ns;
    double spent_ns, last_turn_ns;
    sample_list samples, kernel_ns, upload_ns, download_ns;
} trial;

/* Describes the problem and asks the implementation whether it takes it. */
void trial_start(trial *trial, const planned_case *planned, ocl_device *device, uint32_t isa);

/* Stops it: as skipped for ERROR_CAPACITY, wrong for ERROR_WRONG, and otherwise as an error. */
void trial_stop(trial *trial, const pb_error *cause);
#define TRIAL_SKIP(trial, ...)                                                                     \
    (error_set(&(trial)->reason, ERROR_CAPACITY, __VA_ARGS__), (trial)->status = CASE_SKIPPED)

void trial_prepare(trial *trial, const void *input, uint8_t *shared);

typedef struct {
    size_t samples;   /* the most to take */
    double budget_ns; /* take no more after this, beyond the first */
    double sample_ns; /* batch short repetitions up to this; 0 for no batches */
    bool last;        /* poison the outputs before the final sample, and check them after it */
} turn_rules;

/* Takes over the shared buffers, warms up and samples. */
void trial_turn(trial *trial, turn_rules rules);

/* A turn for work that comes in items: takes over, warms up, and times and checks the next few. */
void trial_sample_items(trial *trial, size_t count);

/* Runs the first item once more, untimed and traced, and leaves its checked output in place. */
void trial_trace(trial *trial);

void trial_end(trial *trial);

#endif
