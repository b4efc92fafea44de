/* The two coders differ only in the layout that they declare. */
#include "cli/plugins/builtin/device.h"

_Static_assert((int)PB_MATRIX_ORIGINAL == PBENCH_MATRIX_ORIGINAL &&
                   (int)PB_MATRIX_GOOD == PBENCH_MATRIX_GOOD,
               "the two headers number the matrices alike");

/* Threads take whole stripes if there are enough. Otherwise the library splits each one. */
static bool shares_stripes(const pbench_job *job) {
    return job->threads > 1 && job->crs->stripes >= job->threads;
}

static pb_options options_of(const pbench_job *job) {
    pb_options options = job_options(job);
    options.threads = shares_stripes(job) ? 1 : job->threads;
    options.matrix = (pb_crs_matrix)job->crs->matrix;
    options.packet = (uint32_t)job->crs->packet;
    return options;
}

static pb_status code_stripe(const pb_crs *coder, const pbench_crs *crs, size_t stripe) {
    uint8_t *const *shards = crs->shards + stripe * crs->stripe_shards;
    if (crs->verify) {
        const pb_status status =
            pb_crs_verify(coder, (const uint8_t *const *)shards, crs->shard_size, NULL);
        crs->mismatches[stripe] = status == PB_ERROR_PARITY;
        return status == PB_ERROR_PARITY ? PB_OK : status;
    }
    if (crs->update)
        return pb_crs_update(coder, crs->changed, NULL, shards[crs->k + crs->m], shards + crs->k,
                             crs->shard_size);
    if (crs->lost_count > 0)
        return pb_crs_decode(coder, shards, crs->targets, crs->lost_count, crs->shard_size);
    return pb_crs_encode(coder, (const uint8_t *const *)shards, shards + crs->k, crs->shard_size);
}

static pb_status code(const pb_crs *coder, const pbench_job *job) {
    const pbench_crs *crs = job->crs;
    pb_status worst = PB_OK;
    if (!shares_stripes(job)) {
        for (size_t stripe = 0; stripe < crs->stripes && worst == PB_OK; stripe++)
            worst = code_stripe(coder, crs, stripe);
        return worst;
    }
#pragma omp parallel for schedule(static) num_threads(job->threads) reduction(max : worst)
    for (size_t stripe = 0; stripe < crs->stripes; stripe++)
        worst = worst == PB_OK ? code_stripe(coder, crs, stripe) : worst;
    return worst;
}

/* Decoding no bytes builds the tables, which is preparation for the peers too. */
static pbench_status prepare_on_host(pbench_job *job) {
    const pbench_crs *crs = job->crs;
    const pb_options options = options_of(job);
    pb_crs *coder = NULL;
    pb_status status = pb_crs_new(crs->k, crs->m, &options, &coder);
    if (status == PB_OK)
        status = pb_crs_decode(coder, crs->shards, crs->targets, crs->lost_count, 0);
    job->state = coder;
    job->tier = pb_isa_name(pb_crs_isa(job->state));
    return job_status(job, status);
}

static pbench_status run_on_host(pbench_job *job) {
    return job_status(job, code(job->state, job));
}

static void release_on_host(pbench_job *job) {
    pb_crs_free(job->state);
}

static size_t buffer_bytes(const pbench_crs *crs) {
    return crs->stride * (crs->stripes * crs->stripe_shards - 1) + device_padded(crs->shard_size);
}

static size_t memory_on_device(const pbench_job *job) {
    return device_bytes(job, buffer_bytes(job->crs));
}

static pbench_status accepts_on_device(pbench_job *job) {
    return job->crs->verify ? pbench_skip(job, "the library verifies stripes only on the CPU")
                            : PBENCH_OK;
}

/* The whole buffer is copied before each run. Copying the targets would do, but after a partial
 * write Oclgrind takes the rest of a buffer to be uninitialised. */
static pbench_status prepare_on_device(pbench_job *job) {
    const pbench_crs *crs = job->crs;
    const pb_options options = options_of(job);
    pb_crs_recipe recipe;
    pb_status status =
        pb_crs_solve(crs->k, crs->m, options.matrix, crs->targets, crs->lost_count, &recipe);
    if (status != PB_OK)
        return job_status(job, status);
    pb_cl_plan *plan = NULL;
    pb_cl *cl = job->opencl->library;
    status = crs->update
                 ? pb_cl_crs_update_new(cl, &recipe, crs->changed, crs->shard_size, &options, &plan)
                 : pb_cl_crs_new(cl, &recipe, crs->shard_size, &options, &plan);
    const buffer_request requests[DEVICE_MAX_BUFFERS] = {
        {crs->shards[0], buffer_bytes(crs), ON_RESET}};
    return device_ready(job, status, plan, requests);
}

/* Neighbouring shards move in one command, since each command costs microseconds. */
static pbench_status move_shards(pbench_job *job, bool to_device) {
    const pbench_crs *crs = job->crs;
    const bool sources = to_device && !crs->update;
    bool chosen[PB_CRS_MAX_SHARDS + 1] = {false};
    for (size_t i = 0; i < (sources ? crs->k : crs->target_count); i++)
        chosen[(sources ? crs->sources : crs->targets)[i]] = true;
    chosen[crs->k + crs->m] = to_device; /* an update's change */
    const size_t total = crs->stripes * crs->stripe_shards;
    pbench_status status = PBENCH_OK;
    for (size_t first = 0, end = 0; status == PBENCH_OK && end <= total; end++) {
        if (end < total && chosen[end % crs->stripe_shards])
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
    return move_shards(job, true);
}

static pbench_status download_targets(pbench_job *job) {
    return move_shards(job, false);
}

static pbench_status run_on_device(pbench_job *job) {
    const device_state *state = job->state;
    const pbench_crs *crs = job->crs;
    return device_status(job, pb_cl_crs_stripes(state->plan, state->buffers[0], crs->stride,
                                                crs->stripes, crs->stripe_shards * crs->stride));
}

#define ANY_JOB (PBENCH_STRIPES | PBENCH_UPDATES | PBENCH_VERIFIES)
#define GF                                                                                         \
    .name = "crs-gf", .family = "crs", .summary = "byte-wise GF(2^8); parity as ISA-L's",          \
    .flags = ANY_JOB
#define XOR                                                                                        \
    .name = "crs-xor", .family = "crs", .summary = "bit-matrix XORs; parity as Jerasure's",        \
    .flags = ANY_JOB | PBENCH_PACKET_LAYOUT
#define ON_HOST .prepare = prepare_on_host, .run = run_on_host, .release = release_on_host
#define ON_DEVICE                                                                                  \
    .accepts = accepts_on_device, DEVICE_HOOKS_MOVING(upload_sources, download_targets)

static const pbench_impl rows[] = {
    {GF, ON_HOST, .backend = PBENCH_SEQ},  {GF, ON_HOST, .backend = PBENCH_OMP},  {GF, ON_DEVICE},
    {XOR, ON_HOST, .backend = PBENCH_SEQ}, {XOR, ON_HOST, .backend = PBENCH_OMP}, {XOR, ON_DEVICE},
};
BUILTIN_PLUGIN(builtin_crs, rows);
