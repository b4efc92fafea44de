/* The two coders differ only in the layout that they declare. */
#include "cli/plugins/builtin/device.h"

#include <math.h>
#include <omp.h>
#include <string.h>

_Static_assert((int)PB_MATRIX_ORIGINAL == PBENCH_MATRIX_ORIGINAL &&
                   (int)PB_MATRIX_GOOD == PBENCH_MATRIX_GOOD,
               "the two headers number the matrices alike");

/* Which of these is fastest depends on the CPU, on where the shards lie and on the last cache's
 * other users, so they are tried. Those that stream come last. */
typedef struct {
    pb_stores stores;
    int32_t prefetch;
} access_mode;

static const access_mode modes[] = {
    {PB_STORES_CACHED, -1},    {PB_STORES_CACHED, 1},      {PB_STORES_CACHED, 256},
    {PB_STORES_CACHED, 512},   {PB_STORES_CACHED, 1024},   {PB_STORES_CACHED, 2048},
    {PB_STORES_STREAMING, -1}, {PB_STORES_STREAMING, 384}, {PB_STORES_STREAMING, 1024}};

enum {
    MODE_COUNT = sizeof modes / sizeof *modes,
    CACHED_MODE_COUNT = 6,
    TRIAL_CACHES = 3, /* so many times the last cache behave as any larger job does */
    FEWEST_ROUNDS = 3,
    MOST_ROUNDS = 15,
};
#define TRIAL_SECONDS 0.05

static size_t footprint_of(const pbench_crs *crs) {
    return crs->stripes * crs->shard_size * ((crs->update ? 1 : crs->k) + crs->target_count);
}

/* Threads take whole stripes if there are enough. Otherwise the library splits each one. */
static bool shares_stripes(const pbench_job *job) {
    return job->threads > 1 && job->crs->stripes >= job->threads;
}

static pb_options options_of(const pbench_job *job, access_mode mode) {
    pb_options options = job_options(job);
    options.threads = shares_stripes(job) ? 1 : job->threads;
    options.matrix = (pb_crs_matrix)job->crs->matrix;
    options.packet = (uint32_t)job->crs->packet;
    options.stores = mode.stores;
    options.prefetch = mode.prefetch;
    return options;
}

static pb_status code_stripe(const pb_crs *coder, const pbench_crs *crs, size_t stripe) {
    uint8_t *const *shards = crs->shards + stripe * crs->stripe_shards;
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
static pb_status make_coder(const pbench_job *job, access_mode mode, pb_crs **coder) {
    const pbench_crs *crs = job->crs;
    const pb_options options = options_of(job, mode);
    const pb_status status = pb_crs_new(crs->k, crs->m, &options, coder);
    return status == PB_OK ? pb_crs_decode(*coder, crs->shards, crs->targets, crs->lost_count, 0)
                           : status;
}

/* The first stripes of a job, or the start of each, in at most about `bytes`. */
static pbench_crs start_of(const pbench_job *job, size_t bytes) {
    pbench_crs part = *job->crs;
    const size_t grain = part.packet ? 8 * part.packet : 64;
    while (footprint_of(&part) > bytes && part.stripes > job->threads)
        part.stripes -= 1 + (part.stripes - job->threads) / 8;
    while (footprint_of(&part) > bytes && part.shard_size > grain)
        part.shard_size = part.shard_size / 8 * 7 / grain * grain;
    return part;
}

/* Before a timed run the targets have just been written, which makes streaming dearer. */
static double time_coder(const pb_crs *coder, const pbench_job *job, bool writes_first) {
    const pbench_crs *crs = job->crs;
    for (size_t i = 0; writes_first && i < crs->stripes * crs->target_count; i++) {
        uint8_t *const *shards = crs->shards + i / crs->target_count * crs->stripe_shards;
        memset(shards[crs->targets[i % crs->target_count]], 0, crs->shard_size);
    }
    const double start = omp_get_wtime();
    code(coder, job);
    return omp_get_wtime() - start;
}

static pbench_status prepare_on_host(pbench_job *job) {
    const size_t cache = pb_cache_bytes(0);
    const size_t footprint = footprint_of(job->crs);
    const bool may_stream = footprint > cache / 4 && !job->crs->update;
    const bool in_l2 = footprint / job->threads <= pb_cache_bytes(2) / 2;
    const size_t count = in_l2 ? 1 : may_stream ? MODE_COUNT : CACHED_MODE_COUNT;
    const pbench_crs part = start_of(job, TRIAL_CACHES * cache);
    const pbench_job trial = {.crs = &part, .threads = job->threads};
    pb_crs *coders[MODE_COUNT] = {NULL};
    pb_status status = PB_OK;
    for (size_t mode = 0; mode < count && status == PB_OK; mode++)
        status = make_coder(job, modes[mode], &coders[mode]);
    const double end = omp_get_wtime() + TRIAL_SECONDS;
    double fastest = INFINITY;
    job->state = coders[0];
    for (size_t turn = 0; status == PB_OK && !in_l2 && turn < MOST_ROUNDS * count &&
                          (turn < FEWEST_ROUNDS * count || omp_get_wtime() < end);
         turn++) {
        const double seconds = time_coder(coders[turn % count], &trial,
                                          may_stream && footprint <= TRIAL_CACHES * cache);
        job->state = seconds < fastest ? coders[turn % count] : job->state;
        fastest = fmin(fastest, seconds);
    }
    for (size_t mode = 0; mode < count; mode++)
        pb_crs_free(coders[mode] == job->state ? NULL : coders[mode]);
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

/* Resetting the targets would do, but Oclgrind takes all that a write leaves out to be
 * uninitialised. */
static pbench_status prepare_on_device(pbench_job *job) {
    const pbench_crs *crs = job->crs;
    const pb_options options = options_of(job, (access_mode){0});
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

#define ANY_JOB (PBENCH_STRIPES | PBENCH_UPDATES)
#define GF                                                                                         \
    .name = "crs-gf", .family = "crs", .summary = "byte-wise GF(2^8); parity as ISA-L's",          \
    .flags = ANY_JOB
#define XOR                                                                                        \
    .name = "crs-xor", .family = "crs", .summary = "bit-matrix XORs; parity as Jerasure's",        \
    .flags = ANY_JOB | PBENCH_PACKET_LAYOUT
#define ON_HOST .prepare = prepare_on_host, .run = run_on_host, .release = release_on_host
#define ON_DEVICE DEVICE_HOOKS_MOVING(upload_sources, download_targets)

static const pbench_impl rows[] = {
    {GF, ON_HOST, .backend = PBENCH_SEQ},  {GF, ON_HOST, .backend = PBENCH_OMP},  {GF, ON_DEVICE},
    {XOR, ON_HOST, .backend = PBENCH_SEQ}, {XOR, ON_HOST, .backend = PBENCH_OMP}, {XOR, ON_DEVICE},
};
BUILTIN_PLUGIN(builtin_crs, rows);
