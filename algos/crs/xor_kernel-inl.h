/* The packet coder, written once over a tier's vector operations.
 *
 * Multiplying a block by a coefficient XORs its 8 packets as the coefficient's bit matrix says. A
 * run-time list of XORs would cost one load per one in that matrix, about 25. Instead, each of the
 * 256 coefficients has its own straight-line code, which the compiler derives: 8 loads, and the
 * XORs between registers. The branches repeat with every step, so they are predicted.
 *
 * The including file provides a simd header and:
 *   XOR_FOLD        the packets that one instruction adds to a sum, 1 or 2
 *   XOR_STEP_ROWS   the targets that share the loads, 1 or 2; each takes 8 registers */
#ifndef ALGOS_CRS_XOR_KERNEL_INL_H
#define ALGOS_CRS_XOR_KERNEL_INL_H

#include "algos/crs/field.h"
#include "algos/crs/tier.h"

/* Only XOR_STEP_ROWS targets are in registers at once. The limit on a pass's rows keeps the
 * sequence of branches short enough to be predicted. */
enum { XOR_MAX_ROWS = 8 };

/* A kernel's own copy of its arguments, since the compiler must assume that every store of bytes
 * changes the originals. */
typedef struct {
    const uint8_t *const *source;
    uint8_t *const *target;
    const uint8_t *tables;
    size_t sources, packet;
    size_t column_bytes; /* 0 in an update, whose sources share one column */
    uint32_t rows;
    bool stream, loads_targets, compares;
} xor_pass;

/* Plain encoding is nearly a tenth faster when it is laid out as the straight path. */
#define XOR_SELDOM(condition) __builtin_expect(condition, 0)

/* Adds the packets that `bits` names, two at a time. */
ALWAYS_INLINE vec xor_selected(vec sum, const vec packets[8], uint32_t bits) {
    UNROLL
    for (uint32_t pair = 0; pair < 4; pair++) {
        const uint32_t rest = bits & (bits - 1);
        if (rest)
            sum = vec_xor3(sum, packets[__builtin_ctz(bits)], packets[__builtin_ctz(rest)]);
        else if (bits)
            sum = vec_xor(sum, packets[__builtin_ctz(bits)]);
        bits = rest & (rest - 1);
    }
    return sum;
}

/* Adds `packet` to the sums that `bits` names. */
ALWAYS_INLINE void xor_scatter(vec sums[8], vec packet, uint32_t bits) {
    UNROLL
    for (uint32_t bit = 0; bit < 8; bit++)
        sums[bit] = bits >> bit & 1 ? vec_xor(sums[bit], packet) : sums[bit];
}

/* Without folding, two packets are XORed once for all the sums that take both. That needs no
 * register beyond the 16 for sums and packets. */
ALWAYS_INLINE void xor_add_times(vec sums[8], const vec packets[8], uint8_t constant) {
    UNROLL
    for (uint32_t bit = 0; XOR_FOLD == 2 && bit < 8; bit++)
        sums[bit] = xor_selected(sums[bit], packets, gf_bit_row(constant, bit));
    UNROLL
    for (uint32_t i = 0; XOR_FOLD == 1 && i < 8; i += 2) {
        const uint32_t first = constant;
        const uint32_t second = gf_double(constant);
        xor_scatter(sums, packets[i], first & ~second);
        xor_scatter(sums, packets[i + 1], second & ~first);
        xor_scatter(sums, vec_xor(packets[i], packets[i + 1]), first & second);
        constant = gf_double((uint8_t)second);
    }
}

/* clang-format off */
#define XOR_CASE(c) case (c): xor_add_times(sums, packets, (c)); break;
#define XOR_CASES_4(c) XOR_CASE(c) XOR_CASE((c) + 1) XOR_CASE((c) + 2) XOR_CASE((c) + 3)
#define XOR_CASES_16(c) XOR_CASES_4(c) XOR_CASES_4((c) + 4) XOR_CASES_4((c) + 8) XOR_CASES_4((c) + 12)
#define XOR_CASES_64(c) XOR_CASES_16(c) XOR_CASES_16((c) + 16) XOR_CASES_16((c) + 32) XOR_CASES_16((c) + 48)

