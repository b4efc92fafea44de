/* One step of the byte-wise coder, written once over a tier's vector operations. All of a pass's
 * targets are summed in registers, so each target byte is stored once.
 *
 * The including file provides a simd header and:
 *   GF_MAX_ROWS, GF_TABLE_BYTES   targets per pass, and table bytes per coefficient
 *   GF_VECTORS(rows)              vectors per target and step that fit in the registers
 *   GF_FOLD                       products that one instruction adds to a sum, 1 or 2
 *   GF_PARTS, gf_part()           the pieces of a byte that are multiplied apart, 1 or 2
 *   gf_fetch(), gf_times()        a coefficient's table for one part, and its product with that */
#ifndef ALGOS_CRS_GF_STEP_INL_H
#define ALGOS_CRS_GF_STEP_INL_H

#include "algos/crs/tier.h"

enum {
    GF_MAX_VECTORS = 4,
    GF_COLUMN_BYTES = GF_MAX_ROWS * GF_TABLE_BYTES,
    GF_LINE_VECTORS = CACHE_LINE / VEC_BYTES,
    GF_WIDTH = VEC_HAS_MASKS ? 1 : VEC_BYTES, /* the shortest range */
};

/* For the body of kernels that differ only in constants. Under a sanitizer, one copy serves all of
 * them, because so many would take minutes to compile. */
#ifdef __SANITIZE_ADDRESS__
#define GF_KERNEL_BODY static NEVER_INLINE
#else
#define GF_KERNEL_BODY ALWAYS_INLINE
#endif

/* How a step runs; constant wherever it is inlined. */
typedef struct {
    uint32_t rows, pairs, vectors;
    crs_walk walk;
    bool stream;
    bool masked; /* the step's one vector may be cut short */
} gf_mode;

/* A kernel's own copy of its arguments, since the compiler must assume that every store of bytes
 * changes the originals. */
typedef struct {
    const uint8_t *const *source;
    uint8_t *target[GF_MAX_ROWS];
    const uint8_t *tables;
    size_t sources, paired_sources, distance;
    bool compares;
} gf_stripe;

typedef struct {
    size_t at, bytes; /* only a masked step reads `bytes` */
    gf_mode mode;
} gf_place;

typedef vec gf_sums[GF_MAX_ROWS][GF_MAX_VECTORS];

/* Where a source stands in the pairs of pairs.h. */
typedef enum { GF_SINGLE, GF_FIRST, GF_SECOND } gf_role;

/* One part of a column of the pass's matrix, and the bytes that it multiplies. */
typedef struct {
    vec operands[GF_MAX_VECTORS];
    const uint8_t *tables;
    gf_role role;
} gf_column;

/* Fixed bounds let clang unroll these early enough to keep the sums in registers. */
#define GF_FOR_EACH(index, bound, count)                                                           \
    UNROLL                                                                                         \
    for (size_t index = 0; index < (bound); index++)                                               \
        if (index < (count))
#define FOR_EACH_ROW(r, mode) GF_FOR_EACH (r, GF_MAX_ROWS, (mode).rows)
#define FOR_EACH_VECTOR(v, mode) GF_FOR_EACH (v, GF_MAX_VECTORS, (mode).vectors)

ALWAYS_INLINE vec gf_load(const uint8_t *shard, gf_place place, size_t v) {
#if VEC_HAS_MASKS
    if (place.mode.masked)
        return vec_load_first(shard + place.at, place.bytes);
#endif
    return vec_load(shard + place.at + v * VEC_BYTES);
}

ALWAYS_INLINE void gf_store(uint8_t *shard, gf_place place, size_t v, vec value) {
#if VEC_HAS_MASKS
    if (place.mode.masked) {
        vec_store_first(shard + place.at, place.bytes, value);
        return;
    }
#endif
    if (place.mode.stream)
        vec_stream(shard + place.at + v * VEC_BYTES, value);
    else
        vec_store(shard + place.at + v * VEC_BYTES, value);
}

ALWAYS_INLINE void gf_prefetch(const uint8_t *shard, gf_place place, size_t distance) {
    FOR_EACH_VECTOR (v, place.mode) {
        const size_t at = place.at + distance + v * VEC_BYTES;
        if (v % GF_LINE_VECTORS == 0 && place.mode.walk == CRS_FETCH_INTO_L1)
            __builtin_prefetch(shard + at);
        if (v % GF_LINE_VECTORS == 0 && place.mode.walk == CRS_FETCH_INTO_L2)
            __builtin_prefetch(shard + at, 0, 2);
    }
}

ALWAYS_INLINE bool gf_is_second_row(size_t r, gf_mode mode) {
    return r % 2 && r / 2 < mode.pairs;
}

ALWAYS_INLINE void gf_load_column(gf_column *column, const gf_stripe *stripe, gf_place place,
                                  size_t j, gf_role role, size_t part) {
    column->tables = stripe->tables + j * GF_COLUMN_BYTES + part * GF_TABLE_BYTES / GF_PARTS;
    column->role = role;
    if (part == 0)
        gf_prefetch(stripe->source[j], place, stripe->distance);
    FOR_EACH_VECTOR (v, place.mode) {
        vec bytes = gf_load(stripe->source[j], place, v);
        if (role == GF_SECOND)
            bytes = vec_xor(bytes, gf_load(stripe->source[j - 1], place, v));
        column->operands[v] = gf_part(bytes, part);
    }
}

