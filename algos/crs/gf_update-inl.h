/* The byte-wise kernels that patch the parity after one data shard has changed. They keep the
 * column's tables in registers. gf_step-inl.h says what the including file provides. */
#ifndef ALGOS_CRS_GF_UPDATE_INL_H
#define ALGOS_CRS_GF_UPDATE_INL_H

#include "algos/crs/gf_step-inl.h"

typedef struct {
    vec factors[GF_MAX_ROWS][GF_PARTS];
    const uint8_t *after, *before;
    uint8_t *target[GF_MAX_ROWS];
    size_t distance;
} gf_patch;

/* Only the bytes of the change that are set in `kept` count, unless that is NULL.
 *
 * All targets are loaded before any is stored: shards that lie a multiple of 4 KiB apart would
 * otherwise make each load wait for the store before it. */
ALWAYS_INLINE void gf_patch_step(const gf_patch *patch, gf_place place, bool both,
                                 const uint8_t *kept) {
    const gf_mode mode = place.mode;
    gf_sums sums;
    gf_prefetch(patch->after, place, patch->distance);
    if (both)
        gf_prefetch(patch->before, place, patch->distance);
    FOR_EACH_ROW (r, mode)
        gf_prefetch(patch->target[r], place, patch->distance);
    FOR_EACH_VECTOR (v, mode) {
        vec change = gf_load(patch->after, place, v);
        change = both ? vec_xor(change, gf_load(patch->before, place, v)) : change;
        change = kept ? vec_and(change, vec_load(kept)) : change;
        FOR_EACH_ROW (r, mode) {
            const vec parity = gf_load(patch->target[r], place, v);
            const vec low = gf_times(gf_part(change, 0), patch->factors[r][0]);
            const size_t high = GF_PARTS - 1;
            sums[r][v] = high ? vec_xor3(parity, low,
                                         gf_times(gf_part(change, high), patch->factors[r][high]))
                              : vec_xor(parity, low);
        }
    }
    FOR_EACH_ROW (r, mode) {
        FOR_EACH_VECTOR (v, mode)
            gf_store(patch->target[r], place, v, sums[r][v]);
    }
}

/* Takes `steps` steps to a turn of the loop, while they fit. Returns where it stopped. */
ALWAYS_INLINE size_t gf_patch_sweep(const gf_patch *patch, span range, gf_mode mode, size_t steps,
                                    bool both) {
    const size_t step = mode.vectors * VEC_BYTES;
    for (; range.begin + steps * step <= range.end; range.begin += steps * step) {
        GF_FOR_EACH (i, 2, steps)
            gf_patch_step(patch, (gf_place){range.begin + i * step, .mode = mode}, both, NULL);
    }
    return range.begin;
}

/* Adding a change twice would undo it. So without masks, a last vector that overlaps the one before
 * has the change cleared where it does. */
ALWAYS_INLINE void gf_patch_last_bytes(const gf_patch *patch, span range, uint32_t rows,
                                       bool both) {
    static const uint64_t zeros_then_ones[] = {0, 0, 0, 0, ~0ULL, ~0ULL, ~0ULL, ~0ULL};
    const size_t bytes = range.end - range.begin;
    const gf_mode mode = {rows, 0, 1, CRS_WIDE_STEPS, .masked = VEC_HAS_MASKS};
    const uint8_t *ones = (const uint8_t *)zeros_then_ones + sizeof zeros_then_ones / 2;
    if (VEC_HAS_MASKS)
        gf_patch_step(patch, (gf_place){range.begin, bytes, mode}, both, NULL);
    else
        gf_patch_step(patch, (gf_place){range.end - VEC_BYTES, .mode = mode}, both,
                      ones - (VEC_BYTES - bytes));
}

GF_KERNEL_BODY void gf_update(const crs_pass *pass, const crs_job *job, span range, uint32_t rows,
                              bool both, crs_walk walk) {
    gf_patch patch;
    patch.after = job->source[0];
    patch.before = job->source[both];
    patch.distance = job->distance;
    const uint8_t *table = pass->tables + (size_t)job->column * GF_COLUMN_BYTES;
    uint8_t *const *target = job->target + pass->first_row;
    GF_FOR_EACH (r, GF_MAX_ROWS, rows) {
        patch.target[r] = target[r];
        GF_FOR_EACH (part, GF_PARTS, GF_PARTS)
            patch.factors[r][part] =
                gf_fetch(table + r * GF_TABLE_BYTES + part * GF_TABLE_BYTES / GF_PARTS);
    }

#define GF_SWEEP(end, vectors, steps, how)                                                         \
    range.begin = gf_patch_sweep(&patch, (span){range.begin, end},                                 \
                                 (gf_mode){rows, 0, vectors, .walk = how}, steps, both)
    if (walk == CRS_WIDE_STEPS)
        GF_SWEEP(range.end, 2, 2, CRS_WIDE_STEPS);
    else if (walk == CRS_FETCH_INTO_L1)
        GF_SWEEP(gf_fetch_end(job, range), GF_LINE_VECTORS, 2, CRS_FETCH_INTO_L1);
    else if (walk != CRS_LINE_STEPS)
        GF_SWEEP(gf_fetch_end(job, range), GF_LINE_VECTORS, 2, CRS_FETCH_INTO_L2);
    GF_SWEEP(range.end, 1, 1, CRS_LINE_STEPS);
#undef GF_SWEEP
    if (range.begin < range.end)
        gf_patch_last_bytes(&patch, range, rows, both);
}

#define GF_UPDATE_SHAPES(X) X(1) X(2) X(3) X(4) X(5) X(6)

/* The quickest updates are those of one source in L1. With the other walks in a function of their
 * own, that case has no registers to save. */
#define GF_DEFINE_UPDATE(rows)                                                                     \
    static NEVER_INLINE size_t gf_update_any_##rows(const crs_pass *pass, const crs_job *job,      \
                                                    span range) {                                  \
        if (job->adds_sources)                                                                     \
            gf_update(pass, job, range, rows, true, job->walk);                                    \
        else                                                                                       \
            gf_update(pass, job, range, rows, false, job->walk);                                   \
        return CRS_NO_DIFFERENCE;                                                                  \
    }                                                                                              \
    static size_t gf_update_##rows(const crs_pass *pass, const crs_job *job, span range) {         \
        ASSERT((rows) <= GF_MAX_ROWS && range.end - range.begin >= GF_WIDTH);                      \
        if (job->walk != CRS_WIDE_STEPS || job->adds_sources)                                      \
            return gf_update_any_##rows(pass, job, range);                                         \
        gf_update(pass, job, range, rows, false, CRS_WIDE_STEPS);                                  \
        return CRS_NO_DIFFERENCE;                                                                  \
    }
GF_UPDATE_SHAPES(GF_DEFINE_UPDATE)

static crs_kernel *gf_update_kernel(uint32_t rows) {
#define GF_UPDATE_ENTRY(rows) [rows] = gf_update_##rows,
    static crs_kernel *const kernels[CRS_MAX_UPDATE_ROWS + 1] = {GF_UPDATE_SHAPES(GF_UPDATE_ENTRY)};
    ASSERT(rows <= GF_MAX_ROWS && rows <= CRS_MAX_UPDATE_ROWS);
    return kernels[rows];
}

#endif
