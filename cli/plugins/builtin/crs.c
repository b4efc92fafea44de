/* The two coders differ only in the layout that they declare. */
#include "cli/plugins/builtin/device.h"

_Static_assert((int)PB_MATRIX_ORIGINAL == PBENCH_MATRIX_ORIGINAL &&
                   (int)PB_MATRIX_GOOD == PBENCH_MATRIX_GOOD,
               "the two headers number the matrices alike");

static size_t footprint_of(const pbench_crs *crs) {
    return crs->shard_size * (crs->k + crs->target_count);
}

static pb_options options_of(const pbench_job *job, pb_stores stores) {
    pb_options options = job_options(job);
    options.matrix = (pb_crs_matrix)job->crs->matrix;
    options.packet = (uint32_t)job->crs->packet;
    options.stores = stores;
    options.in_cache = footprint_of(job->crs) / job->threads <= pb_cache_bytes(2) / 2;
    return options;
}

static pb_status code(const pb_crs *coder, const pbench_crs *crs) {
    if (crs->lost_count > 0)
        return pb_crs_decode(coder, crs->shards, crs->targets, crs->lost_count, crs->shard_size);
    return pb_crs_encode(coder, (const uint8_t *const *)crs->shards, crs->shards + crs->k,
                         crs->shard_size);
}

/* Making a coder takes microseconds, and the jobs that are tried both ways take milliseconds. */
static void code_with(pbench_job *job, pb_stores stores) {
    const pb_options options = options_of(job, stores);
    pb_crs *coder = NULL;
    if (pb_crs_new(job->crs->k, job->crs->m, &options, &coder) == PB_OK)
        code(coder, job->crs);
    pb_crs_free(coder);
}

static pbench_status prepare_on_host(pbench_job *job) {
    const pbench_crs *crs = job->crs;
    const pb_options options = options_of(job, fastest_stores(job, footprint_of(crs), code_with));
    pb_crs *coder = NULL;
    pb_status status = pb_crs_new(crs->k, crs->m, &options, &coder);
    job->state = coder;
    job->tier = pb_isa_name(pb_crs_isa(coder));
    /* Decoding no bytes builds the tables, which is preparation for the peers too. */
    if (status == PB_OK)
        status = pb_crs_decode(coder, crs->shards, crs->targets, crs->lost_count, 0);
    return job_status(job, status);
}

static pbench_status run_on_host(pbench_job *job) {
    return job_status(job, code(job->state, job->crs));
}

static void release_on_host(pbench_job *job) {
    pb_crs_free(job->state);
}

static size_t stripe_bytes(const pbench_crs *crs) {
    return crs->stride * (crs->k + crs->m - 1) + device_padded(crs->shard_size);
}

static size_t memory_on_device(const pbench_job *job) {
    return device_bytes(job, stripe_bytes(job->crs));
}

/* Resetting the targets would do, but Oclgrind takes all that a write leaves out to be
 * uninitialised. */
static pbench_status prepare_on_device(pbench_job *job) {
    const pbench_crs *crs = job->crs;
    const pb_options options = options_of(job, PB_STORES_AUTO);
    pb_crs_recipe recipe;
    pb_status status =
        pb_crs_solve(crs->k, crs->m, options.matrix, crs->targets, crs->lost_count, &recipe);
    if (status != PB_OK)
        return job_status(job, status);
    pb_cl_plan *plan = NULL;
    status = pb_cl_crs_new(job->opencl->library, &recipe, crs->shard_size, &options, &plan);
    const buffer_request requests[DEVICE_MAX_BUFFERS] = {
        {crs->shards[0], stripe_bytes(crs), ON_RESET}};
    return device_ready(job, status, plan, requests);
}

/* Neighbouring shards move in one command, since each command costs microseconds. */
static pbench_status move_shards(pbench_job *job, const uint8_t *shards, size_t count,
                                 bool to_device) {
    const pbench_crs *crs = job->crs;
    bool chosen[PB_CRS_MAX_SHARDS + 1] = {false};
    for (size_t i = 0; i < count; i++)
        chosen[shards[i]] = true;
    pbench_status status = PBENCH_OK;
    for (size_t first = 0, end = 0; status == PBENCH_OK && end <= crs->k + crs->m; end++) {
        if (chosen[end])
            continue;
        if (end > first)
            status = device_move(job, 0, first * crs->stride,
                                 (end - 1 - first) * crs->stride + device_padded(crs->shard_size),
                                 to_device);
        first = end + 1;
    }
    return status;
}

static pbench_status upload_sources(pbench_job *job) {
    return move_shards(job, job->crs->sources, job->crs->k, true);
}

static pbench_status download_targets(pbench_job *job) {
    return move_shards(job, job->crs->targets, job->crs->target_count, false);
}

static pbench_status run_on_device(pbench_job *job) {
    const device_state *state = job->state;
    return device_status(job, pb_cl_crs(state->plan, state->buffers[0], job->crs->stride));
}

#define GF .name = "crs-gf", .family = "crs", .summary = "byte-wise GF(2^8); parity as ISA-L's"
#define XOR                                                                                        \
    .name = "crs-xor", .family = "crs", .summary = "bit-matrix XORs; parity as Jerasure's",        \
    .flags = PBENCH_PACKET_LAYOUT
#define ON_HOST .prepare = prepare_on_host, .run = run_on_host, .release = release_on_host
#define ON_DEVICE                                                                                  \
    .backend = PBENCH_OCL, .memory = memory_on_device, .prepare = prepare_on_device,               \
    .upload = upload_sources, .reset = device_reset, .run = run_on_device,                         \
    .download = download_targets, .release = device_release

static const pbench_impl rows[] = {
    {GF, ON_HOST, .backend = PBENCH_SEQ},  {GF, ON_HOST, .backend = PBENCH_OMP},  {GF, ON_DEVICE},
    {XOR, ON_HOST, .backend = PBENCH_SEQ}, {XOR, ON_HOST, .backend = PBENCH_OMP}, {XOR, ON_DEVICE},
};
BUILTIN_PLUGIN(builtin_crs, rows);
