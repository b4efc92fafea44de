/* Finding which of many consecutive ranges holds a place. The host may define OFFSET, the type of
 * their starts. Ranges may be empty. */

#ifndef OFFSET
#define OFFSET ulong
#endif

/* The range in [low, high] that holds `place`. */
INLINE uint range_holding(global const OFFSET *starts, uint low, uint high, uint place) {
    while (low < high) {
        const uint middle = low + (high - low + 1) / 2;
        const bool reached = starts[middle] <= place;
        low = reached ? middle : low;
        high = reached ? high : middle - 1;
    }
    return low;
}

/* The ranges that hold a work-group's first and last places. */
INLINE uint2 ranges_of_tile(global const OFFSET *starts, uint ranges, uint first, uint end,
                            local uint *shared) {
    for (uint side = LANE; side < 2; side += GROUP_SIZE)
        shared[side] = range_holding(starts, 0, ranges - 1, side ? end - 1 : first);
    SYNC();
    return (uint2)(shared[0], shared[1]);
}

/* The same as range_holding(), for a work-item's next place. */
INLINE uint range_from(global const OFFSET *starts, uint range, uint last, uint place) {
#if CPU_SHAPE
    while (range < last && starts[range + 1] <= place)
        range++;
    return range;
#else
    return range_holding(starts, range, last, place);
#endif
}
