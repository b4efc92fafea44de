#include "algos/crs/runner.h"

#include <string.h>

_Static_assert((int)CRS_WALK_COUNT <= RACE_MAX_WAYS, "a race has room for every walk");

/* The option means the same under any profile. */
static crs_walk walk_for_option(int32_t prefetch, const cache_sizes *caches) {
    if (prefetch < (int32_t)CACHE_LINE)
        return prefetch < 0 ? CRS_WIDE_STEPS : CRS_LINE_STEPS;
    if ((size_t)prefetch <= l1_prefetch_reach(caches))
        return CRS_FETCH_INTO_L1;
    return (size_t)prefetch < KIB ? CRS_FETCH_INTO_L2 : CRS_FETCH_RUNS;
}

static crs_walk walk_for_setting(size_t way) {
    static const crs_walk walks[] = {
        [PREFETCH_BY_TRIALS] = CRS_WALK_COUNT,  [PREFETCH_NOTHING] = CRS_WIDE_STEPS,
        [PREFETCH_STARTS] = CRS_LINE_STEPS,     [PREFETCH_INTO_L1] = CRS_FETCH_INTO_L1,
        [PREFETCH_INTO_L2] = CRS_FETCH_INTO_L2, [PREFETCH_RUNS] = CRS_FETCH_RUNS};
    ASSERT(way < COUNT_OF(walks));
    return walks[way];
}

/* The bytes that are loaded or multiplied for each byte of a shard. Loading a source takes about as
 * long as multiplying it for one target. An update also loads its targets, which counts as much as
 * a second source. */
enum { UPDATE_SOURCES = 2 };
static size_t work_per_byte(size_t sources, size_t targets) {
    return sources * (1 + targets);
}

crs_runner crs_runner_of(const pb_options *options, const tuning *settings, uint32_t k, uint32_t m,
                         race *races) {
    const crs_tuning *tuning = &settings->crs;
    const size_t packet = options->packet;
    crs_runner runner = {
        tuning,
        packet,
        options->threads,
        (pb_stores)(packet ? tuning->packet_stores : tuning->stores),
        .distances = {[CRS_FETCH_INTO_L1] =
                          packet ? tuning->packet_prefetch_bytes : tuning->l1_prefetch_bytes,
                      [CRS_FETCH_INTO_L2] = tuning->l2_prefetch_bytes,
                      [CRS_FETCH_RUNS] = tuning->run_prefetch_bytes},
        walk_for_setting(packet ? tuning->packet_prefetch_way : tuning->prefetch_way),
        races};
    if (options->stores != PB_STORES_AUTO)
        runner.stores = options->stores;
    if (options->prefetch != 0)
        runner.fixed_walk = walk_for_option(options->prefetch, &settings->caches);
    if (options->prefetch > 0)
        runner.distances[runner.fixed_walk] = (size_t)options->prefetch / CACHE_LINE * CACHE_LINE;
    if (packet || runner.stores == PB_STORES_STREAMING)
        return runner;
    const size_t most_work = work_per_byte(max_size(k, UPDATE_SOURCES), m);
    const size_t one_thread =
        options->threads == 1 ? SIZE_MAX : (2 * tuning->work_per_thread - 1) / most_work;
    runner.plain_up_to = min_size(tuning->stream_from_bytes / (k + m), one_thread);
    return runner;
}

static uint32_t sources_read(const crs_product *product, const crs_job *job) {
    return job->action == CRS_ADD ? 1U + job->adds_sources : product->source_count;
}

/* A short shard is mostly its start. Asking for every shard's first lines at once overlaps their
 * misses, and sets the hardware's prefetcher going on each. They go to L2, where they cannot evict
 * each other. */
static void prefetch_starts(const crs_product *product, const crs_job *job, size_t bytes) {
    const uint32_t sources = sources_read(product, job);
    for (size_t at = 0; at < bytes; at += CACHE_LINE) {
        for (size_t j = 0; j < sources; j++)
            __builtin_prefetch(job->source[j] + at, 0, 2);
        for (size_t r = 0; r < product->target_count; r++)
            __builtin_prefetch(job->target[r] + at, 0, 2);
    }
}

