/* One work-group's part in a stable pass over a digit.
 *
 * A tile is sorted by the digit in local memory, so that each digit's keys leave as one coalesced
 * run. Each warp holds a stretch of the tile, in rows of one key for each lane. It ranks a row by
 * matching digits across the lanes, and counts them in a histogram of its own (Ashkiani et al.,
 * "GPU multisplit", 2016). A short tile has fewer rows, and its last one is padded. */

#define RUN (TILE / GROUP_SIZE)

/* A GPU keeps the rows in registers, for which Clang wants a loop with no early exit. A CPU gains
 * nothing by that, and PoCL takes many minutes to compile barriers under so many conditions. */
#if !defined(__x86_64__) && !defined(__aarch64__)
#define FOR_EACH_ROW(row, count)                                                                   \
    UNROLL                                                                                         \
    for (uint row = 0; row < RUN; row++)                                                           \
        if (row * GROUP_SIZE < (count))
#else
#define FOR_EACH_ROW(row, count) for (uint row = 0; row < RUN && row * GROUP_SIZE < (count); row++)
#endif

/* Each work-item looks after some neighbouring digits. In a large group, only the first ones do. */
#define OWN_DIGITS ((DIGITS + GROUP_SIZE - 1) / GROUP_SIZE)
#define OWN_DIGIT(i) (LANE * OWN_DIGITS + (i))
#define FOR_EACH_OWN_DIGIT(i)                                                                      \
    for (uint i = 0; i < OWN_DIGITS && (GROUP_SIZE <= DIGITS || LANE < DIGITS); i++)

typedef struct {
    union {
        word keys[TILE];
        uint values[TILE];
    };
    uint cursors[DIGITS]; /* where each digit's keys go, less their places in the sorted tile */
    uint sums[WARPS];
    uint exchange[WARP_WORDS];
    ushort counts[WARPS][DIGITS];
} digit_memory;

/* Where this work-item's first key lies in a tile of `count`. The others follow a warp apart. */
INLINE uint first_held(uint count) {
    return WARP * WARP_SIZE * ((count + GROUP_SIZE - 1) / GROUP_SIZE) + WARP_LANE;
}

#define LOAD_ROWS(to, from, count, padding)                                                        \
    FOR_EACH_ROW (row, count)                                                                      \
    (to)[row] = count == TILE || first_held(count) + row * WARP_SIZE < count                       \
                    ? ((from) + first_held(count))[row * WARP_SIZE]                                \
                    : (padding)

INLINE void count_digits(global const word *keys, uint begin, uint end, uint shift,
                         local uint *counts) {
    FOR_EACH_OWN_DIGIT (i)
        counts[OWN_DIGIT(i)] = 0;
    SYNC();
    for (uint i = begin + LANE; i < end; i += GROUP_SIZE)
        atomic_inc(&counts[digit_of(keys[i], shift)]);
    SYNC();
}

/* For each own digit, `first` and the counts of all lower digits. */
INLINE void scan_digits(const uint *counts, uint first, uint *starts, local digit_memory *memory) {
    uint own = 0;
    FOR_EACH_OWN_DIGIT (i)
        own += counts[i];
    const uint within = warp_scan(own, memory->exchange);
    if (WARP_LANE == WARP_SIZE - 1)
        memory->sums[WARP] = within;
    SYNC();
    first += within - own;
    UNROLL
    for (uint warp = 0; warp + 1 < WARPS; warp++)
        first += warp < WARP ? memory->sums[warp] : 0;
    FOR_EACH_OWN_DIGIT (i) {
        starts[i] = first;
        first += counts[i];
    }
}

