/* network.cl's tiles for a CPU: eight neighbouring cells to a vector, if they are integers. */

#if CPU_VECTORS

#if defined(WIDE_CELLS) || KEY_BITS == 64 || PAIRS
typedef ulong8 cells;
#else
typedef uint8 cells;
#endif

#define REVERSED(vector) (vector).s76543210

/* `partners` is `own` shuffled, and the list marks the lanes that take the larger cell. */
#define LANE_STAGE(own, partners, ...)                                                             \
    select(min(own, partners), max(own, partners), -(cells)(__VA_ARGS__))

INLINE cells lane_stages(cells own, uint stages, bool mirror) {
    if (stages > 2)
        own = LANE_STAGE(own, mirror ? REVERSED(own) : own.s45670123, 0, 0, 0, 0, 1, 1, 1, 1);
    if (stages > 1)
        own = LANE_STAGE(own, mirror && stages == 2 ? own.s32107654 : own.s23016745, 0, 0, 1, 1, 0,
                         0, 1, 1);
    return LANE_STAGE(own, own.s10325476, 0, 1, 0, 1, 0, 1, 0, 1);
}

INLINE void vector_stage(local cell *tile, size_t stride, bool mirror) {
    for (size_t pair = 0; pair < TILE / 16; pair++) {
        const size_t lower = pair + (pair & -stride);
        const size_t upper = lower ^ (mirror ? 2 * stride - 1 : stride);
        const cells a = vload8(lower, tile);
        const cells b = mirror ? REVERSED(vload8(upper, tile)) : vload8(upper, tile);
        vstore8(min(a, b), lower, tile);
        vstore8(mirror ? REVERSED(max(a, b)) : max(a, b), upper, tile);
    }
}

/* `bits` is at least 3, and more with `mirror`. */
INLINE void merge_stages(local cell *tile, uint bits, bool mirror) {
    if (mirror)
        vector_stage(tile, 1 << (bits-- - 4), true);
    for (; bits > 3; bits--)
        vector_stage(tile, 1 << (bits - 4), false);
    for (size_t i = 0; i < TILE / 8; i++)
        vstore8(lane_stages(vload8(i, tile), 3, false), i, tile);
}

INLINE void sort_tile(local cell *tile, uint bits) {
    for (size_t i = 0; i < TILE / 8; i++) {
        cells own = lane_stages(vload8(i, tile), 1, true);
        own = bits > 1 ? lane_stages(own, 2, true) : own;
        vstore8(bits > 2 ? lane_stages(own, 3, true) : own, i, tile);
    }
    for (uint merged = 4; merged <= bits; merged++)
        merge_stages(tile, merged, true);
}

#ifndef WIDE_CELLS

INLINE cells load_cells(ITEMS(from), size_t at) {
#if PAIRS
    return upsample(ENCODE(vload8(0, from_keys + at)), vload8(0, from_values + at));
#else
    return ENCODE(vload8(0, from_keys + at));
#endif
}

INLINE void store_cells(ITEMS(to), size_t at, cells own) {
#if PAIRS
    vstore8(DECODE(convert_uint8(own >> 32)), 0, to_keys + at);
    vstore8(convert_uint8(own), 0, to_values + at);
#else
    vstore8(DECODE(own), 0, to_keys + at);
#endif
}

INLINE void stage_on_vectors(cells *held, uint partner) {
    FOR_EACH_HELD (i) {
        if (i < (i ^ partner)) {
            const cells lower = min(held[i], held[i ^ partner]);
            held[i ^ partner] = max(held[i], held[i ^ partner]);
            held[i] = lower;
        }
    }
}

/* fused_stages() for eight neighbouring butterflies at once. */
INLINE void stages_on_vectors(ITEMS(data), uint butterfly, uint low, bool mirror) {
    cells held[8];
    FOR_EACH_HELD (i) {
        held[i] = load_cells(PASS(data), fused_index(butterfly, i, low, mirror) & ~7U);
        held[i] = mirror && i >= 4 ? REVERSED(held[i]) : held[i];
    }
    if (mirror)
        stage_on_vectors(held, 7);
    else
        stage_on_vectors(held, 4);
    stage_on_vectors(held, 2);
    stage_on_vectors(held, 1);
    FOR_EACH_HELD (i)
        store_cells(PASS(data), fused_index(butterfly, i, low, mirror) & ~7U,
                    mirror && i >= 4 ? REVERSED(held[i]) : held[i]);
}

#endif

#elif CPU_SHAPE

INLINE void merge_stages(local cell *tile, uint bits, bool mirror) {
    for (; bits > 0; bits -= min(bits, HELD_BITS), mirror = false) {
        const uint low = max(bits, HELD_BITS) - HELD_BITS;
        for (uint butterfly = 0; butterfly < TILE / HELD; butterfly++) {
            cell held[HELD];
            FOR_EACH_HELD (i)
                held[i] = tile[fused_index(butterfly, i, low, mirror)];
            fused_stages(held, bits, mirror);
            FOR_EACH_HELD (i)
                tile[fused_index(butterfly, i, low, mirror)] = held[i];
        }
    }
}

INLINE void sort_tile(local cell *tile, uint bits) {
    for (uint first = 0; first < TILE; first += HELD) {
        cell held[HELD];
        FOR_EACH_HELD (i)
            held[i] = tile[first + i];
        sort_held(held, bits);
        FOR_EACH_HELD (i)
            tile[first + i] = held[i];
    }
    for (uint merged = HELD_BITS + 1; merged <= bits; merged++)
        merge_stages(tile, merged, true);
}

#endif

#if CPU_SHAPE
INLINE void merge_tile(local cell *tile, uint bits) {
    merge_stages(tile, bits, false);
}
#endif
