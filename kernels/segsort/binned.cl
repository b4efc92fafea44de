/* Binned sort. Bin b lists the segments of more than 2^(b-1) and at most 2^b items, and a
 * work-group sorts a tile's worth of them side by side. FIRST_BIN also has the shorter ones. After
 * LAST_BIN comes one more, of those up to `longest`. That and the long segments beyond it are
 * left to other kernels.
 *
 * `starts` says where each bin's list lies in `members`. Each run clears the `counts` of the next,
 * which saves a command. */

#define BINS (LAST_BIN + 2)

INLINE uint2 ends_of(global const ulong *offsets, uint segment) {
    return convert_uint2(vload2(0, offsets + segment));
}

/* It is 0 for a segment that no bin takes. */
INLINE uint bin_of(uint2 ends, uint longest) {
    const uint length = ends.y - ends.x;
    return length > 1 && length <= longest
               ? clamp(32 - clz(length - 1), (uint)FIRST_BIN, (uint)LAST_BIN + 1)
               : 0;
}

/* A CPU merges long segments, and needs to know the longest. A GPU lists their tiles for the radix
 * sort, as kernels/sort/tiles.cl reads them. */
INLINE void note_long(uint2 ends, uint radix_tile, global uint *counts, global uint4 *long_tiles) {
#if CPU_SHAPE
    atomic_max(&counts[LONG_EXTENT], ends.y - ends.x);
#else
    const uint tiles = (ends.y - ends.x + radix_tile - 1) / radix_tile;
    const uint first = atomic_add(&counts[LONG_EXTENT], tiles);
    const uint4 range = (uint4)(ends.x, ends.y, first, atomic_inc(&counts[LONG_COUNT]));
    for (uint i = 0; i < tiles; i++)
        long_tiles[first + i] = range;
#endif
}

KERNEL bins_fill(global const ulong *offsets, uint segments, uint longest, uint radix_tile,
                 global uint *counts, global uint *next_counts, global const ulong *starts,
                 global uint *members, global uint4 *long_tiles) {
    local uint cursors[BINS];
    for (uint bin = LANE; bin < BINS; bin += GROUP_SIZE)
        cursors[bin] = 0;
    for (uint i = LANE; GROUP == 0 && i <= LONG_COUNT; i += GROUP_SIZE)
        next_counts[i] = 0;
    SYNC();
    FOR_EACH_INDEX (segment, segments) {
        const uint2 ends = ends_of(offsets, segment);
        if (bin_of(ends, longest))
            LOCAL_INCREMENT(&cursors[bin_of(ends, longest)]);
        else if (ends.y - ends.x > longest)
            note_long(ends, radix_tile, counts, long_tiles);
    }
    SYNC();
    for (uint bin = LANE; bin < BINS; bin += GROUP_SIZE)
        cursors[bin] = cursors[bin] ? atomic_add(&counts[bin], cursors[bin]) : 0;
    SYNC();
    FOR_EACH_INDEX (segment, segments) {
        const uint bin = bin_of(ends_of(offsets, segment), longest);
        if (bin)
            members[starts[bin] + LOCAL_INCREMENT(&cursors[bin])] = segment;
    }
}

/* The network orders equal keys by their values. So a stable sort gives it each item's place in the
 * segment as the value, and as the payload of a NaN too, which serves keys that have no values. */
INLINE item load_for_network(ITEMS(data), uint begin, uint place) {
    if (!STABLE)
        return load_item(PASS(data), begin + place);
    const word key = encode(data_keys[begin + place]);
    return item_make(is_nan(key) ? FIRST_NAN + place : key, place);
}

INLINE item original_of(ITEMS(data), uint begin, item sorted) {
    const word key = item_key(sorted);
    return item_make(is_nan(key) ? encode(data_keys[begin + (uint)(key - FIRST_NAN)]) : key,
                     data_values[begin + item_value(sorted)]);
}

/* One launch sorts all the bins. The longest come first, since their tiles take the most time. */
KERNEL bins_sort(ITEMS(data), global const ulong *offsets, global const uint *counts,
                 global const ulong *starts, global const uint *members) {
    local item tile[CELL(TILE)];
    local uint2 segments[TILE >> FIRST_BIN]; /* each one's start and length */
    uint bin = LAST_BIN;
    uint first = GROUP * (TILE >> LAST_BIN);
    for (; first >= counts[bin]; bin--)
        first = 2 * (first - ((counts[bin] + (TILE >> bin) - 1) & -(TILE >> bin)));
    for (uint i = LANE; i < TILE >> bin; i += GROUP_SIZE) {
        const uint2 ends = first + i < counts[bin]
                               ? ends_of(offsets, members[starts[bin] + first + i])
                               : (uint2)(0);
        segments[i] = (uint2)(ends.x, ends.y - ends.x);
    }
    SYNC();
    const uint mask = (1U << bin) - 1;
#define BINNED_ITEM(i)                                                                             \
    ((i & mask) < segments[i >> bin].y                                                             \
         ? load_for_network(PASS(data), segments[i >> bin].x, i & mask)                            \
         : ITEM_MAX)
    FILL_TILE(tile, BINNED_ITEM);
    sort_tile(tile, bin);
#if STABLE
    FOR_EACH_CELL (i) {
        if ((i & mask) < segments[i >> bin].y)
            tile[OWN_CELL] = original_of(PASS(data), segments[i >> bin].x, tile[OWN_CELL]);
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
    FOR_EACH_CELL (i) {
        const uint2 segment = segments[i >> bin];
        if ((i & mask) < segment.y)
            store_item(PASS(data), segment.x + (i & mask), tile[OWN_CELL]);
    }
}
