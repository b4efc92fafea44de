/* The byte-wise coder, written once over a tier's vector operations. All of a pass's targets are
 * summed in registers, so each target byte is stored once.
 *
 * The including file provides a simd header and:
 *   GF_MAX_ROWS, GF_TABLE_BYTES   targets per pass, and table bytes per coefficient
 *   GF_VECTORS(rows)              vectors per target and step that fit in the registers
 *   GF_FOLD                       products that one instruction adds to a sum, 1 or 2
 *   GF_PARTS, gf_part()           the pieces of a byte that are multiplied apart, 1 or 2
 *   gf_fetch(), gf_times()        a coefficient's table for one part, and its product with that */
#ifndef ALGOS_CRS_GF_KERNEL_H
#define ALGOS_CRS_GF_KERNEL_H

#include "algos/crs/tier.h"

enum {
    GF_MAX_VECTORS = 4,
    GF_COLUMN_BYTES = GF_MAX_ROWS * GF_TABLE_BYTES,
    /* Out of cache, short steps keep all shards' misses in flight together. */
    GF_STREAM_VECTORS = CACHE_LINE / VEC_BYTES,
    GF_PREFETCH_VECTORS = GF_STREAM_VECTORS > 2 ? GF_STREAM_VECTORS : 2,
    GF_BURST_BYTES = 4 * CACHE_LINE,
    /* Prefetches from so far ahead overlap even in longer steps, which load fewer tables. */
    GF_LONG_STEPS_FROM_BYTES = 3 * GF_BURST_BYTES,
    GF_RUNS_FROM_BYTES = 4 * GF_BURST_BYTES,
};

/* How a step runs; constant wherever it is inlined. */
typedef struct {
    uint32_t rows, vectors;
    bool paired, prefetch, into_l2, by_runs, stream;
} gf_mode;

typedef struct {
    const crs_pass *pass;
    size_t at;
    gf_mode mode;
} gf_place;

typedef vec gf_sums[GF_MAX_ROWS][GF_MAX_VECTORS];

/* One part of a column of the pass's matrix, and the bytes that it multiplies. */
typedef struct {
    vec operands[GF_MAX_VECTORS];
    const uint8_t *tables;
    bool even_rows_only;
} gf_column;

/* Fixed bounds let clang unroll these early enough to keep the sums in registers. */
#define GF_FOR_EACH(index, bound, count)                                                           \
    UNROLL                                                                                         \
    for (size_t index = 0; index < (bound); index++)                                               \
        if (index < (count))
#define FOR_EACH_ROW(r, mode) GF_FOR_EACH (r, GF_MAX_ROWS, (mode).rows)
#define FOR_EACH_VECTOR(v, mode) GF_FOR_EACH (v, GF_MAX_VECTORS, (mode).vectors)

ALWAYS_INLINE void gf_prefetch(const uint8_t *from, gf_mode mode) {
    FOR_EACH_VECTOR (v, mode) {
        if (!mode.prefetch || v * VEC_BYTES % CACHE_LINE)
            continue;
        if (mode.into_l2)
            __builtin_prefetch(from + v * VEC_BYTES, 0, 2);
        else
            __builtin_prefetch(from + v * VEC_BYTES);
    }
}

/* Past the end of a range there is only someone else's memory, which is not worth fetching. */
ALWAYS_INLINE size_t gf_prefetch_end(const crs_pass *pass, span range) {
    return range.end - min_size(pass->prefetch, range.end - range.begin);
}

/* `odd` is a constant, which in a paired pass says whether `j` is. */
ALWAYS_INLINE void gf_load(gf_column *column, gf_place place, size_t j, bool odd, size_t part) {
    const gf_mode mode = place.mode;
    column->tables = place.pass->tables + j * GF_COLUMN_BYTES + part * GF_TABLE_BYTES / GF_PARTS;
    column->even_rows_only = mode.paired && !odd;
    if (part == 0)
        gf_prefetch(place.pass->source[j] + (place.at + place.pass->prefetch), mode);
    FOR_EACH_VECTOR (v, mode) {
        const size_t at = place.at + v * VEC_BYTES;
        vec bytes = vec_load(place.pass->source[j] + at);
        if (mode.paired && odd)
            bytes = vec_xor(bytes, vec_load(place.pass->source[j - 1] + at));
        column->operands[v] = gf_part(bytes, part);
    }
}