/* Adds `a`, which may be NULL, and `b`. If only one is the first of a pair, it is `a`. */
ALWAYS_INLINE void gf_add_columns(gf_sums sums, const gf_column *a, const gf_column *b,
                                  gf_mode mode) {
    FOR_EACH_ROW (r, mode) {
        if (b->role == GF_FIRST && gf_is_second_row(r, mode))
            continue;
        const bool both = a && !(a->role == GF_FIRST && gf_is_second_row(r, mode));
        const vec factor_a = both ? gf_fetch(a->tables + r * GF_TABLE_BYTES) : vec_zero();
        const vec factor_b = gf_fetch(b->tables + r * GF_TABLE_BYTES);
        FOR_EACH_VECTOR (v, mode) {
            const vec product = gf_times(b->operands[v], factor_b);
            sums[r][v] = both ? vec_xor3(sums[r][v], product, gf_times(a->operands[v], factor_a))
                              : vec_xor(sums[r][v], product);
        }
    }
}

ALWAYS_INLINE void gf_add_source(gf_sums sums, const gf_stripe *stripe, gf_place place, size_t j,
                                 gf_role role) {
    gf_column low;
    gf_column high;
    const bool folds = GF_PARTS == 2 && GF_FOLD == 2;
    gf_load_column(&low, stripe, place, j, role, 0);
    if (!folds)
        gf_add_columns(sums, NULL, &low, place.mode);
    if (GF_PARTS == 2) {
        gf_load_column(&high, stripe, place, j, role, 1);
        gf_add_columns(sums, folds ? &low : NULL, &high, place.mode);
    }
}

/* They are a pair if the pass has any. */
ALWAYS_INLINE void gf_add_two_sources(gf_sums sums, const gf_stripe *stripe, gf_place place,
                                      size_t j) {
    const gf_role first = place.mode.pairs ? GF_FIRST : GF_SINGLE;
    const gf_role second = place.mode.pairs ? GF_SECOND : GF_SINGLE;
    if (GF_PARTS == 1 && GF_FOLD == 2) {
        gf_column a;
        gf_column b;
        gf_load_column(&a, stripe, place, j, first, 0);
        gf_load_column(&b, stripe, place, j + 1, second, 0);
        gf_add_columns(sums, &a, &b, place.mode);
    } else {
        gf_add_source(sums, stripe, place, j, first);
        gf_add_source(sums, stripe, place, j + 1, second);
    }
}

ALWAYS_INLINE void gf_sum(gf_sums sums, const gf_stripe *stripe, gf_place place) {
    const gf_mode mode = place.mode;
    FOR_EACH_ROW (r, mode) {
        FOR_EACH_VECTOR (v, mode)
            sums[r][v] = vec_zero();
    }
    /* Outside the loop, adding to zero costs nothing. */
    size_t j = mode.pairs ? 2 : 1;
    if (mode.pairs)
        gf_add_two_sources(sums, stripe, place, 0);
    else
        gf_add_source(sums, stripe, place, 0, GF_SINGLE);
    for (; j + 1 < (mode.pairs ? stripe->paired_sources : stripe->sources); j += 2)
        gf_add_two_sources(sums, stripe, place, j);
    for (; j < stripe->sources; j++) {
        gf_add_source(sums, stripe, place, j, GF_SINGLE);
        if (!mode.pairs) /* at most one was left */
            break;
    }
    FOR_EACH_ROW (r, mode) {
        FOR_EACH_VECTOR (v, mode) {
            if (gf_is_second_row(r, mode))
                sums[r][v] = vec_xor(sums[r][v], sums[r - r % 2][v]);
        }
    }
}

/* The vector units are the bottleneck, so a tier that can move a comparison's result out of them
 * gathers the results in an integer. */
ALWAYS_INLINE bool gf_matches(gf_sums sums, const gf_stripe *stripe, gf_place place) {
#ifdef VEC_ALL_EQUAL
    uint32_t equal = VEC_ALL_EQUAL;
    FOR_EACH_ROW (r, place.mode) {
        FOR_EACH_VECTOR (v, place.mode)
            equal &= vec_equal_bytes(sums[r][v], gf_load(stripe->target[r], place, v));
    }
    return equal == VEC_ALL_EQUAL;
#else
    vec differences = vec_zero();
    FOR_EACH_ROW (r, place.mode) {
        FOR_EACH_VECTOR (v, place.mode)
            differences =
                vec_or(differences, vec_xor(sums[r][v], gf_load(stripe->target[r], place, v)));
    }
    return vec_is_zero(differences);
#endif
}

/* False if it compares and finds a difference. */
ALWAYS_INLINE bool gf_step(const gf_stripe *stripe, gf_place place) {
    const gf_mode mode = place.mode;
    gf_sums sums;
    gf_sum(sums, stripe, place);
    FOR_EACH_ROW (r, mode) {
        if (!mode.stream)
            gf_prefetch(stripe->target[r], place, stripe->distance);
    }
    if (mode.stream || !stripe->compares) {
        FOR_EACH_ROW (r, mode) {
            FOR_EACH_VECTOR (v, mode)
                gf_store(stripe->target[r], place, v, sums[r][v]);
        }
        return true;
    }
    return gf_matches(sums, stripe, place);
}

/* Where the walk's prefetching stops. Past the end of a thread's share there is only someone else's
 * memory, which is not worth fetching. */
ALWAYS_INLINE size_t gf_fetch_end(const crs_job *job, span range) {
    return min_size(range.end, job->fetch_end - min_size(job->distance, job->fetch_end));
}

#endif