/* Ranks each key among those of its warp and digit, and gives the own digits' totals. */
INLINE void rank_keys(const word *keys, uint count, uint shift, uint *ranks, uint *totals,
                      local digit_memory *memory) {
    local ushort *counts = memory->counts[WARP];
    UNROLL
    for (uint i = 0; i < DIGITS; i += WARP_SIZE) {
        if (WARP_SIZE <= DIGITS || WARP_LANE < DIGITS)
            counts[i + WARP_LANE] = 0;
    }
    warp_sync();
    FOR_EACH_ROW (row, count) {
        const uint digit = digit_of(keys[row], shift);
        const uint peers = warp_match(digit, memory->exchange);
        ranks[row] = counts[digit] + warp_rank(peers);
        warp_sync();
        if (peers >> WARP_LANE == 1)
            counts[digit] = ranks[row] + 1;
        warp_sync();
    }
    SYNC();
    FOR_EACH_OWN_DIGIT (i) {
        totals[i] = 0;
        UNROLL
        for (uint warp = 0; warp < WARPS; warp++)
            totals[i] += memory->counts[warp][OWN_DIGIT(i)];
    }
}

/* Turns the ranks into places in the sorted tile, and puts the keys there. It gives the own digits'
 * first places. The tile may be read after a barrier. */
INLINE void place_keys(const word *keys, uint count, uint shift, uint *ranks, const uint *totals,
                       uint *starts, local digit_memory *memory) {
    scan_digits(totals, 0, starts, memory);
    FOR_EACH_OWN_DIGIT (i) {
        uint place = starts[i];
        UNROLL
        for (uint warp = 0; warp < WARPS; warp++) {
            const uint own = memory->counts[warp][OWN_DIGIT(i)];
            memory->counts[warp][OWN_DIGIT(i)] = place;
            place += own;
        }
    }
    SYNC();
    FOR_EACH_ROW (row, count) {
        ranks[row] += memory->counts[WARP][digit_of(keys[row], shift)];
        memory->keys[ranks[row]] = keys[row];
    }
}

INLINE void place_values(const uint *values, uint count, const uint *ranks,
                         local digit_memory *memory) {
    SYNC();
    FOR_EACH_ROW (row, count)
        memory->values[ranks[row]] = values[row];
    SYNC();
}

/* Writes the placed keys out, each own digit's from its target on. Their values follow them. */
INLINE void write_tile(global const uint *tile_values, ITEMS(to), uint count, uint shift,
                       const uint *ranks, const uint *starts, const uint *targets,
                       local digit_memory *memory) {
    FOR_EACH_OWN_DIGIT (i)
        memory->cursors[OWN_DIGIT(i)] = targets[i] - starts[i];
    SYNC();
    uint places[RUN];
    FOR_EACH_ROW (row, count) {
        const uint at = row * GROUP_SIZE + LANE;
        const word key = memory->keys[at];
        places[row] = memory->cursors[digit_of(key, shift)] + at;
        if (count == TILE || at < count)
            to_keys[places[row]] = key;
    }
#if PAIRS
    uint values[RUN];
    LOAD_ROWS(values, tile_values, count, 0);
    place_values(values, count, ranks, memory);
    FOR_EACH_ROW (row, count) {
        const uint at = row * GROUP_SIZE + LANE;
        if (count == TILE || at < count)
            to_values[places[row]] = memory->values[at];
    }
#endif
}

/* Moves the `count` items from `first` to the own digits' targets, which then move on. */
INLINE void scatter_tile(ITEMS(from), ITEMS(to), uint first, uint count, uint shift, uint *targets,
                         local digit_memory *memory) {
    word keys[RUN];
    uint ranks[RUN], totals[OWN_DIGITS], starts[OWN_DIGITS];
    LOAD_ROWS(keys, from_keys + first, count, decode(WORD_MAX));
    rank_keys(keys, count, shift, ranks, totals, memory);
    place_keys(keys, count, shift, ranks, totals, starts, memory);
    write_tile(from_values + first, PASS(to), count, shift, ranks, starts, targets, memory);
    FOR_EACH_OWN_DIGIT (i)
        targets[i] += totals[i];
}
