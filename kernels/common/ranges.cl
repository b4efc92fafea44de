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

/* The ranges of a work-group's tile. On a GPU their starts are kept in local memory: all of them,
 * or every range_stride()-th if they outnumber the work-items. */
typedef struct {
    uint ends[2]; /* the first range and the last */
    uint starts[GROUP_SIZE];
} tile_ranges;

INLINE uint range_stride(local const tile_ranges *tile) {
    return (tile->ends[1] - tile->ends[0]) / GROUP_SIZE + 1;
}

/* For the places [first, end). */
INLINE void find_tile_ranges(global const OFFSET *starts, uint ranges, uint first, uint end,
                             local tile_ranges *tile) {
    for (uint side = LANE; side < 2; side += GROUP_SIZE)
        tile->ends[side] = range_holding(starts, 0, ranges - 1, side ? end - 1 : first);
    SYNC();
    const uint range = tile->ends[0] + LANE * range_stride(tile);
    tile->starts[LANE] = range <= tile->ends[1] ? (uint)starts[range] : UINT_MAX;
    SYNC();
}

/* The range that holds a work-item's next place, which is not before `range`; and its start. */
INLINE uint2 range_from(global const OFFSET *starts, local const tile_ranges *tile, uint range,
                        uint place) {
    const uint last = tile->ends[1];
#if CPU_SHAPE
    while (range < last && starts[range + 1] <= place)
        range++;
    return (uint2)(range, (uint)starts[range]);
#else
    uint known = 0;
    for (uint step = GROUP_SIZE / 2; step > 0; step /= 2)
        known += tile->starts[known + step] <= place ? step : 0;
    const uint low = tile->ends[0] + known * range_stride(tile);
    range = range_holding(starts, low, min(low + range_stride(tile) - 1, last), place);
    return (uint2)(range, range == low ? tile->starts[known] : (uint)starts[range]);
#endif
}
