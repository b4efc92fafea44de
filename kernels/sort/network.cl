/* The ascending bitonic network, three stages at a time on eight cells in registers.
 *
 * A merge of 2^bits cells starts by comparing mirror images, and goes on at strides that halve.
 * Cells are items, or numbers twice as wide as a key if the host defines WIDE_CELLS. */

#if defined(WIDE_CELLS) && KEY_BITS == 64
typedef ulong2 cell;
#define cell_before(a, b) (((a).y < (b).y) | (((a).y == (b).y) & ((a).x < (b).x)))
#elif defined(WIDE_CELLS)
typedef ulong cell;
#define cell_before(a, b) ((a) < (b))
#else
typedef item cell;
#define cell_before item_before
#endif

/* A CPU takes eight cells to a vector, in network_cpu.cl, if they are plain integers. */
#if CPU_SHAPE && (KEY_BITS == 32 || (!PAIRS && !defined(WIDE_CELLS)))
#define CPU_VECTORS 1
#else
#define CPU_VECTORS 0
#endif

/* Spreads strided access over the banks. */
#define CELL(index) ((index) + (CPU_SHAPE ? 0 : (index) / 32))
#define FOR_EACH_OF_EIGHT(i)                                                                       \
    UNROLL                                                                                         \
    for (uint i = 0; i < 8; i++)

/* Compares each cell with the one whose number differs in the bits of `partner`. */
INLINE void stage(cell *held, uint partner) {
    FOR_EACH_OF_EIGHT (i) {
        if (i < (i ^ partner)) {
            const cell a = held[i];
            const cell b = held[i ^ partner];
            const bool swap = cell_before(b, a);
            held[i] = swap ? b : a;
            held[i ^ partner] = swap ? a : b;
        }
    }
}

/* The last `stages` of three. */
INLINE void fused_stages(cell *held, uint stages, bool mirror) {
    if (mirror)
        stage(held, 7);
    else if (stages > 2)
        stage(held, 4);
    if (stages > 1)
        stage(held, 2);
    stage(held, 1);
}

/* Where cell `i` of eight number `eight` lies, when the cells are 2^low apart. */
INLINE uint fused_index(uint eight, uint i, uint low, bool mirror) {
    const uint below = (1U << low) - 1;
    return (eight & ~below) << 3 | i << low | ((mirror && i >= 4 ? ~eight : eight) & below);
}

#if !CPU_VECTORS

/* The stages of a merge that remain once runs of 2^bits cells are independent. */
INLINE void merge_tile(local cell *tile, uint bits, bool mirror) {
    for (; bits > 0; bits -= min(bits, 3U), mirror = false) {
        const uint low = max(bits, 3U) - 3;
        for (uint eight = LANE; eight < TILE / 8; eight += GROUP_SIZE) {
            cell held[8];
            FOR_EACH_OF_EIGHT (i)
                held[i] = tile[CELL(fused_index(eight, i, low, mirror))];
            fused_stages(held, bits, mirror);
            FOR_EACH_OF_EIGHT (i)
                tile[CELL(fused_index(eight, i, low, mirror))] = held[i];
        }
        SYNC();
    }
}

/* Sorts each run of 2^bits cells, between barriers of its own. */
INLINE void sort_tile(local cell *tile, uint bits) {
    SYNC();
    for (uint eight = LANE; eight < TILE / 8; eight += GROUP_SIZE) {
        cell held[8];
        FOR_EACH_OF_EIGHT (i)
            held[i] = tile[CELL(8 * eight + i)];
        stage(held, 1);
        if (bits > 1) {
            stage(held, 3);
            stage(held, 1);
        }
        if (bits > 2)
            fused_stages(held, 3, true);
        FOR_EACH_OF_EIGHT (i)
            tile[CELL(8 * eight + i)] = held[i];
    }
    SYNC();
    for (uint merged = 4; merged <= bits; merged++)
        merge_tile(tile, merged, true);
}

#endif
