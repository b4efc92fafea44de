/* The bitonic sort for any count: positions past the end act as the largest item, and stay put. */

#if CPU_SHAPE

INLINE void load_tile(ITEMS(own), uint length, local item *tile) {
    for (uint i = 0; i < length; i++)
        tile[i] = load_item(PASS(own), i);
    for (uint i = length; i < TILE; i++)
        tile[i] = ITEM_MAX;
}

INLINE void store_tile(ITEMS(own), uint length, local const item *tile) {
    for (uint i = 0; i < length; i++)
        store_item(PASS(own), i, tile[i]);
}

#else

#define TILE_ITEM(i) (i < length ? load_item(PASS(own), i) : ITEM_MAX)

INLINE void load_tile(ITEMS(own), uint length, local item *tile) {
    FILL_TILE(tile, TILE_ITEM);
}

INLINE void store_tile(ITEMS(own), uint length, local const item *tile) {
    FOR_EACH_CELL (i) {
        if (i < length)
            store_item(PASS(own), i, tile[OWN_CELL]);
    }
}

#endif

/* Sorts the group's tile in runs of 2^bits, or ends their merges. */
INLINE void run_tile(ITEMS(data), uint count, uint bits, bool sorts, local item *tile) {
    global word *own_keys = data_keys + GROUP * TILE;
    global uint *own_values = data_values + GROUP * TILE;
    const uint length = min(count - GROUP * TILE, TILE);
    load_tile(PASS(own), length, tile);
    if (sorts)
        sort_tile(tile, bits);
    else
        merge_tile(tile, bits);
    store_tile(PASS(own), length, tile);
}

KERNEL bitonic_sort_tiles(ITEMS(data), uint count, uint bits) {
    local item tile[CELL(TILE)];
    run_tile(PASS(data), count, bits, true, tile);
}

KERNEL bitonic_merge_tiles(ITEMS(data), uint count, uint bits) {
    local item tile[CELL(TILE)];
    run_tile(PASS(data), count, bits, false, tile);
}

/* HELD_BITS stages whose strides start at 2^low. */
KERNEL bitonic_stages(ITEMS(data), uint count, uint butterflies, uint low, uint mirror) {
    FOR_EACH_INDEX (butterfly, butterflies) {
#if CPU_VECTORS
        if (low >= 3 && (fused_index(butterfly, 7, low, mirror) | 7) < count) {
            stages_on_vectors(PASS(data), butterfly, low, mirror);
            butterfly += 7;
            continue;
        }
#endif
        item held[HELD];
        FOR_EACH_HELD (i) {
            const uint at = fused_index(butterfly, i, low, mirror);
            held[i] = at < count ? load_item(PASS(data), at) : ITEM_MAX;
        }
        fused_stages(held, HELD_BITS, mirror);
        FOR_EACH_HELD (i) {
            const uint at = fused_index(butterfly, i, low, mirror);
            if (at < count)
                store_item(PASS(data), at, held[i]);
        }
    }
}
