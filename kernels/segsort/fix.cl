/* Fix sort: find the keys' range, put each key's segment above it, and take it off again. */

/* Leaves the complement of the least key and the largest, so that both start from zero. The
 * complement is taken last, because Intel's AVX-512 compiler gets it wrong on the loop's result. */
KERNEL fix_find_range(global const word *keys, uint count, global uint *range) {
    local uint shared[2];
    for (uint i = LANE; i < 2; i += GROUP_SIZE)
        shared[i] = i ? 0 : UINT_MAX;
    SYNC();
    uint least = UINT_MAX;
    uint largest = 0;
    FOR_EACH_IN_TILE (i, TILE, count) {
        least = min(least, encode(keys[i]));
        largest = max(largest, encode(keys[i]));
    }
    atomic_min(&shared[0], least);
    atomic_max(&shared[1], largest);
    SYNC();
    for (uint i = LANE; i < 2; i += GROUP_SIZE)
        atomic_max(&range[i], i ? shared[i] : ~shared[i]);
}

KERNEL fix_keys(global word *keys, global ulong *wide_keys, uint widen, global const ulong *offsets,
                uint segments, uint count, uint least, uint bits) {
    local tile_ranges tile;
    find_tile_ranges(offsets, segments, GROUP * TILE, min((GROUP + 1) * TILE, count), &tile);
    uint segment = tile.ends[0];
    FOR_EACH_IN_TILE (i, TILE, count) {
        segment = range_from(offsets, &tile, segment, i).x;
        const ulong fixed = (ulong)segment << bits | (encode(keys[i]) - least);
        if (widen)
            wide_keys[i] = fixed;
        else
            keys[i] = (uint)fixed;
    }
}

/* The sort leaves its result in `sorted`, which may be the data's own buffers. */
KERNEL unfix_keys(ITEMS(sorted), ITEMS(data), uint widen, uint count, uint least, uint bits) {
    const uint mask = (uint)(((ulong)1 << bits) - 1);
    FOR_EACH_IN_TILE (i, TILE, count) {
        const uint fixed = widen ? (uint)((global const ulong *)sorted_keys)[i] : sorted_keys[i];
        store_item(PASS(data), i, item_make((fixed & mask) + least, sorted_values[i]));
    }
}
