/* The byte-wise coder, written once over a tier's vector operations. All of a pass's targets are
 * summed in registers, so each source byte is loaded once and each target byte stored once.
 *
 * The including file provides a simd header and:
 *   GF_MAX_ROWS, GF_TABLE_BYTES   targets per pass, and table bytes per coefficient
 *   GF_VECTORS(rows)              vectors per target and step that fit in the registers
 *   GF_FOLD                       sources added per accumulator update, 1 or 2
 *   gf_operand, gf_prepare()      source bytes, ready to be multiplied
 *   gf_factor, gf_fetch()         a coefficient, ready to multiply
 *   gf_times(), gf_add_times()    operand * factor, and sum + operand * factor */
#ifndef ALGOS_CRS_GF_KERNEL_H
#define ALGOS_CRS_GF_KERNEL_H

#include "algos/crs/tier.h"

enum {
    GF_MAX_VECTORS = 4,
    GF_COLUMN_BYTES = GF_MAX_ROWS * GF_TABLE_BYTES,
    /* Far enough to cover memory latency, near enough that all sources' lines stay in L1. Narrower
     * tiers take longer over a line, and their CPUs have less L1. */
    GF_PREFETCH_BYTES = VEC_BYTES == CACHE_LINE ? 1024 : 384,
};

/* How a step runs; constant wherever it is inlined. */
typedef struct {
    uint32_t rows, vectors;
    bool stream;
} gf_shape;

typedef vec gf_sums[GF_MAX_ROWS][GF_MAX_VECTORS];

ALWAYS_INLINE void gf_load(gf_operand *operands, const uint8_t *from, gf_shape shape) {
    UNROLL
    for (uint32_t v = 0; v < shape.vectors; v++) {
        if (shape.stream && v * VEC_BYTES % CACHE_LINE == 0)
            __builtin_prefetch(from + v * VEC_BYTES + GF_PREFETCH_BYTES);
        operands[v] = gf_prepare(vec_load(from + v * VEC_BYTES));
    }
}

ALWAYS_INLINE void gf_add_source(gf_sums sums, const uint8_t *from, const uint8_t *tables,
                                 gf_shape shape, bool first) {
    gf_operand operands[GF_MAX_VECTORS];
    gf_load(operands, from, shape);
    UNROLL
    for (size_t r = 0; r < shape.rows; r++) {
        const gf_factor factor = gf_fetch(tables + r * GF_TABLE_BYTES);
        UNROLL
        for (uint32_t v = 0; v < shape.vectors; v++)
            sums[r][v] = first ? gf_times(operands[v], factor)
                               : gf_add_times(sums[r][v], operands[v], factor);
    }
}

ALWAYS_INLINE void gf_add_two_sources(gf_sums sums, const uint8_t *from_a, const uint8_t *from_b,
                                      const uint8_t *tables, gf_shape shape) {
    gf_operand a[GF_MAX_VECTORS];
    gf_operand b[GF_MAX_VECTORS];
    gf_load(a, from_a, shape);
    gf_load(b, from_b, shape);
    UNROLL
    for (size_t r = 0; r < shape.rows; r++) {
        const gf_factor factor_a = gf_fetch(tables + r * GF_TABLE_BYTES);
        const gf_factor factor_b = gf_fetch(tables + GF_COLUMN_BYTES + r * GF_TABLE_BYTES);
        UNROLL
        for (uint32_t v = 0; v < shape.vectors; v++)
            sums[r][v] = vec_xor3(sums[r][v], gf_times(a[v], factor_a), gf_times(b[v], factor_b));
    }
}

ALWAYS_INLINE void gf_step(const crs_pass *pass, uint8_t *const *target, size_t at,
                           gf_shape shape) {
    const uint8_t *const *source = pass->source;
    gf_sums sums;
    gf_add_source(sums, source[0] + at, pass->tables, shape, true);
    size_t j = 1;
    for (; GF_FOLD == 2 && j + 1 < pass->sources; j += 2)
        gf_add_two_sources(sums, source[j] + at, source[j + 1] + at,
                           pass->tables + j * GF_COLUMN_BYTES, shape);
    for (; j < pass->sources; j++)
        gf_add_source(sums, source[j] + at, pass->tables + j * GF_COLUMN_BYTES, shape, false);
    UNROLL
    for (uint32_t r = 0; r < shape.rows; r++) {
        UNROLL
        for (uint32_t v = 0; v < shape.vectors; v++) {
            if (shape.stream)
                vec_stream(target[r] + at + v * VEC_BYTES, sums[r][v]);
            else
                vec_store(target[r] + at + v * VEC_BYTES, sums[r][v]);
        }
    }
}

/* Returns where the last whole step ended. */
ALWAYS_INLINE size_t gf_sweep(const crs_pass *shared, span range, gf_shape shape) {
    /* Local copies, because the compiler must assume that byte stores change the originals. */
    const crs_pass pass = *shared;
    uint8_t *target[GF_MAX_ROWS];
    UNROLL
    for (uint32_t r = 0; r < shape.rows; r++)
        target[r] = pass.target[r];
    const size_t step = shape.vectors * VEC_BYTES;
    for (; range.begin + step <= range.end; range.begin += step)
        gf_step(&pass, target, range.begin, shape);
    return range.begin;
}

ALWAYS_INLINE void gf_run_rows(const crs_pass *pass, span range, uint32_t rows) {
    if (pass->stream) {
        range.begin = gf_sweep(pass, range, (gf_shape){rows, CACHE_LINE / VEC_BYTES, true});
        vec_stream_end();
    } else {
        range.begin = gf_sweep(pass, range, (gf_shape){rows, GF_VECTORS(rows), false});
    }
    /* The last vector overlaps the one before it, which rewrites some bytes with the same value. */
    for (; range.begin < range.end; range.begin += VEC_BYTES)
        gf_step(pass, pass->target, min_size(range.begin, range.end - VEC_BYTES),
                (gf_shape){rows, 1, false});
}

static void gf_run(const crs_pass *pass, span range) {
    UNROLL
    for (uint32_t rows = 1; rows <= GF_MAX_ROWS; rows++) {
        if (pass->rows == rows)
            gf_run_rows(pass, range, rows);
    }
}

#endif
