/* network.cl's tiles for a GPU. Each work-item holds HELD neighbouring cells in registers, where
 * the shortest strides run. Longer ones are shuffles, and only those between warps, or on a device
 * without shuffles, go through local memory. */

#if !CPU_SHAPE

#if WARP_FORM != WARP_LOCAL
INLINE ulong shuffle_long(ulong own, uint lane) {
    return upsample(warp_shuffle(own >> 32, lane, 0), warp_shuffle((uint)own, lane, 0));
}

INLINE cell shuffle_cell(cell own, uint lane) {
#if CELL_BITS == 32
    return warp_shuffle(own, lane, 0);
#elif CELL_BITS == 64
    return shuffle_long(own, lane);
#else
    return (cell)(shuffle_long(own.x, lane), shuffle_long(own.y, lane));
#endif
}
#endif

/* Padding falls at the same places among every work-item's cells, if among them at all. */
#define CELLS_OF(lane) (tile + CELL((lane)*HELD))

INLINE void take_cells(cell *held, local const cell *tile, uint lane) {
    FOR_EACH_HELD (i)
        held[i] = CELLS_OF(lane)[CELL(i)];
}

INLINE void put_cells(const cell *held, local cell *tile) {
    FOR_EACH_HELD (i)
        CELLS_OF(LANE)[CELL(i)] = held[i];
}

INLINE void keep_side(cell *held, const cell *others, bool upper, bool mirror) {
    FOR_EACH_HELD (i) {
        const cell other = others[mirror ? HELD - 1 - i : i];
        held[i] = (bool)cell_before(other, held[i]) != upper ? other : held[i];
    }
}

/* A stage between work-items that are `stride` apart, or mirror images at that scale. */
INLINE void stage_across(cell *held, local cell *tile, uint stride, bool mirror) {
    const uint partner = LANE ^ (mirror ? 2 * stride - 1 : stride);
    cell others[HELD];
#if WARP_FORM != WARP_LOCAL
    if (stride < WARP_SIZE) {
        FOR_EACH_HELD (i)
            others[i] = shuffle_cell(held[i], partner % WARP_SIZE);
        keep_side(held, others, LANE & stride, mirror);
        return;
    }
#endif
    put_cells(held, tile);
    SYNC();
    take_cells(others, tile, partner);
    SYNC();
    keep_side(held, others, LANE & stride, mirror);
}

/* The stages from work-items `stride` apart down. */
INLINE void merge_held(cell *held, local cell *tile, uint stride) {
    for (; stride > 0; stride /= 2)
        stage_across(held, tile, stride, false);
    fused_stages(held, HELD_BITS, false);
}

INLINE void merge_tile(local cell *tile, uint bits) {
    cell held[HELD];
    SYNC();
    take_cells(held, tile, LANE);
    merge_held(held, tile, (1U << bits) / (2 * HELD));
    put_cells(held, tile);
    SYNC();
}

INLINE void sort_tile(local cell *tile, uint bits) {
    cell held[HELD];
    SYNC();
    take_cells(held, tile, LANE);
    sort_held(held, bits);
    for (uint stride = 1; stride < (1U << bits) / HELD; stride *= 2) {
        stage_across(held, tile, stride, true);
        merge_held(held, tile, stride / 2);
    }
    put_cells(held, tile);
    SYNC();
}

#endif
