#include "cli/families/copy/copy.h"

#include "algos/copy/copy.h"
#include "algos/copy/copy_ocl.h"
#include "cli/families/builtin.h"
#include "datasets/support/memory.h"

#include <stdlib.h>

typedef struct {
    const copy_tier *tier;
    bool stream;
} host_state;

typedef struct {
    ocl_task task;
    copy_ocl copy;
} device_state;

static void copy_with(const pbench_job *job, bool stream) {
    const host_state *state = job->state;
    copy_run(state->tier, job->copy->to, job->copy->from, job->copy->size, stream, job->threads);
}

static pbench_status host_prepare(pbench_job *job) {
    host_state *state = job->state = array_new(1, sizeof *state);
    state->tier = copy_pick_tier(job->isa);
    state->stream = job_should_stream(job, 2 * job->copy->size, copy_with);
    job->tier = isa_name(state->tier->isa);
    return PBENCH_OK;
}

static pbench_status host_run(pbench_job *job) {
    copy_with(job, ((const host_state *)job->state)->stream);
    return PBENCH_OK;
}

static void host_release(pbench_job *job) {
    free(job->state);
}

static size_t device_memory(const pbench_job *job) {
    return 2 * job->copy->size;
}

static pbench_status device_prepare(pbench_job *job) {
    device_state *state = job_start_task(job, sizeof *state);
    copy_ocl_init(&state->copy, &state->task, job->copy->size,
                  cpu_should_stream(2 * job->copy->size));
    return job_task_status(job);
}

static pbench_status device_upload(pbench_job *job) {
    device_state *state = job->state;
    ocl_write(&state->task, state->copy.from, job->copy->from, 0,
              round_up(job->copy->size, CACHE_LINE));
    return job_task_status(job);
}

static pbench_status device_reset(pbench_job *job) {
    device_state *state = job->state;
    ocl_write(&state->task, state->copy.to, job->copy->to, 0, job->copy->size);
    return job_task_status(job);
}

static pbench_status device_run(pbench_job *job) {
    copy_ocl_run(&((device_state *)job->state)->copy);
    return job_task_status(job);
}

static pbench_status device_download(pbench_job *job) {
    device_state *state = job->state;
    ocl_read(&state->task, state->copy.to, job->copy->to, 0, job->copy->size);
    return job_task_status(job);
}

#define COPY .name = "copy", .family = "copy", .summary = "one buffer to another"
#define ON_HOST .prepare = host_prepare, .run = host_run, .release = host_release

const pbench_impl copy_impls[COPY_IMPL_COUNT] = {
    {COPY, .backend = PBENCH_SEQ, ON_HOST},
    {COPY, .backend = PBENCH_OMP, ON_HOST},
    {COPY, .backend = PBENCH_OCL, .memory = device_memory, .prepare = device_prepare,
     .reset = device_reset, .run = device_run, .release = job_release_task, .upload = device_upload,
     .download = device_download},
};
