/* The packet coder, written once over a tier's vector operations.
 *
 * Multiplying a block by a coefficient XORs its 8 packets as the coefficient's bit matrix says. A
 * run-time list of XORs would cost one load per one in that matrix, about 25. Instead, each of the
 * 256 coefficients has its own straight-line code, which the compiler derives: 8 loads, and the
 * XORs between registers. The branches repeat with every step, so they are predicted. */
#ifndef ALGOS_CRS_XOR_KERNEL_H
#define ALGOS_CRS_XOR_KERNEL_H

#include "algos/crs/tier.h"

enum {
    /* Targets are finished one by one, so this only bounds the branch pattern's length. */
    XOR_MAX_ROWS = 8,
    /* Positions ahead; each is 8 bytes of a shard. Trades latency covered against L1 space. */
    XOR_PREFETCH_POSITIONS = 128,
};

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

ALWAYS_INLINE void xor_add_times(vec sums[8], const vec packets[8], uint8_t constant) {
    UNROLL
    for (uint32_t bit = 0; bit < 8; bit++)
        sums[bit] = xor_selected(sums[bit], packets, gf_bit_row(constant, bit));
}

/* clang-format off */
#define XOR_CASE(c) case (c): xor_add_times(sums, packets, (c)); break;
#define XOR_CASES_4(c) XOR_CASE(c) XOR_CASE((c) + 1) XOR_CASE((c) + 2) XOR_CASE((c) + 3)
#define XOR_CASES_16(c) XOR_CASES_4(c) XOR_CASES_4((c) + 4) XOR_CASES_4((c) + 8) XOR_CASES_4((c) + 12)
#define XOR_CASES_64(c) XOR_CASES_16(c) XOR_CASES_16((c) + 16) XOR_CASES_16((c) + 32) XOR_CASES_16((c) + 48)

ALWAYS_INLINE void xor_add_times_any(vec sums[8], const vec packets[8], uint8_t coefficient) {
    switch (coefficient) {
        XOR_CASES_64(0) XOR_CASES_64(64) XOR_CASES_64(128) XOR_CASES_64(192)
    }
}
/* clang-format on */

/* One vector of each of a target block's packets. `at` is its offset in the first packet, and the
 * results go `pitch` bytes apart. */
ALWAYS_INLINE void xor_step(const crs_pass *pass, uint32_t row, size_t at, uint8_t *to,
                            size_t pitch) {
    vec sums[8];
    UNROLL
    for (uint32_t bit = 0; bit < 8; bit++)
        sums[bit] = vec_zero();
    for (size_t j = 0; j < pass->sources; j++) {
        const uint8_t *from = pass->source[j] + at;
        vec packets[8];
        UNROLL
        for (uint32_t bit = 0; bit < 8; bit++)
            packets[bit] = vec_load(from + bit * pass->packet);
        xor_add_times_any(sums, packets, pass->tables[j * XOR_MAX_ROWS + row]);
    }
    UNROLL
    for (uint32_t bit = 0; bit < 8; bit++)
        vec_store(to + bit * pitch, sums[bit]);
}

/* Lines are streamed whole and one at a time: eight part-filled ones would overflow the CPU's
 * write-combining buffers. */
static inline void xor_stream_lines(uint8_t *to, const uint8_t *lines, size_t packet) {
    UNROLL
    for (size_t i = 0; i < 8 * CACHE_LINE; i += VEC_BYTES)
        vec_stream(to + i / CACHE_LINE * packet + i % CACHE_LINE, vec_load(lines + i));
}

static inline size_t xor_offset(size_t position, size_t packet) {
    return position / packet * 8 * packet + position % packet;
}

/* Each row fetches its share of the sources, which spreads the requests over the step. */
static inline void xor_prefetch(const crs_pass *pass, uint32_t row, size_t at) {
    for (size_t j = row; j < pass->sources; j += pass->rows) {
        UNROLL
        for (uint32_t bit = 0; bit < 8; bit++)
            __builtin_prefetch(pass->source[j] + at + bit * pass->packet);
    }
}

static void xor_run(const crs_pass *shared, span range) {
    const crs_pass pass = *shared;
    ASSERT(pass.packet >= VEC_BYTES && pass.rows <= XOR_MAX_ROWS);
    while (range.begin < range.end) {
        const size_t line = min_size(CACHE_LINE, pass.packet - range.begin % pass.packet);
        const size_t at = xor_offset(range.begin, pass.packet);
        const size_t ahead = xor_offset(range.begin + XOR_PREFETCH_POSITIONS, pass.packet);
        for (uint32_t row = 0; row < pass.rows; row++) {
            if (pass.stream)
                xor_prefetch(&pass, row, ahead);
            _Alignas(CACHE_LINE) uint8_t lines[8 * CACHE_LINE];
            uint8_t *to = pass.stream ? lines : pass.target[row] + at;
            for (size_t i = 0; i < line; i += VEC_BYTES) {
                /* A packet's last vector may overlap the one before it. */
                const ptrdiff_t shift =
                    (ptrdiff_t)min_size(i + VEC_BYTES, line) - (ptrdiff_t)VEC_BYTES;
                xor_step(&pass, row, at + (size_t)shift, to + shift,
                         pass.stream ? CACHE_LINE : pass.packet);
            }
            if (pass.stream)
                xor_stream_lines(pass.target[row] + at, lines, pass.packet);
        }
        range.begin += line;
    }
    if (pass.stream)
        vec_stream_end();
}

/* A target becomes a product in which it is itself a source. That is safe because each step reads
 * its vectors before it writes them, and no two steps overlap. */
static void xor_update(const crs_pass *pass, span range) {
    ASSERT(pass->packet % VEC_BYTES == 0 && pass->sources <= 2);
    for (uint32_t row = 0; row < pass->rows; row++) {
        const uint8_t factor = pass->tables[row];
        const uint8_t tables[3][XOR_MAX_ROWS] = {{1}, {factor}, {factor}};
        const uint8_t *source[] = {pass->target[row], pass->source[0],
                                   pass->source[pass->sources - 1]};
        xor_run(&(crs_pass){source, pass->target + row, (const uint8_t *)tables, 1 + pass->sources,
                            1, .packet = pass->packet},
                range);
    }
}

#endif