ALWAYS_INLINE void xor_add_times_any(vec sums[8], const vec packets[8], uint8_t coefficient) {
#ifdef __SANITIZE_ADDRESS__ /* the 256 copies would take minutes to compile */
    xor_add_times(sums, packets, coefficient);
#else
    switch (coefficient) {
        XOR_CASES_64(0) XOR_CASES_64(64) XOR_CASES_64(128) XOR_CASES_64(192)
    }
#endif
}
/* clang-format on */

/* One vector of each packet of a block, in `rows` targets from `row` on. `at` is its offset in the
 * first packet, and the results go `pitch` bytes apart. False if it compares and finds a
 * difference. */
ALWAYS_INLINE bool xor_step(const xor_pass *pass, uint32_t row, uint32_t rows, size_t at,
                            uint8_t *const to[XOR_STEP_ROWS], size_t pitch) {
    vec sums[XOR_STEP_ROWS][8];
    const bool loads = XOR_SELDOM(pass->loads_targets);
    UNROLL
    for (uint32_t i = 0; i < XOR_STEP_ROWS * 8; i++)
        sums[i / 8][i % 8] =
            loads && i / 8 < rows ? vec_load(to[i / 8] + i % 8 * pitch) : vec_zero();
    const uint8_t *coefficients = pass->tables + row;
    for (size_t j = 0; j < pass->sources; j++, coefficients += pass->column_bytes) {
        const uint8_t *from = pass->source[j] + at;
        vec packets[8];
        UNROLL
        for (uint32_t bit = 0; bit < 8; bit++)
            packets[bit] = vec_load(from + bit * pass->packet);
        xor_add_times_any(sums[0], packets, coefficients[0]);
        if (XOR_STEP_ROWS == 2 && rows == 2)
            xor_add_times_any(sums[XOR_STEP_ROWS - 1], packets, coefficients[1]);
    }
    if (XOR_SELDOM(pass->compares)) {
        vec differences = vec_zero();
        UNROLL
        for (uint32_t i = 0; i < XOR_STEP_ROWS * 8; i++)
            differences = vec_or(differences, sums[i / 8][i % 8]);
        return vec_is_zero(differences);
    }
    UNROLL
    for (uint32_t i = 0; i < XOR_STEP_ROWS * 8; i++) {
        if (i / 8 < rows)
            vec_store(to[i / 8] + i % 8 * pitch, sums[i / 8][i % 8]);
    }
    return true;
}

/* Lines are streamed whole and one at a time: eight part-filled ones would overflow the CPU's
 * write-combining buffers. */
static inline void xor_stream_lines(uint8_t *to, const uint8_t *lines, size_t packet) {
    UNROLL
    for (size_t i = 0; i < 8 * CACHE_LINE; i += VEC_BYTES)
        vec_stream(to + i / CACHE_LINE * packet + i % CACHE_LINE, vec_load(lines + i));
}

/* A position, kept so that moving on takes no division. */
typedef struct {
    size_t at, left; /* its offset in a block's first packet, and the bytes left in that packet */
} xor_cursor;

static inline xor_cursor xor_cursor_at(size_t position, size_t packet) {
    return (xor_cursor){position / packet * 8 * packet + position % packet,
                        packet - position % packet};
}

/* Moves on by a line, or to the next block. Returns the positions that it has passed. */
ALWAYS_INLINE size_t xor_advance(xor_cursor *cursor, size_t packet) {
    const size_t line = min_size(CACHE_LINE, cursor->left);
    cursor->at += line == cursor->left ? line + 7 * packet : line;
    cursor->left = line == cursor->left ? packet : cursor->left - line;
    return line;
}

ALWAYS_INLINE void xor_prefetch_lines(const uint8_t *from, size_t packet) {
    UNROLL
    for (uint32_t bit = 0; bit < 8; bit++)
        __builtin_prefetch(from + bit * packet);
}

