/* The byte-wise kernels that store or compare a product: a loop of steps for each walk, and a
 * function for each number of rows and pairs. gf_step-inl.h says what the including file provides.
 */
#ifndef ALGOS_CRS_GF_PRODUCT_INL_H
#define ALGOS_CRS_GF_PRODUCT_INL_H

#include "algos/crs/gf_step-inl.h"

enum {
    /* Prefetches overlap even in steps of two lines, which load the tables half as often. */
    GF_PREFETCH_VECTORS = GF_LINE_VECTORS > 2 ? GF_LINE_VECTORS : 2,
    GF_BURST_BYTES = 4 * CACHE_LINE,
};

/* CRS_FETCH_RUNS fetches the next run of one shard after another, in bursts. Many shards that lie
 * whole pages apart would crowd one cache set if they were all fetched at the same offset. */
typedef struct {
    size_t run, within, shard;
    size_t owed; /* bytes that the steps have used and that are not yet made up */
} gf_run_cursor;

ALWAYS_INLINE void gf_prefetch_runs(gf_run_cursor *cursor, const gf_stripe *stripe,
                                    uint8_t *const *target, gf_mode mode) {
    const size_t shards = stripe->sources + mode.rows;
    for (cursor->owed += mode.vectors * VEC_BYTES * shards; cursor->owed >= GF_BURST_BYTES;
         cursor->owed -= GF_BURST_BYTES) {
        const uint8_t *shard = cursor->shard < stripe->sources
                                   ? stripe->source[cursor->shard]
                                   : target[cursor->shard - stripe->sources];
        UNROLL
        for (size_t line = 0; line < GF_BURST_BYTES; line += CACHE_LINE)
            __builtin_prefetch(shard + (cursor->run + cursor->within + line), 0, 2);
        cursor->within += GF_BURST_BYTES;
        if (cursor->within < stripe->distance)
            continue;
        if (++cursor->shard == shards) {
            cursor->shard = 0;
            cursor->run += cursor->within;
        }
        cursor->within = 0;
    }
}

/* Takes whole steps while they fit and find no difference. Returns where it stopped. */
ALWAYS_INLINE size_t gf_sweep(const gf_stripe *stripe, uint8_t *const *target, span range,
                              gf_mode mode) {
    const size_t step = mode.vectors * VEC_BYTES;
    gf_run_cursor ahead = {.run = range.begin + stripe->distance};
    for (; range.begin + step <= range.end; range.begin += step) {
        if (mode.walk == CRS_FETCH_RUNS)
            gf_prefetch_runs(&ahead, stripe, target, mode);
        if (!gf_step(stripe, (gf_place){range.begin, .mode = mode}))
            break;
    }
    return range.begin;
}

/* The job's own walk takes most of the range. Plain steps finish it, and then single vectors, which
 * also narrow down a difference that has stopped the others. */
GF_KERNEL_BODY size_t gf_product(const crs_pass *pass, const crs_job *job, span range,
                                 uint32_t rows, uint32_t pairs) {
    ASSERT(range.end - range.begin >= GF_WIDTH);
    uint8_t *const *target = job->target + pass->first_row;
    gf_stripe stripe;
    stripe.source = job->source;
    stripe.tables = pass->tables;
    stripe.sources = pass->sources;
    stripe.paired_sources = pass->paired_sources;
    stripe.distance = job->distance;
    stripe.compares = job->action == CRS_COMPARE;
    GF_FOR_EACH (r, GF_MAX_ROWS, rows)
        stripe.target[r] = target[r];

#define GF_SWEEP(end, ...)                                                                         \
    range.begin =                                                                                  \
        gf_sweep(&stripe, target, (span){range.begin, end}, (gf_mode){rows, pairs, __VA_ARGS__})
    if (job->action == CRS_STREAM) {
        GF_SWEEP(range.end, GF_LINE_VECTORS, CRS_FETCH_INTO_L2, .stream = true);
        vec_stream_end();
    } else if (job->walk == CRS_FETCH_INTO_L1) {
        GF_SWEEP(gf_fetch_end(job, range), GF_PREFETCH_VECTORS, .walk = CRS_FETCH_INTO_L1);
    } else if (job->walk == CRS_FETCH_INTO_L2) {
        GF_SWEEP(gf_fetch_end(job, range), GF_PREFETCH_VECTORS, .walk = CRS_FETCH_INTO_L2);
    } else if (job->walk == CRS_FETCH_RUNS) {
        GF_SWEEP(gf_fetch_end(job, range), GF_VECTORS(rows), .walk = CRS_FETCH_RUNS);
    } else if (job->walk == CRS_LINE_STEPS && GF_LINE_VECTORS < GF_VECTORS(rows)) {
        GF_SWEEP(range.end, GF_LINE_VECTORS, .walk = CRS_LINE_STEPS);
    }
    GF_SWEEP(range.end, GF_VECTORS(rows), .walk = CRS_WIDE_STEPS);
#undef GF_SWEEP

    /* Without masks, the last vector overlaps the one before, and stores some bytes twice. */
    const gf_mode single = {rows, pairs, 1, CRS_WIDE_STEPS, .masked = VEC_HAS_MASKS};
    for (; range.begin < range.end; range.begin += VEC_BYTES) {
        const size_t at = min_size(range.begin, range.end - GF_WIDTH);
        if (!gf_step(&stripe, (gf_place){at, min_size(range.end - at, VEC_BYTES), single}))
            return range.begin;
    }
    return CRS_NO_DIFFERENCE;
}

#ifdef __clang__
#define GF_KEEP_ORDER
#else
/* GCC otherwise computes all of a step's products before it adds any, and spills them. */
#define GF_KEEP_ORDER __attribute__((optimize("no-tree-reassoc", "no-tree-ter")))
#endif

/* Every count of rows, with each count of pairs that crs_usable_pairs() allows. */
/* clang-format off */
#define GF_SHAPES(X) \
    X(1, 0) X(2, 0) X(2, 1) X(3, 0) X(3, 1) X(4, 0) X(4, 1) X(4, 2) X(5, 0) X(5, 2) \
    X(6, 0) X(6, 2) X(6, 3) X(7, 0) X(7, 3) X(8, 0) X(8, 3) X(8, 4) X(9, 0) X(9, 4) \
    X(10, 0) X(10, 4) X(10, 5)
/* clang-format on */

#define GF_DEFINE(rows, pairs)                                                                     \
    static GF_KEEP_ORDER size_t gf_product_##rows##_##pairs(const crs_pass *pass,                  \
                                                            const crs_job *job, span range) {      \
        return (rows) <= GF_MAX_ROWS ? gf_product(pass, job, range, rows, pairs) : 0;              \
    }
GF_SHAPES(GF_DEFINE)

static crs_kernel *gf_product_kernel(uint32_t rows, uint32_t pairs) {
#define GF_ENTRY(rows, pairs) [rows][pairs] = gf_product_##rows##_##pairs,
    static crs_kernel *const kernels[CRS_MAX_ROWS + 1][CRS_MAX_ROWS / 2 + 1] = {
        GF_SHAPES(GF_ENTRY)};
    ASSERT(rows <= GF_MAX_ROWS && 2 * pairs <= rows && kernels[rows][pairs]);
    return kernels[rows][pairs];
}

#endif
