/* The bitonic sort for any count: positions past the end act as the largest item, and stay put. */

INLINE void load_tile(ITEMS(data), uint count, local item *tile) {
    for (uint i = LANE; i < TILE; i += GROUP_SIZE)
        tile[CELL(i)] =
            GROUP * TILE + i < count ? load_item(PASS(data), GROUP * TILE + i) : ITEM_MAX;
}

INLINE void store_tile(ITEMS(data), uint count, local const item *tile) {
    FOR_EACH_IN_TILE (i, TILE, count)
        store_item(PASS(data), i, tile[CELL(i % TILE)]);
}

KERNEL bitonic_sort_tiles(ITEMS(data), uint count, uint bits) {
    local item tile[CELL(TILE)];
    load_tile(PASS(data), count, tile);
    sort_tile(tile, bits);
    store_tile(PASS(data), count, tile);
}

KERNEL bitonic_merge_tiles(ITEMS(data), uint count, uint bits) {
    local item tile[CELL(TILE)];
    load_tile(PASS(data), count, tile);
    SYNC();
    merge_tile(tile, bits, false);
    store_tile(PASS(data), count, tile);
}

/* Three stages whose strides start at 2^low. */
KERNEL bitonic_stages(ITEMS(data), uint count, uint eights, uint low, uint mirror) {
    FOR_EACH_INDEX (eight, eights) {
#if CPU_VECTORS
        if (low >= 3 && (fused_index(eight, 7, low, mirror) | 7) < count) {
            stages_on_vectors(PASS(data), eight, low, mirror);
            eight += 7;
            continue;
        }
#endif
        item held[8];
        FOR_EACH_OF_EIGHT (i) {
            const uint at = fused_index(eight, i, low, mirror);
            held[i] = at < count ? load_item(PASS(data), at) : ITEM_MAX;
        }
        fused_stages(held, 3, mirror);
        FOR_EACH_OF_EIGHT (i) {
            const uint at = fused_index(eight, i, low, mirror);
            if (at < count)
                store_item(PASS(data), at, held[i]);
        }
    }
}
