/* Sorting networks in registers, over a lanes header.
 *
 * Keys are numbered down the columns, so that the commonest steps compare whole registers. For a
 * step between lanes, zipping two registers turns the top bit of the lane number into the register
 * number; one zip more than there are steps puts every key back. Runs that must descend are held
 * complemented, so that every comparator ascends. */
#ifndef ALGOS_SORT_VECTOR_NETWORK_INL_H
#define ALGOS_SORT_VECTOR_NETWORK_INL_H

#include "algos/sort/comparators.h"

enum { MAX_REGISTERS = 32 };
#define LANE_BITS ((uint32_t)__builtin_ctz(LANES))

#ifdef HAS_HALVES
enum { HALF_BITS = 1 };
#else
enum { HALF_BITS = 0 };
#define vec_trade_halves(a, b) ((void)(a), (void)(b))
#endif

/* `bits` and `pairs` are constant wherever this is inlined. */
typedef struct {
    uint32_t bits; /* it has 2^bits registers of keys */
    bool pairs;
    vec *keys, *values;
} registers;

#define FOR_EACH_REGISTER(r, bank)                                                                 \
    UNROLL                                                                                         \
    for (uint32_t r = 0; r < 1U << (bank).bits; r++)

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

ALWAYS_INLINE void trade_halves(registers bank, uint32_t a, uint32_t b) {
    vec_trade_halves(&bank.keys[a], &bank.keys[b]);
    if (bank.pairs)
        vec_trade_halves(&bank.values[a], &bank.values[b]);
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
    const bool crosses = HALF_BITS && steps == LANE_BITS;
    steps -= crosses;
    FOR_EACH_REGISTER (r, bank) {
        if (r % 2 || steps == 0)
            continue;
        if (crosses) {
            trade_halves(bank, r, r + 1);
            order_registers(bank, r, r + 1);
        }
        UNROLL
        for (uint32_t step = 0; step != steps; step++) {
            zip_registers(bank, r, r + 1, 1U << steps);
            order_registers(bank, r, r + 1);
        }
        zip_registers(bank, r, r + 1, 1U << steps);
        if (crosses)
            trade_halves(bank, r, r + 1);
    }
}

/* Complements the keys in the lanes where `bits` is odd. */
ALWAYS_INLINE void complement_lanes(registers bank, vec bits) {
    FOR_EACH_REGISTER (r, bank)
        bank.keys[r] ^= 0 - (bits & 1);
}

ALWAYS_INLINE void shuffle_vectors(vec *vectors, uint32_t count, uint32_t span) {
    vec before[MAX_REGISTERS];
    UNROLL
    for (uint32_t r = 0; r < count; r++)
        before[r] = vectors[r];
    UNROLL
    for (size_t r = 0; r < count / 2; r++) {
        vectors[2 * r] = before[r];
        vectors[2 * r + 1] = before[r + count / 2];
        vec_zip(&vectors[2 * r], &vectors[2 * r + 1], span);
    }
}

/* Each perfect shuffle rotates the bits of a key's position. `bank.bits` of them turn columns into
 * rows, and LANE_BITS of them turn rows into columns. */
ALWAYS_INLINE void shuffle_registers(registers bank, uint32_t times, uint32_t span) {
    UNROLL
    for (uint32_t done = 0; done != times; done++) {
        shuffle_vectors(bank.keys, 1U << bank.bits, span);
        if (bank.pairs)
            shuffle_vectors(bank.values, 1U << bank.bits, span);
    }
}

/* A quad is 16 bytes of a vector, within which shuffles cost least. */
enum { QUAD_WORDS = LANES > 1 ? 16 / sizeof(word) : 1, QUADS = LANES / QUAD_WORDS };

/* Transposes the squares that QUAD_WORDS registers hold side by side. */
ALWAYS_INLINE void transpose_quads(vec *square) {
    const uint32_t bits = (uint32_t)__builtin_ctz(QUAD_WORDS);
    shuffle_registers((registers){bits, false, square, NULL}, bits, QUAD_WORDS);
}