/* Adds `a`, which may be NULL, and `b`. Only `a` may have fewer rows than the other. */
ALWAYS_INLINE void gf_add_columns(gf_sums sums, const gf_column *a, const gf_column *b,
                                  gf_mode mode) {
    FOR_EACH_ROW (r, mode) {
        if (b->even_rows_only && r % 2)
            continue;
        const bool both = a && !(a->even_rows_only && r % 2);
        const vec factor_a = both ? gf_fetch(a->tables + r * GF_TABLE_BYTES) : vec_zero();
        const vec factor_b = gf_fetch(b->tables + r * GF_TABLE_BYTES);
        FOR_EACH_VECTOR (v, mode) {
            const vec product = gf_times(b->operands[v], factor_b);
            sums[r][v] = both ? vec_xor3(sums[r][v], product, gf_times(a->operands[v], factor_a))
                              : vec_xor(sums[r][v], product);
        }
    }
}

ALWAYS_INLINE void gf_add_source(gf_sums sums, gf_place place, size_t j, bool odd) {
    gf_column first;
    gf_column second;
    const bool folds = GF_PARTS == 2 && GF_FOLD == 2;
    gf_load(&first, place, j, odd, 0);
    if (!folds)
        gf_add_columns(sums, NULL, &first, place.mode);
    if (GF_PARTS == 2) {
        gf_load(&second, place, j, odd, 1);
        gf_add_columns(sums, folds ? &first : NULL, &second, place.mode);
    }
}

ALWAYS_INLINE void gf_add_two_sources(gf_sums sums, gf_place place, size_t j) {
    if (GF_PARTS == 1 && GF_FOLD == 2) {
        gf_column even;
        gf_column odd;
        gf_load(&even, place, j, false, 0);
        gf_load(&odd, place, j + 1, true, 0);
        gf_add_columns(sums, &even, &odd, place.mode);
    } else {
        gf_add_source(sums, place, j, false);
        gf_add_source(sums, place, j + 1, true);
    }
}

ALWAYS_INLINE void gf_step(gf_place place, uint8_t *const *target) {
    const gf_mode mode = place.mode;
    const size_t sources = place.pass->sources;
    gf_sums sums;
    FOR_EACH_ROW (r, mode) {
        FOR_EACH_VECTOR (v, mode)
            sums[r][v] = vec_zero();
    }
    /* Outside the loop, adding to zero costs nothing. */
    if (mode.paired)
        gf_add_two_sources(sums, place, 0);
    else
        gf_add_source(sums, place, 0, false);
    size_t j = mode.paired ? 2 : 1;
    for (; j + 1 < sources; j += 2)
        gf_add_two_sources(sums, place, j);
    if (!mode.paired && j < sources)
        gf_add_source(sums, place, j, false);

    FOR_EACH_ROW (r, mode) {
        if (!mode.stream)
            gf_prefetch(target[r] + (place.at + place.pass->prefetch), mode);
        FOR_EACH_VECTOR (v, mode) {
            const vec sum =
                mode.paired && r % 2 ? vec_xor(sums[r][v], sums[r - r % 2][v]) : sums[r][v];
            if (mode.stream)
                vec_stream(target[r] + place.at + v * VEC_BYTES, sum);
            else
                vec_store(target[r] + place.at + v * VEC_BYTES, sum);
        }
    }
}

/* The next run of one shard after another. Many shards that lie whole pages apart would crowd one
 * cache set if they were all fetched at the same offset. */
typedef struct {
    size_t run, within, shard;
    size_t owed; /* bytes that the steps have used and that are not yet made up */
} gf_run_cursor;

