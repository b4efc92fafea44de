/* One work-group's part in a stable pass over an 8-bit digit.
 *
 * A tile is sorted by the digit in local memory, so that each digit's keys leave as one coalesced
 * run. That takes two rounds of 4 bits. In each, a work-item counts its own keys in private columns
 * of 16-bit counters, and one scan over the columns ranks every key (Merrill and Grimshaw, 2011).
 */

/* Odd, so that work-items' runs start in different banks. */
#define RUN (TILE / GROUP_SIZE)
#define COUNTER(index) ((index) + (index) / 32)

typedef struct {
    word tile[TILE];
    uint counters[COUNTER(8 * GROUP_SIZE)]; /* digits d and d + 8 share a word */
    uint sums[GROUP_SUMS];
    uint cursors[256]; /* where each digit's next key goes */
} digit_memory;

#define FOR_EACH_OF_RUN(i)                                                                         \
    UNROLL                                                                                         \
    for (uint i = 0; i < RUN; i++)
#define STRIPED(i) ((i)*GROUP_SIZE + LANE)
#define BLOCKED(i) (LANE * RUN + (i))

INLINE void count_digits(global const word *keys, uint begin, uint end, uint shift,
                         local uint *counts) {
    for (uint digit = LANE; digit < 256; digit += GROUP_SIZE)
        counts[digit] = 0;
    SYNC();
    for (uint i = begin + LANE; i < end; i += GROUP_SIZE)
        atomic_inc(&counts[digit_of(keys[i], shift)]);
    SYNC();
}

/* Sorts the tile by half of the digit, and gives the new place of each of the run's keys. */
INLINE void split_tile(local digit_memory *memory, uint shift, uint half_shift, uint *ranks) {
    word keys[RUN];
    UNROLL
    for (uint row = 0; row < 8; row++)
        memory->counters[COUNTER(row * GROUP_SIZE + LANE)] = 0;
    FOR_EACH_OF_RUN (i) {
        keys[i] = memory->tile[BLOCKED(i)];
        const uint digit = digit_of(keys[i], shift) >> half_shift;
        local uint *counter = &memory->counters[COUNTER((digit & 7) * GROUP_SIZE + LANE)];
        ranks[i] = *counter;
        *counter = ranks[i] + (1 << (digit & 8) * 2);
    }
    SYNC();
    uint own = 0;
    for (uint i = 8 * LANE; i < 8 * LANE + 8; i++)
        own += memory->counters[COUNTER(i)];
    uint total;
    uint running = group_scan(own, memory->sums, &total);
    running += total << 16;
    for (uint i = 8 * LANE; i < 8 * LANE + 8; i++) {
        const uint next = memory->counters[COUNTER(i)];
        memory->counters[COUNTER(i)] = running;
        running += next;
    }
    SYNC();
    FOR_EACH_OF_RUN (i) {
        const uint digit = digit_of(keys[i], shift) >> half_shift;
        const uint before = memory->counters[COUNTER((digit & 7) * GROUP_SIZE + LANE)];
        ranks[i] = (ranks[i] + before) >> (digit & 8) * 2 & 0xFFFF;
        memory->tile[ranks[i]] = keys[i];
    }
    SYNC();
}

INLINE void follow_split(local word *tile, const uint *ranks) {
    word values[RUN];
    FOR_EACH_OF_RUN (i)
        values[i] = tile[BLOCKED(i)];
    SYNC();
    FOR_EACH_OF_RUN (i)
        tile[ranks[i]] = values[i];
    SYNC();
}

/* Moves `count` items from `first` to the cursors' places. With `advance`, the cursors move on. */
INLINE void scatter_tile(ITEMS(from), ITEMS(to), uint first, uint count, uint shift, bool advance,
                         local digit_memory *memory) {
    local word *tile = memory->tile;
    FOR_EACH_OF_RUN (i)
        tile[STRIPED(i)] = STRIPED(i) < count ? from_keys[first + STRIPED(i)] : decode(WORD_MAX);
    SYNC();
    uint low_ranks[RUN];
    uint high_ranks[RUN];
    split_tile(memory, shift, 0, low_ranks);
    split_tile(memory, shift, 4, high_ranks);

    for (uint at = LANE + 1; at < count; at += GROUP_SIZE) {
        if (digit_of(tile[at], shift) != digit_of(tile[at - 1], shift))
            memory->cursors[digit_of(tile[at], shift)] -= at;
    }
    SYNC();
    uint places[RUN];
    FOR_EACH_OF_RUN (i) {
        const word key = tile[STRIPED(i)];
        places[i] = memory->cursors[digit_of(key, shift)] + STRIPED(i);
        if (STRIPED(i) < count)
            to_keys[places[i]] = key;
    }
    SYNC();
    for (uint at = LANE; advance && at < count; at += GROUP_SIZE) {
        if (at + 1 == count || digit_of(tile[at], shift) != digit_of(tile[at + 1], shift))
            memory->cursors[digit_of(tile[at], shift)] += at + 1;
    }
    SYNC();
#if PAIRS
    FOR_EACH_OF_RUN (i)
        tile[STRIPED(i)] = STRIPED(i) < count ? from_values[first + STRIPED(i)] : 0;
    SYNC();
    follow_split(tile, low_ranks);
    follow_split(tile, high_ranks);
    FOR_EACH_OF_RUN (i) {
        if (STRIPED(i) < count)
            to_values[places[i]] = (uint)tile[STRIPED(i)];
    }
    SYNC();
#endif
}
