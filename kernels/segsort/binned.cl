/* Binned sort. Bin b lists the segments of more than 2^(b-1) and at most 2^b items, and a
 * work-group sorts a tile's worth of them side by side. Longer ones are left to the merge kernels.
 *
 * `bins` holds BINS counts, then BINS cursors. Bin 0 is unused, and its count is the longest
 * length. */

INLINE uint length_of(global const ulong *offsets, uint segment) {
    return (uint)(offsets[segment + 1] - offsets[segment]);
}

INLINE uint bin_of(uint length) {
    return length > 1 && length <= TILE ? 32 - clz(length - 1) : 0;
}

INLINE void count_own_bins(global const ulong *offsets, uint segments, local uint *counts) {
    for (uint bin = LANE; bin < BINS; bin += GROUP_SIZE)
        counts[bin] = 0;
    SYNC();
    FOR_EACH_INDEX (segment, segments) {
        const uint length = length_of(offsets, segment);
        if (bin_of(length))
            LOCAL_INCREMENT(&counts[bin_of(length)]);
        else if (length > TILE)
            atomic_max(&counts[0], length);
    }
    SYNC();
}

KERNEL bins_count(global const ulong *offsets, uint segments, global uint *bins) {
    local uint counts[BINS];
    count_own_bins(offsets, segments, counts);
    for (uint bin = LANE; bin < BINS; bin += GROUP_SIZE) {
        if (counts[bin] && bin)
            atomic_add(&bins[bin], counts[bin]);
        else if (counts[bin])
            atomic_max(&bins[0], counts[0]);
    }
}

KERNEL bins_fill(global const ulong *offsets, uint segments, global uint *bins,
                 global uint *members) {
    local uint cursors[BINS];
    count_own_bins(offsets, segments, cursors);
    for (uint bin = 1 + LANE; bin < BINS; bin += GROUP_SIZE) {
        uint start = cursors[bin] ? atomic_add(&bins[BINS + bin], cursors[bin]) : 0;
        for (uint before = 1; before < bin; before++)
            start += bins[before];
        cursors[bin] = start;
    }
    SYNC();
    FOR_EACH_INDEX (segment, segments) {
        const uint bin = bin_of(length_of(offsets, segment));
        if (bin)
            members[LOCAL_INCREMENT(&cursors[bin])] = segment;
    }
}

KERNEL bin_sort(ITEMS(data), global const ulong *offsets, global const uint *members, uint first,
                uint count, uint bin) {
    local item tile[CELL(TILE)];
    local uint2 segments[TILE / 2]; /* each one's start and length */
    const uint per_tile = TILE >> bin;
    for (uint i = LANE; i < per_tile; i += GROUP_SIZE) {
        const uint member = GROUP * per_tile + i;
        const uint2 ends = member < count
                               ? convert_uint2(vload2(0, offsets + members[first + member]))
                               : (uint2)(0);
        segments[i] = (uint2)(ends.x, ends.y - ends.x);
    }
    SYNC();
    const uint mask = (1U << bin) - 1;
    for (uint i = LANE; i < TILE; i += GROUP_SIZE) {
        const uint2 segment = segments[i >> bin];
        tile[CELL(i)] =
            (i & mask) < segment.y ? load_item(PASS(data), segment.x + (i & mask)) : ITEM_MAX;
    }
    sort_tile(tile, bin);
    for (uint i = LANE; i < TILE; i += GROUP_SIZE) {
        const uint2 segment = segments[i >> bin];
        if ((i & mask) < segment.y)
            store_item(PASS(data), segment.x + (i & mask), tile[CELL(i)]);
    }
}