/* Takes byte-wise shards that are shorter than a vector through padded copies. */
static NEVER_INLINE size_t run_padded(const crs_product *product, crs_job job, size_t bytes) {
    enum { MAX_WIDTH = 32 };
    uint8_t vectors[PB_CRS_MAX_SHARDS + 1][MAX_WIDTH];
    uint8_t *copies[PB_CRS_MAX_SHARDS + 1];
    const size_t width = product->tier->width;
    const uint32_t sources = sources_read(product, &job);
    ASSERT(bytes < width && width <= MAX_WIDTH);
    for (uint32_t i = 0; i < sources + product->target_count; i++) {
        const uint8_t *shard = i < sources ? job.source[i] : job.target[i - sources];
        copies[i] = memcpy(memset(vectors[i], 0, MAX_WIDTH), shard, bytes);
    }
    uint8_t *const *target = job.target;
    job.source = (const uint8_t *const *)copies;
    job.target = copies + sources;
    job.walk = CRS_WIDE_STEPS;
    for (const crs_pass *pass = product->passes; pass < product->passes + product->pass_count;
         pass++) {
        if (pass->kernel(pass, &job, (span){0, width}) != CRS_NO_DIFFERENCE)
            return 0;
    }
    for (uint32_t r = 0; job.action != CRS_COMPARE && r < product->target_count; r++)
        memcpy(target[r], job.target[r], bytes);
    return CRS_NO_DIFFERENCE;
}

static size_t run_blocks(const crs_product *product, const crs_job *job, span range) {
    size_t difference = CRS_NO_DIFFERENCE;
    while (range.begin < range.end && difference == CRS_NO_DIFFERENCE) {
        const bool last = range.end - range.begin < 2 * product->block;
        const span block = {range.begin, last ? range.end : range.begin + product->block};
        for (uint32_t p = 0; p < product->pass_count && difference == CRS_NO_DIFFERENCE; p++)
            difference = product->passes[p].kernel(&product->passes[p], job, block);
        range.begin = block.end;
    }
    return difference;
}

size_t crs_run_walk(const crs_runner *runner, const crs_product *product, crs_job *job,
                    span range) {
    job->distance = runner->distances[job->walk];
    if (job->walk != CRS_WIDE_STEPS && range.begin < 2 * CACHE_LINE && job->action != CRS_STREAM)
        prefetch_starts(product, job, min_size(runner->tuning->start_bytes, job->fetch_end));
    return product->pass_count == 1 ? product->passes->kernel(product->passes, job, range)
                                    : run_blocks(product, job, range);
}

static size_t run_legs(const crs_runner *runner, const crs_product *product, crs_job *job,
                       race *race, span range) {
    const race_tuning *tuning = &runner->tuning->trials;
    /* The packet kernel only prefetches or does not. */
    const uint32_t ways = runner->packet ? CRS_WIDE_STEPS + 1 : CRS_WALK_COUNT;
    size_t difference = CRS_NO_DIFFERENCE;
    while (range.begin < range.end && difference == CRS_NO_DIFFERENCE) {
        const size_t left = range.end - range.begin;
        race_leg leg = race_start(race, tuning, ways, left);
        leg.work = round_up(leg.work, product->grain);
        if (leg.work + max_size(tuning->heat_bytes / 2, product->grain) > left)
            leg.work = left;
        job->walk = leg.way;
        difference =
            crs_run_walk(runner, product, job, (span){range.begin, range.begin + leg.work});
        race_finish(race, tuning, ways, leg);
        range.begin += leg.work;
    }
    return difference;
}

/* A vector that straddles two cache lines costs two accesses. If the shards all start at the same
 * place in a line, as those from malloc() often do, a short first range brings them to the next. */