ALWAYS_INLINE void gf_prefetch_runs(gf_run_cursor *cursor, const crs_pass *pass, size_t step) {
    const size_t shards = pass->sources + pass->rows;
    for (cursor->owed += step * shards; cursor->owed >= GF_BURST_BYTES;
         cursor->owed -= GF_BURST_BYTES) {
        const uint8_t *shard = cursor->shard < pass->sources
                                   ? pass->source[cursor->shard]
                                   : pass->target[cursor->shard - pass->sources];
        UNROLL
        for (size_t line = 0; line < GF_BURST_BYTES; line += CACHE_LINE)
            __builtin_prefetch(shard + (cursor->run + cursor->within + line), 0, 2);
        cursor->within += GF_BURST_BYTES;
        if (cursor->within < pass->prefetch)
            continue;
        if (++cursor->shard == shards) {
            cursor->shard = 0;
            cursor->run += cursor->within;
        }
        cursor->within = 0;
    }
}

/* Returns where the last whole step ended. */
ALWAYS_INLINE size_t gf_sweep(const crs_pass *shared, span range, gf_mode mode) {
    /* Local copies, because the compiler must assume that byte stores change the originals. */
    const crs_pass pass = *shared;
    uint8_t *target[GF_MAX_ROWS];
    FOR_EACH_ROW (r, mode)
        target[r] = pass.target[r];
    const size_t step = mode.vectors * VEC_BYTES;
    gf_run_cursor ahead = {.run = range.begin + pass.prefetch};
    for (; range.begin + step <= range.end; range.begin += step) {
        if (mode.by_runs)
            gf_prefetch_runs(&ahead, &pass, step);
        gf_step((gf_place){&pass, range.begin, mode}, target);
    }
    return range.begin;
}

ALWAYS_INLINE void gf_run_rows(const crs_pass *pass, span range, uint32_t rows, bool paired) {
    const span early = {range.begin, gf_prefetch_end(pass, range)};
    gf_mode mode = {rows, GF_STREAM_VECTORS, paired, .prefetch = true, .into_l2 = true};
    if (pass->stream) {
        mode.stream = true;
        range.begin = gf_sweep(pass, early, mode);
        vec_stream_end();
    } else if (pass->prefetch >= GF_RUNS_FROM_BYTES) {
        range.begin =
            gf_sweep(pass, early, (gf_mode){rows, GF_VECTORS(rows), paired, .by_runs = true});
    } else if (pass->prefetch >= GF_LONG_STEPS_FROM_BYTES && mode.vectors < GF_PREFETCH_VECTORS) {
        mode.vectors = GF_PREFETCH_VECTORS;
        range.begin = gf_sweep(pass, early, mode);
    } else if (pass->prefetch_into_l2) {
        range.begin = gf_sweep(pass, early, mode);
    } else if (pass->prefetch) {
        mode.vectors = GF_PREFETCH_VECTORS;
        mode.into_l2 = false;
        range.begin = gf_sweep(pass, early, mode);
    }
    range.begin = gf_sweep(pass, range, (gf_mode){rows, GF_VECTORS(rows), .paired = paired});
    /* The last vector overlaps the one before it, which rewrites some bytes with the same value. */
    for (; range.begin < range.end; range.begin += VEC_BYTES) {
        const size_t at = min_size(range.begin, range.end - VEC_BYTES);
        gf_step((gf_place){pass, at, {rows, 1, .paired = paired}}, pass->target);
    }
}

#ifndef __clang__
/* GCC otherwise computes all of a step's products before it adds any, and spills them. */
__attribute__((optimize("no-tree-reassoc", "no-tree-ter")))
#endif
static void
gf_run(const crs_pass *pass, span range) {
    ASSERT(range.end - range.begin >= VEC_BYTES && pass->rows <= GF_MAX_ROWS);
    ASSERT(!pass->stream || range.begin % CACHE_LINE == 0);
    UNROLL
    for (uint32_t rows = 1; rows <= GF_MAX_ROWS; rows++) {
        if (pass->rows == rows && rows > 1 && pass->paired)
            gf_run_rows(pass, range, rows, true);
        else if (pass->rows == rows)
            gf_run_rows(pass, range, rows, false);
    }
}

#endif
