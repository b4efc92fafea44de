/* The byte-wise patch of parity after one data shard has changed. It takes the same operations as
 * gf_kernel.h, and keeps the column's tables in registers. */
#ifndef ALGOS_CRS_GF_UPDATE_H
#define ALGOS_CRS_GF_UPDATE_H

#include "algos/crs/gf_kernel.h"

enum { GF_UPDATE_VECTORS = 2, GF_UPDATE_STEP_BYTES = 2 * CACHE_LINE };

typedef struct {
    const uint8_t *after, *before;
    uint8_t *target[GF_MAX_ROWS];
    vec factors[GF_MAX_ROWS][GF_PARTS];
} gf_patch;

/* All targets are loaded before any is stored: shards that lie a multiple of 4 KiB apart would
 * otherwise make each load wait for the store before it. */
ALWAYS_INLINE void gf_patch_step(const gf_patch *patch, size_t first, gf_mode mode, bool both) {
    gf_sums sums;
    FOR_EACH_VECTOR (v, mode) {
        const size_t at = first + v * VEC_BYTES;
        const vec after = vec_load(patch->after + at);
        const vec change = both ? vec_xor(after, vec_load(patch->before + at)) : after;
        FOR_EACH_ROW (r, mode) {
            const vec parity = vec_load(patch->target[r] + at);
            const vec low = gf_times(gf_part(change, 0), patch->factors[r][0]);
            const size_t high = GF_PARTS - 1;
            sums[r][v] = high ? vec_xor3(parity, low,
                                         gf_times(gf_part(change, high), patch->factors[r][high]))
                              : vec_xor(parity, low);
        }
    }
    FOR_EACH_ROW (r, mode) {
        FOR_EACH_VECTOR (v, mode)
            vec_store(patch->target[r] + first + v * VEC_BYTES, sums[r][v]);
    }
}

ALWAYS_INLINE void gf_patch_prefetch(const gf_patch *patch, size_t first, gf_mode mode, bool both) {
    UNROLL
    for (size_t line = 0; line < GF_UPDATE_STEP_BYTES; line += CACHE_LINE) {
        __builtin_prefetch(patch->after + first + line);
        if (both)
            __builtin_prefetch(patch->before + first + line);
        FOR_EACH_ROW (r, mode)
            __builtin_prefetch(patch->target[r] + first + line);
    }
}

ALWAYS_INLINE void gf_patch_rows(const crs_pass *pass, span range, uint32_t rows, bool both) {
    const gf_mode mode = {rows, .vectors = GF_UPDATE_VECTORS};
    const size_t distance = pass->prefetch;
    const size_t prefetch_end = distance ? gf_prefetch_end(pass, range) : 0;
    gf_patch patch;
    patch.after = pass->source[0];
    patch.before = pass->source[both];
    FOR_EACH_ROW (r, mode) {
        const uint8_t *table = pass->tables + r * GF_TABLE_BYTES;
        patch.target[r] = pass->target[r];
        patch.factors[r][0] = gf_fetch(table);
        patch.factors[r][GF_PARTS - 1] =
            gf_fetch(table + GF_TABLE_BYTES - GF_TABLE_BYTES / GF_PARTS);
    }
    for (; range.begin + GF_UPDATE_STEP_BYTES <= range.end; range.begin += GF_UPDATE_STEP_BYTES) {
        if (range.begin < prefetch_end)
            gf_patch_prefetch(&patch, range.begin + distance, mode, both);
        UNROLL
        for (size_t i = 0; i < GF_UPDATE_STEP_BYTES; i += GF_UPDATE_VECTORS * VEC_BYTES)
            gf_patch_step(&patch, range.begin + i, mode, both);
    }
    for (; range.begin < range.end; range.begin += VEC_BYTES)
        gf_patch_step(&patch, range.begin, (gf_mode){rows, .vectors = 1}, both);
}

static void gf_update(const crs_pass *pass, span range) {
    ASSERT((range.end - range.begin) % VEC_BYTES == 0 && pass->sources <= 2);
    ASSERT(pass->rows <= CRS_MAX_UPDATE_ROWS);
    UNROLL
    for (uint32_t rows = 1; rows <= GF_MAX_ROWS && rows <= CRS_MAX_UPDATE_ROWS; rows++) {
        if (pass->rows == rows && pass->sources == 2)
            gf_patch_rows(pass, range, rows, true);
        else if (pass->rows == rows)
            gf_patch_rows(pass, range, rows, false);
    }
}

#endif