static size_t unaligned_head(const crs_runner *runner, const crs_product *product,
                             const crs_job *job, span range) {
    const size_t offset = (uintptr_t)job->target[0] % CACHE_LINE;
    if (offset == 0 || runner->packet || range.end - range.begin < CRS_ALIGN_FROM_BYTES)
        return 0;
    /* An update makes most of its accesses to the targets, and the other jobs to the sources. */
    const bool adds = job->action == CRS_ADD;
    const uint8_t *first = adds ? job->target[0] : job->source[0];
    const uint8_t *last =
        adds ? job->target[product->target_count - 1] : job->source[product->source_count - 1];
    const bool alike =
        (uintptr_t)first % CACHE_LINE == offset && (uintptr_t)last % CACHE_LINE == offset;
    return alike ? (offset > CACHE_LINE / 2 ? 2 : 1) * CACHE_LINE - offset : 0;
}

static size_t run_range(const crs_runner *runner, const crs_product *product, crs_job *job,
                        span range) {
    race *race = crs_race_for(runner, product, job, range.end - range.begin);
    const span head = {range.begin, range.begin + unaligned_head(runner, product, job, range)};
    job->fetch_end = range.end;
    job->walk = CRS_WIDE_STEPS;
    const size_t difference =
        head.begin < head.end ? crs_run_walk(runner, product, job, head) : CRS_NO_DIFFERENCE;
    range.begin = head.end;
    if (difference != CRS_NO_DIFFERENCE || range.begin == range.end)
        return difference;
    if (runner->fixed_walk != CRS_WALK_COUNT)
        job->walk = runner->fixed_walk;
    else if (race_rests_for(race, range.end - range.begin))
        job->walk = race_winner(race);
    else
        return run_legs(runner, product, job, race, range);
    return crs_run_walk(runner, product, job, range);
}

static void run_share(const crs_runner *runner, const crs_product *product, crs_job job, span range,
                      atomic_size_t *difference) {
    const size_t found = run_range(runner, product, &job, range);
    if (found != CRS_NO_DIFFERENCE)
        atomic_store_explicit(difference, found, memory_order_relaxed);
}

static NEVER_INLINE size_t run_on_threads(const crs_runner *runner, const crs_product *product,
                                          const crs_job *job, size_t positions, uint32_t parts) {
    atomic_size_t difference = CRS_NO_DIFFERENCE;
    FOR_EACH_PART(parts,
                  run_share(runner, product, *job,
                            span_share(positions, product->grain, part, parts), &difference));
    return difference;
}

static uint32_t threads_to_use(const crs_runner *runner, const crs_product *product,
                               const crs_job *job, size_t shard_size) {
    if (runner->threads == 1)
        return 1;
    const size_t sources = job->action == CRS_ADD ? UPDATE_SOURCES : product->source_count;
    const size_t work = shard_size * work_per_byte(sources, product->target_count);
    return threads_for(work, runner->tuning->work_per_thread, usable_threads(runner->threads));
}

static bool should_write_around(const crs_runner *runner, const crs_product *product,
                                const crs_job *job, size_t shard_size) {
    const size_t footprint = shard_size * (product->source_count + product->target_count);
    if (runner->stores == PB_STORES_CACHED ||
        (runner->stores == PB_STORES_AUTO && footprint <= runner->tuning->stream_from_bytes))
        return false;
    bool aligned = runner->packet % CACHE_LINE == 0;
    for (uint32_t r = 0; r < product->target_count; r++)
        aligned &= is_aligned(job->target[r], CACHE_LINE);
    /* Streaming to the same place in several pages at once can be slower than not streaming. */
    const bool collide = product->target_count > 1 &&
                         ((uintptr_t)job->target[0] ^ (uintptr_t)job->target[1]) % (4 * KIB) == 0;
    return aligned && (runner->stores == PB_STORES_STREAMING || !collide);
}

size_t crs_run_any(const crs_runner *runner, const crs_product *product, crs_job *job,
                   size_t shard_size) {
    if (shard_size < product->tier->width)
        return shard_size ? run_padded(product, *job, shard_size) : CRS_NO_DIFFERENCE;
    if (job->action == CRS_STORE && should_write_around(runner, product, job, shard_size))
        job->action = CRS_STREAM;
    const size_t positions = crs_positions(shard_size, runner->packet);
    const uint32_t parts = threads_to_use(runner, product, job, shard_size);
    return parts == 1 ? run_range(runner, product, job, (span){0, positions})
                      : run_on_threads(runner, product, job, positions, parts);
}
