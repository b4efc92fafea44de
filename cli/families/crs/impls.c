/* The two algorithms differ only in the layout that they declare. */
#include "cli/families/crs/crs.h"

#include "algos/crs/coder.h"
#include "algos/crs/coder_ocl.h"
#include "cli/families/builtin.h"

typedef struct {
    ocl_task task;
    crs_ocl coder;
} device_state;

static size_t footprint(const pbench_crs *crs) {
    return crs->shard_size * (crs->k + crs->target_count);
}

static void code_with(const pbench_job *job, bool stream) {
    crs_coder_set_streaming(job->state, stream);
    crs_coder_run(job->state, job->threads);
}

static pbench_status host_prepare(pbench_job *job) {
    const pbench_crs *crs = job->crs;
    crs_transform transform;
    crs_problem_transform(crs, &transform);
    pb_error error;
    job->state =
        crs_coder_new(&transform, crs->shards, crs->shard_size, crs->packet, job->isa, &error);
    if (!job->state)
        return job_error(job, &error);
    crs_coder_set_streaming(job->state, job_should_stream(job, footprint(crs), code_with));
    job->tier = isa_name(crs_coder_isa(job->state));
    return PBENCH_OK;
}

static pbench_status host_run(pbench_job *job) {
    crs_coder_run(job->state, job->threads);
    return PBENCH_OK;
}

static void host_release(pbench_job *job) {
    crs_coder_free(job->state);
}

static size_t device_memory(const pbench_job *job) {
    const pbench_crs *crs = job->crs;
    return ocl_prefers_host_memory(job_device(job)) ? 0 : crs->stride * (crs->k + crs->m);
}

static pbench_status device_prepare(pbench_job *job) {
    const pbench_crs *crs = job->crs;
    device_state *state = job_start_task(job, sizeof *state);
    crs_transform transform;
    crs_problem_transform(crs, &transform);
    const crs_shards shards = {crs->shards[0], crs->k + crs->m, crs->stride, crs->shard_size,
                               crs->packet};
    crs_ocl_init(&state->coder, &state->task, &transform, shards,
                 cpu_should_stream(footprint(crs)));
    return job_task_status(job);
}

static pbench_status device_step(pbench_job *job, void (*step)(const crs_ocl *coder)) {
    step(&((const device_state *)job->state)->coder);
    return job_task_status(job);
}

static pbench_status device_upload(pbench_job *job) {
    return device_step(job, crs_ocl_write_sources);
}

/* The targets would do, but Oclgrind takes all that a write leaves out to be uninitialised. */
static pbench_status device_reset(pbench_job *job) {
    return device_step(job, crs_ocl_write_all);
}

static pbench_status device_run(pbench_job *job) {
    return device_step(job, crs_ocl_run);
}

static pbench_status device_download(pbench_job *job) {
    return device_step(job, crs_ocl_read_targets);
}

#define GF .name = "crs-gf", .family = "crs", .summary = "byte-wise GF(2^8); parity as ISA-L's"
#define XOR                                                                                        \
    .name = "crs-xor", .family = "crs", .summary = "bit-matrix XORs; parity as Jerasure's",        \
    .flags = PBENCH_PACKET_LAYOUT
#define ON_HOST .prepare = host_prepare, .run = host_run, .release = host_release
#define ON_DEVICE                                                                                  \
    .memory = device_memory, .prepare = device_prepare, .reset = device_reset, .run = device_run,  \
    .release = job_release_task, .upload = device_upload, .download = device_download

const pbench_impl crs_impls[CRS_IMPL_COUNT] = {
    {GF, .backend = PBENCH_SEQ, ON_HOST},   {GF, .backend = PBENCH_OMP, ON_HOST},
    {GF, .backend = PBENCH_OCL, ON_DEVICE}, {XOR, .backend = PBENCH_SEQ, ON_HOST},
    {XOR, .backend = PBENCH_OMP, ON_HOST},  {XOR, .backend = PBENCH_OCL, ON_DEVICE},
};
