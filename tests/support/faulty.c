/* A plug-in whose algorithms each go wrong in one way. A code of 1+1 makes coding a plain copy. */
#include "pbench.h"

#include <string.h>
#include <unistd.h>

static uint8_t *target(const pbench_job *job) {
    return job->crs->shards[job->crs->targets[0]];
}

static uint8_t *source(const pbench_job *job) {
    return job->crs->shards[job->crs->sources[0]];
}

static pbench_status right(pbench_job *job) {
    memcpy(target(job), source(job), job->crs->shard_size);
    return PBENCH_OK;
}

static pbench_status idle(pbench_job *job) {
    (void)job;
    return PBENCH_OK;
}

static pbench_status last_bit(pbench_job *job) {
    right(job);
    target(job)[job->crs->shard_size - 1] ^= 1;
    return PBENCH_OK;
}

static pbench_status first_run_only(pbench_job *job) {
    if (!job->state)
        right(job);
    job->state = job;
    return PBENCH_OK;
}

static pbench_status overrun(pbench_job *job) {
    target(job)[(job->crs->shard_size + 63) / 64 * 64] = 0;
    return right(job);
}

static pbench_status wipes_input(pbench_job *job) {
    if (source(job)[0] || source(job)[1])
        right(job);
    memset(source(job), 0, 2);
    return PBENCH_OK;
}

static pbench_status refuse(pbench_job *job) {
    return pbench_skip(job, "not today");
}

static pbench_status fail(pbench_job *job) {
    return pbench_fail(job, "it broke");
}

/* Says so on standard error, so that a test knows when to send its signal. */
static pbench_status hang(pbench_job *job) {
    fputs("hanging\n", stderr);
    for (;;)
        pause();
    return right(job);
}

static pbench_status sleepy(pbench_job *job) {
    usleep((useconds_t)(job->crs->shard_size / 16));
    return right(job);
}

static pbench_status short_copy(pbench_job *job) {
    memcpy(job->copy->to, job->copy->from, job->copy->size - 1);
    return PBENCH_OK;
}

static const pbench_impl impls[] = {
    {"right", "crs", .run = right},
    {"a`touch hit`_<b>@\"é'", "crs", .run = right},
    {"idle", "crs", .run = idle},
    {"last-bit", "crs", .run = last_bit},
    {"first-run-only", "crs", .run = first_run_only},
    {"overrun", "crs", .run = overrun},
    {"wipes-input", "crs", .run = wipes_input},
    {"refuse", "crs", .accepts = refuse, .run = right},
    {"fail", "crs", .run = fail},
    {"hang", "crs", .backend = PBENCH_OMP, .run = hang},
    {"sleepy", "crs", .run = sleepy},
    {"short-copy", "copy", .run = short_copy},
};
PBENCH_PLUGIN(impls, NULL);
