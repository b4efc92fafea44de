/* Finding the segments of a tile's items. */

/* The segment in [low, high] that holds `place`. */
INLINE uint segment_holding(global const ulong *offsets, uint low, uint high, uint place) {
    while (low < high) {
        const uint middle = low + (high - low + 1) / 2;
        const bool reached = offsets[middle] <= place;
        low = reached ? middle : low;
        high = reached ? high : middle - 1;
    }
    return low;
}

/* The first and last segments of this group's tile. */
INLINE uint2 tile_segments(global const ulong *offsets, uint segments, uint count,
                           local uint *ends) {
    for (uint end = LANE; end < 2; end += GROUP_SIZE)
        ends[end] = segment_holding(offsets, 0, segments - 1,
                                    min(GROUP * TILE + end * (TILE - 1), count - 1));
    SYNC();
    return (uint2)(ends[0], ends[1]);
}

/* The same as segment_holding(), for a place at or after `segment`. */
INLINE uint segment_from(global const ulong *offsets, uint segment, uint last, uint place) {
#if CPU_SHAPE
    while (offsets[segment + 1] <= place)
        segment++;
    return segment;
#else
    return segment_holding(offsets, segment, last, place);
#endif
}