/* All the low halves in turn, and then all the high ones. */
ALWAYS_INLINE void gather_halves(vec *vectors, uint32_t count) {
    vec before[MAX_REGISTERS];
    UNROLL
    for (uint32_t r = 0; r < count; r++)
        before[r] = vectors[r];
    UNROLL
    for (size_t r = 0; r < count / 2; r++) {
        vectors[r] = before[2 * r];
        vectors[r + count / 2] = before[2 * r + 1];
        vec_trade_halves(&vectors[r], &vectors[r + count / 2]);
    }
}

ALWAYS_INLINE void columns_to_rows(registers bank) {
    shuffle_registers(bank, LANES > 1 ? bank.bits : 0, LANES >> HALF_BITS);
    if (HALF_BITS)
        gather_halves(bank.keys, 1U << bank.bits);
    if (HALF_BITS && bank.pairs)
        gather_halves(bank.values, 1U << bank.bits);
}

/* A bank larger than the machine's is worked on in groups that fit, to keep spills few. */
enum { GROUP_BITS = VECTOR_REGISTERS == 32 ? 4 : 3 };

ALWAYS_INLINE registers group_of(registers bank, size_t first) {
    return (registers){bank.bits < GROUP_BITS ? bank.bits : GROUP_BITS, bank.pairs,
                       bank.keys + first, bank.pairs ? bank.values + first : NULL};
}

#define FOR_EACH_GROUP(first, bank)                                                                \
    UNROLL                                                                                         \
    for (uint32_t first = 0; first < 1U << (bank).bits; first += 1U << GROUP_BITS)

/* The steps of a bitonic phase that cross groups, for a few registers at a time. */
ALWAYS_INLINE void steps_across_groups(registers bank, uint32_t phase) {
    const uint32_t last = (1U << GROUP_BITS) - 1;
    UNROLL
    for (uint32_t low = 0; low <= last / 2; low++) {
        UNROLL
        for (uint32_t done = 0; done + GROUP_BITS < bank.bits; done++) {
            const uint32_t step = bank.bits - 1 - done;
            FOR_EACH_GROUP (first, bank) {
                const uint32_t a = first + low;
                const uint32_t b = first + last - low;
                if (step <= phase && bitonic_partner(a, phase, step) != a) {
                    order_registers(bank, a, bitonic_partner(a, phase, step));
                    order_registers(bank, b, bitonic_partner(b, phase, step));
                }
            }
        }
    }
}

/* Each group now holds its part of column 0, then of column 1, and so on. Only keys alone ever fill
 * several groups. */
ALWAYS_INLINE void interleave_groups(registers bank) {
    const uint32_t part = (1U << GROUP_BITS) / LANES;
    const uint32_t groups = 1U << (bank.bits - group_of(bank, 0).bits);
    vec before[MAX_REGISTERS];
    FOR_EACH_REGISTER (r, bank)
        before[r] = bank.keys[r];
    FOR_EACH_REGISTER (r, bank) {
        if (groups > 1)
            bank.keys[r] =
                before[(r / part % groups << GROUP_BITS) + r / part / groups * part + r % part];
    }
}

/* Leaves the keys in memory order. There are at least two registers. */
ALWAYS_INLINE void sort_registers(registers bank, bool bitonic) {
    FOR_EACH_GROUP (first, bank) {
        complement_lanes(group_of(bank, first), LANE_NUMBERS);
        sort_columns(group_of(bank, first), bitonic);
    }
    /* Merge the groups' columns, and then ever more lanes. */
    const uint32_t merges = bank.bits - group_of(bank, 0).bits;
    UNROLL
    for (uint32_t round = 0; round <= merges + LANE_BITS; round++) {
        FOR_EACH_GROUP (first, bank) {
            const registers group = group_of(bank, first);
            const uint32_t level = round - merges + 1;
            if (round > 0)
                column_phase(group, group.bits, true);
            if (round >= merges && level <= LANE_BITS) {
                complement_lanes(group, LANE_NUMBERS >> (level - 1) ^ LANE_NUMBERS >> level);
                lane_steps(group, level);
            } else if (round >= merges) {
                columns_to_rows(group);
            }
        }
        if (round < merges + LANE_BITS)
            steps_across_groups(bank, round < merges ? GROUP_BITS + round : bank.bits);
    }
    interleave_groups(bank);
}

#endif