/* Each row fetches its share of the sources, which spreads the requests over the step. */
ALWAYS_INLINE void xor_prefetch(const xor_pass *pass, uint32_t row, size_t at) {
    for (size_t j = row; j < pass->sources; j += pass->rows)
        xor_prefetch_lines(pass->source[j] + at, pass->packet);
    if (!pass->stream)
        xor_prefetch_lines(pass->target[row] + at, pass->packet);
}

/* `line` is up to a cache line of a block's first packet. */
ALWAYS_INLINE bool xor_finish_line(const xor_pass *pass, uint32_t row, uint32_t rows, span line) {
    _Alignas(CACHE_LINE) uint8_t staged[XOR_STEP_ROWS][8 * CACHE_LINE];
    for (size_t i = 0; line.begin + i < line.end; i += VEC_BYTES) {
        /* A packet's last vector may overlap the one before it. */
        const size_t at = min_size(line.begin + i + VEC_BYTES, line.end) - VEC_BYTES;
        uint8_t *to[XOR_STEP_ROWS];
        for (uint32_t r = 0; r < XOR_STEP_ROWS; r++)
            to[r] = XOR_SELDOM(pass->stream) ? staged[r] + i
                                             : pass->target[row + (r < rows ? r : 0)] + at;
        if (!xor_step(pass, row, rows, at, to, pass->stream ? CACHE_LINE : pass->packet))
            return false;
    }
    for (uint32_t r = 0; r < rows && pass->stream; r++)
        xor_stream_lines(pass->target[row + r] + line.begin, staged[r], pass->packet);
    return true;
}

#ifndef __clang__
/* GCC otherwise reorders the XORs until they spill, and makes several copies of the 256 cases. */
__attribute__((noclone, optimize("O2", "no-tree-reassoc", "no-tree-pre", "no-code-hoisting",
                                 "no-tree-ter", "no-tree-sink")))
#endif
static size_t
xor_kernel(const crs_pass *shared, const crs_job *job, span range) {
    const bool adds = job->action == CRS_ADD;
    const xor_pass pass = {.source = job->source,
                           .target = job->target + shared->first_row,
                           .tables = shared->tables + (adds ? job->column * XOR_MAX_ROWS : 0),
                           .sources = adds ? 1U + job->adds_sources : shared->sources,
                           .packet = shared->packet,
                           .column_bytes = adds ? 0 : XOR_MAX_ROWS,
                           .rows = shared->rows,
                           .stream = job->action == CRS_STREAM,
                           .loads_targets = adds || job->action == CRS_COMPARE,
                           .compares = job->action == CRS_COMPARE};
    ASSERT(pass.packet >= VEC_BYTES && (!adds || pass.packet % VEC_BYTES == 0));
    const size_t distance = round_up(job->distance / 8, CACHE_LINE); /* in positions */
    const size_t fetch_end = distance ? job->fetch_end : 0;
    xor_cursor here = xor_cursor_at(range.begin, pass.packet);
    xor_cursor ahead = xor_cursor_at(range.begin + distance, pass.packet);
    while (range.begin < range.end) {
        const size_t at = here.at;
        const size_t line = xor_advance(&here, pass.packet);
        for (uint32_t row = 0; row < pass.rows; row += XOR_STEP_ROWS) {
            const uint32_t rows = row + XOR_STEP_ROWS <= pass.rows ? XOR_STEP_ROWS : 1;
            for (uint32_t r = 0; r < rows && range.begin + distance < fetch_end; r++)
                xor_prefetch(&pass, row + r, ahead.at);
            if (!xor_finish_line(&pass, row, rows, (span){at, at + line}))
                return range.begin;
        }
        xor_advance(&ahead, pass.packet);
        range.begin += line;
    }
    if (pass.stream)
        vec_stream_end();
    return CRS_NO_DIFFERENCE;
}

static crs_kernel *xor_product_kernel(uint32_t rows, uint32_t pairs) {
    ASSERT(rows <= XOR_MAX_ROWS && pairs == 0);
    return xor_kernel;
}

static crs_kernel *xor_update_kernel(uint32_t rows) {
    return xor_product_kernel(rows, 0);
}

#endif
