/* Merge sort by tiles, as in algos/segsort/merge.c. Segments up to `settled` long are left to other
 * kernels. `spans` keeps the bounds of each tile's first and last segments. */

#define PLACE_BITS 15 /* for the largest tile: 32 cells for each of 1,024 work-items */

INLINE uint levels_of(uint2 segment, uint settled) {
    const uint crossings = (segment.y - 1) / TILE - segment.x / TILE;
    return segment.y - segment.x > settled ? 32 - clz(crossings) : 0;
}

/* A cell is where the item's segment starts in the tile, then its key, then its own place. */
#if KEY_BITS == 32
#define cell_make(start, key, place) (((ulong)(start) << 32 | (key)) << PLACE_BITS | (place))
#define cell_key(cell) ((uint)((cell) >> PLACE_BITS))
#define cell_place(cell) ((cell) & ((1 << PLACE_BITS) - 1))
#else
#define KEPT_BITS (64 - PLACE_BITS)
#define cell_make(start, key, place)                                                               \
    ((cell)((key) << KEPT_BITS | (place), (ulong)(start) << KEPT_BITS | (key) >> PLACE_BITS))
#define cell_key(cell) ((cell).y << PLACE_BITS | (cell).x >> KEPT_BITS)
#define cell_place(cell) ((cell).x & ((1 << PLACE_BITS) - 1))
#endif

KERNEL seg_sort_tiles(ITEMS(data), ITEMS(spare), global const ulong *offsets, uint segments,
                      uint count, uint settled, global uint4 *spans) {
    local cell cells[CELL(TILE)];
    local uint values[PAIRS ? TILE : 1];
    local tile_ranges tile;
    find_tile_ranges(offsets, segments, GROUP * TILE, min((GROUP + 1) * TILE, count), &tile);
    const uint2 head = convert_uint2(vload2(0, offsets + tile.ends[0]));
    const uint2 tail = convert_uint2(vload2(0, offsets + tile.ends[1]));
    if (LANE == 0)
        spans[GROUP] = (uint4)(head.x, head.y, tail.x, tail.y);
    const bool wanted = head.y - head.x > settled || tail.y - tail.x > settled;
    const uint first = GROUP * TILE;
    const uint length = wanted ? min(TILE, count - first) : 0;

    uint2 segment = (uint2)(tile.ends[0], 0);
    for (uint i = LANE; wanted && i < TILE; i += GROUP_SIZE) {
        cell next = (cell)(ULONG_MAX);
        if (i < length) {
            segment = range_from(offsets, &tile, segment.x, first + i);
            const word key = compared(encode(data_keys[first + i]));
            next = cell_make(max(segment.y, first) - first, key, i);
            if (PAIRS)
                values[i] = data_values[first + i];
        }
        cells[CELL(i)] = next;
    }
    if (wanted)
        sort_tile(cells, 31 - clz(TILE));
#if STABLE && HAS_NANS /* the NaNs get their own bits back, before any key is overwritten */
    for (uint i = LANE; i < length; i += GROUP_SIZE) {
        const uint place = cell_place(cells[CELL(i)]);
        if (is_nan(cell_key(cells[CELL(i)])))
            cells[CELL(i)] = cell_make(0, encode(data_keys[first + place]), place);
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
    for (uint i = LANE; i < length; i += GROUP_SIZE) {
        const cell sorted = cells[CELL(i)];
        const item next = item_make(cell_key(sorted), values[cell_place(sorted)]);
        const uint levels = first + i < head.y    ? levels_of(head, settled)
                            : first + i >= tail.x ? levels_of(tail, settled)
                                                  : 0;
        if (levels % 2)
            store_item(PASS(spare), first + i, next);
        else
            store_item(PASS(data), first + i, next);
    }
}

KERNEL seg_merge_level(ITEMS(data), ITEMS(spare), global const uint4 *spans, uint settled,
                       uint level) {
    MERGE_MEMORY(memory);
    global const uint2 *ends = (global const uint2 *)(spans + GROUP);
    for (uint end = 0; end < (ends[0].x == ends[1].x ? 1 : 2); end++) {
        const uint2 segment = ends[end];
        const uint levels = levels_of(segment, settled);
        if (level >= levels)
            continue;
        run_pair runs;
        find_runs(&runs, GROUP * TILE, segment.x / TILE * TILE, TILE << level, segment.x,
                  segment.y);
        const bool in_spare = (levels - level) % 2;
        merge_range(in_spare ? spare_keys : data_keys, in_spare ? spare_values : data_values,
                    in_spare ? data_keys : spare_keys, in_spare ? data_values : spare_values, runs,
                    max(GROUP * TILE, segment.x), min((GROUP + 1) * TILE, segment.y), memory);
    }
}
