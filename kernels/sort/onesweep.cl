/* Onesweep (Adinets and Merrill, 2022): one launch counts every digit of every key. After that, a
 * pass reads and writes each key once, because a tile learns where its digits go by looking back at
 * what earlier tiles have published.
 *
 * Progress. A group takes its tile's number from a ticket counter, so it waits only for groups that
 * have started, and those publish their own counts before they wait for anything. The host uses
 * this file only on devices that keep started groups running.
 *
 * Memory ordering. A state is one aligned word that holds both a flag and the count that the flag
 * vouches for. No group reads anything else that another wrote in the same launch, so there is no
 * second access for a fence to order. It is enough that a state is read and written whole, and that
 * a read does not keep seeing a stale copy. A state goes from 0 to PARTIAL to INCLUSIVE, and
 * whichever a reader sees is true. The zeros, the totals and the keys come from earlier launches,
 * which the in-order queue has completed. */

#define PARTIAL (1U << 30)   /* the count is that of the tile's own keys with this digit */
#define INCLUSIVE (1U << 31) /* it is where the next tile's keys with this digit go */

/* PTX defines a volatile access as a relaxed atomic one. OpenCL C promises that only of atomics. */
#if WARP_FORM == WARP_PTX
#define PUBLISH(state, value) (*(state) = (value))
#define PEEK(state) (*(state))
#else
#define PUBLISH(state, value) atomic_xchg(state, value)
#define PEEK(state) atomic_or(state, 0)
#endif

#define TICKET_WORDS 256 /* as in algos/sort/radix_ocl.c */

/* `counters` holds a ticket counter for each pass, and then each range's totals. Those are zero
 * between sorts, because the tile that reads them clears them. */
INLINE global uint *totals_of(global uint *counters, uint range) {
    return counters + TICKET_WORDS + (size_t)range * PASSES * DIGITS;
}

/* Even and odd passes have their own states, and each launch clears those of the next. */
INLINE volatile global uint *states_of(global uint *states, uint pass, uint number) {
    return states + (pass % 2 * (uint)get_num_groups(0) + number) * DIGITS;
}

INLINE void count_tile(global const word *keys, uint count, local uint *counts) {
    word held[RUN];
    FOR_EACH_ROW (row, count)
        held[row] = row * GROUP_SIZE + LANE < count ? (keys + LANE)[row * GROUP_SIZE] : 0;
    FOR_EACH_ROW (row, count) {
        if (count == TILE || row * GROUP_SIZE + LANE < count) {
            UNROLL
            for (uint pass = 0; pass < PASSES; pass++)
                atomic_inc(&counts[DIGITS * pass + digit_of(held[row], DIGIT_BITS * pass)]);
        }
    }
}

KERNEL onesweep_count(global const word *keys, RANGES, uint passes, global uint *counters,
                      global uint *states) {
    local uint counts[PASSES * DIGITS];
    radix_tile tile;
    find_tile(&tile, listed, first, end, GROUP);
    for (uint pass = 0; pass < PASSES; pass++) {
        FOR_EACH_OWN_DIGIT (i)
            counts[DIGITS * pass + i * GROUP_SIZE + LANE] = 0;
    }
    FOR_EACH_OWN_DIGIT (i)
        states_of(states, 0, GROUP)[OWN_DIGIT(i)] = 0;
    for (uint pass = LANE; GROUP == 0 && pass < PASSES; pass += GROUP_SIZE)
        counters[pass] = 0;
    SYNC();
    if (tile.count == TILE)
        count_tile(keys + tile.begin, TILE, counts);
    else
        count_tile(keys + tile.begin, tile.count, counts);
    SYNC();
    for (uint pass = 0; pass < passes; pass++) {
        FOR_EACH_OWN_DIGIT (i) {
            const uint at = DIGITS * pass + i * GROUP_SIZE + LANE;
            atomic_add(totals_of(counters, tile.range) + at, counts[at]);
        }
    }
}

/* Where the keys go that follow those of `state`'s tile. A range's first tile ends the search. */
INLINE uint look_back(volatile global uint *state) {
    uint target = 0;
    for (uint seen = 0; seen < INCLUSIVE; state -= seen ? DIGITS : 0) {
        seen = PEEK(state);
        target += seen % PARTIAL;
    }
    return target;
}

/* A range's first tile comes with its targets, and the others look back for theirs. */
INLINE void sweep_tile(ITEMS(from), ITEMS(to), uint begin, uint count, uint shift, bool is_first,
                       uint *targets, volatile global uint *states, local digit_memory *memory) {
    word keys[RUN];
    uint ranks[RUN], totals[OWN_DIGITS], starts[OWN_DIGITS];
    LOAD_ROWS(keys, from_keys + begin, count, decode(WORD_MAX));
    rank_keys(keys, count, shift, ranks, totals, memory);
    FOR_EACH_OWN_DIGIT (i)
        PUBLISH(states + OWN_DIGIT(i), totals[i] + (is_first ? INCLUSIVE + targets[i] : PARTIAL));
    place_keys(keys, count, shift, ranks, totals, starts, memory);
    FOR_EACH_OWN_DIGIT (i) {
        if (!is_first) {
            targets[i] = look_back(states - DIGITS + OWN_DIGIT(i));
            PUBLISH(states + OWN_DIGIT(i), INCLUSIVE + targets[i] + totals[i]);
        }
    }
    write_tile(from_values + begin, PASS(to), count, shift, ranks, starts, targets, memory);
}

KERNEL onesweep_pass(ITEMS(from), ITEMS(to), RANGES, uint pass, global uint *counters,
                     global uint *states) {
    local digit_memory memory;
    local uint ticket;
    if (LANE == 0)
        ticket = atomic_inc(&counters[pass]);
    SYNC();
    radix_tile tile;
    find_tile(&tile, listed, first, end, ticket);
    uint totals[OWN_DIGITS], targets[OWN_DIGITS];
    FOR_EACH_OWN_DIGIT (i) {
        states_of(states, pass + 1, ticket)[OWN_DIGIT(i)] = 0;
        global uint *total = totals_of(counters, tile.range) + DIGITS * pass + OWN_DIGIT(i);
        if (tile.index == 0) {
            totals[i] = *total;
            *total = 0;
        }
    }
    if (tile.index == 0)
        scan_digits(totals, tile.range_begin, targets, &memory);
    /* The copy for whole tiles has no bounds to check. */
    if (tile.count == TILE)
        sweep_tile(PASS(from), PASS(to), tile.begin, TILE, DIGIT_BITS * pass, tile.index == 0,
                   targets, states_of(states, pass, ticket), &memory);
    else
        sweep_tile(PASS(from), PASS(to), tile.begin, tile.count, DIGIT_BITS * pass, tile.index == 0,
                   targets, states_of(states, pass, ticket), &memory);
}
