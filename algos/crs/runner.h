/* Runs a product on one stripe: shares it among threads, chooses how to walk through it, and calls
 * the kernels. */
#ifndef ALGOS_CRS_RUNNER_H
#define ALGOS_CRS_RUNNER_H

#include "algos/crs/product.h"
#include "algos/crs/race.h"
#include "algos/runtime/tuning.h"

enum {
    CRS_RACES = 256,
    CRS_ALIGN_FROM_BYTES = 4096, /* such a shard repays a separate step up to a cache line */
};

/* What all of a coder's products share. */
typedef struct {
    const crs_tuning *tuning;
    size_t packet;
    uint32_t threads;
    pb_stores stores;
    size_t distances[CRS_WALK_COUNT];
    crs_walk fixed_walk; /* by the options or the settings, or CRS_WALK_COUNT for races */
    race *races;
    /* Up to this shard size, every job is byte-wise, cached and on one thread. */
    size_t plain_up_to;
} crs_runner;

/* `races` has CRS_RACES that are zeros, and must last as long as the runner. */
crs_runner crs_runner_of(const pb_options *options, const tuning *settings, uint32_t k, uint32_t m,
                         race *races);

/* The parts of crs_run() that are not worth inlining. */
size_t crs_run_any(const crs_runner *runner, const crs_product *product, crs_job *job,
                   size_t shard_size);
size_t crs_run_walk(const crs_runner *runner, const crs_product *product, crs_job *job, span range);

/* There is a race for each kind of job and each power of two in the length of its range. Threads
 * have their own, as far as a hash of their stacks' addresses can keep them apart. */
ALWAYS_INLINE race *crs_race_for(const crs_runner *runner, const crs_product *product,
                                 const crs_job *job, size_t positions) {
    const size_t thread = ((uintptr_t)job >> 16) * 0x9E3779B97F4A7C15U >> 56;
    const bool repairs = job->action == CRS_STORE && product->target_count == 1;
    const size_t kind = repairs ? CRS_ADD + 1 : job->action;
    return &runner->races[(thread + 32 * kind + bit_length(positions)) % CRS_RACES];
}

/* The caller sets the job's buffers and action, which is not CRS_STREAM. No byte outside the
 * buffers is read or written. Returns as a kernel does.
 *
 * A stripe in L1 can take under 50 ns, so the usual call goes straight to its kernel. */
ALWAYS_INLINE size_t crs_run(const crs_runner *runner, const crs_product *product, crs_job *job,
                             size_t shard_size) {
    race *race = crs_race_for(runner, product, job, shard_size);
    const bool is_raced = runner->fixed_walk == CRS_WALK_COUNT;
    if (shard_size < CACHE_LINE || shard_size > runner->plain_up_to ||
        (!is_aligned(job->target[0], CACHE_LINE) && shard_size >= CRS_ALIGN_FROM_BYTES) ||
        (is_raced && !race_rests_for(race, shard_size)))
        return crs_run_any(runner, product, job, shard_size);
    job->walk = is_raced ? race_winner(race) : runner->fixed_walk;
    job->fetch_end = shard_size;
    return job->walk == CRS_WIDE_STEPS && product->pass_count == 1
               ? product->passes->kernel(product->passes, job, (span){0, shard_size})
               : crs_run_walk(runner, product, job, (span){0, shard_size});
}

#endif
