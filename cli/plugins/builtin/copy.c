#include "cli/plugins/builtin/device.h"

enum { FROM, TO };

static pbench_status prepare_on_host(pbench_job *job) {
    const pb_options options = job_options(job);
    job->tier = pb_isa_name(pb_copy_isa(&options));
    return PBENCH_OK;
}

static pbench_status run_on_host(pbench_job *job) {
    const pb_options options = job_options(job);
    return job_status(job, pb_copy(job->copy->to, job->copy->from, job->copy->size, &options));
}

static size_t memory_on_device(const pbench_job *job) {
    return 2 * job->copy->size;
}

/* The buffers are always the device's own, so that writing and reading them measures the link. */
static pbench_status prepare_on_device(pbench_job *job) {
    const size_t bytes = device_padded(job->copy->size);
    const buffer_request requests[DEVICE_MAX_BUFFERS] = {
        [FROM] = {job->copy->from, bytes, NEVER_SHARED | ON_UPLOAD},
        [TO] = {job->copy->to, bytes, NEVER_SHARED | ON_RESET | ON_DOWNLOAD},
    };
    pb_cl_plan *plan = NULL;
    const pb_options options = job_options(job);
    const pb_status status = pb_cl_copy_new(job->opencl->library, bytes, &options, &plan);
    return device_ready(job, status, plan, requests);
}

static pbench_status run_on_device(pbench_job *job) {
    const device_state *state = job->state;
    return device_status(job, pb_cl_copy(state->plan, state->buffers[TO], state->buffers[FROM]));
}

#define COPY .name = "copy", .family = "copy", .summary = "one buffer to another"
#define ON_HOST .prepare = prepare_on_host, .run = run_on_host

static const pbench_impl rows[] = {
    {COPY, ON_HOST, .backend = PBENCH_SEQ},
    {COPY, ON_HOST, .backend = PBENCH_OMP},
    {COPY, DEVICE_HOOKS},
};
BUILTIN_PLUGIN(builtin_copy, rows);
