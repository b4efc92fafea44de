/* Sorting networks in registers, over a lanes header.
 *
 * Keys are numbered down the columns, so that the commonest steps compare whole registers. For a
 * step between lanes, zipping two registers turns the top bit of the lane number into the register
 * number; one zip more than there are steps puts every key back. Runs that must descend are held
 * complemented, so that every comparator ascends. */
#ifndef ALGOS_SORT_VECTOR_NETWORK_H
#define ALGOS_SORT_VECTOR_NETWORK_H

#include "algos/sort/comparators.h"

enum { MAX_REGISTERS = 32 };
#define LANE_BITS ((uint32_t)__builtin_ctz(LANES))

/* `bits` and `pairs` are constant wherever this is inlined. */
typedef struct {
    uint32_t bits; /* it has 2^bits registers of keys */
    bool pairs;
    vec *keys, *values;
} registers;

#define FOR_EACH_REGISTER(r, bank) UNROLL for (uint32_t r = 0; r < 1U << (bank).bits; r++)

ALWAYS_INLINE void order_registers(registers bank, uint32_t a, uint32_t b) {
    if (bank.pairs)
        vec_order_pairs(&bank.keys[a], &bank.keys[b], &bank.values[a], &bank.values[b]);
    else
        vec_order(&bank.keys[a], &bank.keys[b]);
}

ALWAYS_INLINE void zip_registers(registers bank, uint32_t a, uint32_t b, uint32_t span) {
    vec_zip(&bank.keys[a], &bank.keys[b], span);
    if (bank.pairs)
        vec_zip(&bank.values[a], &bank.values[b], span);
}

/* Step `step` of phase `phase` within each column. */
ALWAYS_INLINE void column_step(registers bank, uint32_t phase, uint32_t step, bool bitonic) {
    FOR_EACH_REGISTER (r, bank) {
        const uint32_t partner =
            bitonic ? bitonic_partner(r, phase, step) : odd_even_partner(r, phase, step);
        if (partner != r)
            order_registers(bank, r, partner);
    }
}

/* Phase `bank.bits` has no mirrored step, and so sorts columns that are bitonic. */
ALWAYS_INLINE void column_phase(registers bank, uint32_t phase, bool bitonic) {
    UNROLL
    for (uint32_t done = 0; done < bank.bits; done++) {
        if (bank.bits - 1 - done <= phase)
            column_step(bank, phase, bank.bits - 1 - done, bitonic);
    }
}

ALWAYS_INLINE void sort_columns(registers bank, bool bitonic) {
    UNROLL
    for (uint32_t phase = 0; phase < bank.bits; phase++)
        column_phase(bank, phase, bitonic);
}

/* The steps between lanes that lie within spans of 2^steps. */
ALWAYS_INLINE void lane_steps(registers bank, uint32_t steps) {
    FOR_EACH_REGISTER (r, bank) {
        if (r % 2 || steps == 0)
            continue;
        UNROLL
        for (uint32_t step = 0; step != LANE_BITS; step++) {
            if (step < steps) {
                zip_registers(bank, r, r + 1, 1U << steps);
                order_registers(bank, r, r + 1);
            }
        }
        zip_registers(bank, r, r + 1, 1U << steps);
    }
}

/* Complements the keys in the lanes where `bits` is odd. */
ALWAYS_INLINE void complement_lanes(registers bank, vec bits) {
    FOR_EACH_REGISTER (r, bank)
        bank.keys[r] ^= 0 - (bits & 1);
}

ALWAYS_INLINE void shuffle_vectors(vec *vectors, uint32_t count) {
    vec before[MAX_REGISTERS];
    UNROLL
    for (uint32_t r = 0; r < count; r++)
        before[r] = vectors[r / 2 + r % 2 * count / 2];
    UNROLL
    for (uint32_t r = 0; r < count; r += 2) {
        vec_zip(&before[r], &before[r + 1], LANES);
        vectors[r] = before[r];
        vectors[r + 1] = before[r + 1];
    }
}

/* Each perfect shuffle rotates the bits of a key's position. `bank.bits` of them turn columns into
 * rows, and LANE_BITS of them turn rows into columns. */
ALWAYS_INLINE void shuffle_registers(registers bank, uint32_t times) {
    UNROLL
    for (uint32_t done = 0; done != times; done++) {
        shuffle_vectors(bank.keys, 1U << bank.bits);
        if (bank.pairs)
            shuffle_vectors(bank.values, 1U << bank.bits);
    }
}

/* Leaves the keys in memory order. There are at least two registers. */
ALWAYS_INLINE void sort_registers(registers bank, bool bitonic) {
    complement_lanes(bank, LANE_NUMBERS);
    sort_columns(bank, bitonic);
    UNROLL
    for (uint32_t level = 1; level <= LANE_BITS; level++) {
        complement_lanes(bank, LANE_NUMBERS >> (level - 1) ^ LANE_NUMBERS >> level);
        lane_steps(bank, level);
        column_phase(bank, bank.bits, true);
    }
    shuffle_registers(bank, LANES > 1 ? bank.bits : 0);
}

#endif
