/* The ascending bitonic network, several stages at a time on cells in registers.
 *
 * A merge of 2^bits cells starts by comparing mirror images, and goes on at strides that halve.
 * Cells are items, or numbers twice as wide as a key if the host defines WIDE_CELLS.
 *
 * Each shape's own file has two functions on a tile in local memory, with barriers of their own:
 *     sort_tile(tile, bits)    sorts each run of 2^bits cells
 *     merge_tile(tile, bits)   ends a merge once such runs are independent */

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

#if PAIRS || defined(WIDE_CELLS)
#define CELL_BITS (2 * KEY_BITS)
#else
#define CELL_BITS KEY_BITS
#endif

/* A CPU takes eight cells to a vector, in network_cpu.cl, if they are plain integers. */
#if CPU_SHAPE && (KEY_BITS == 32 || (!PAIRS && !defined(WIDE_CELLS)))
#define CPU_VECTORS 1
#else
#define CPU_VECTORS 0
#endif

/* The cells that a work-item holds at once: a power of two, from 2 to 32. */
#define HELD (CPU_SHAPE ? 8 : TILE / GROUP_SIZE)
#define HELD_BITS (1U + (HELD > 2) + (HELD > 4) + (HELD > 8) + (HELD > 16))
#define FOR_EACH_HELD(i)                                                                           \
    UNROLL                                                                                         \
    for (uint i = 0; i < HELD; i++)

/* A spare cell after every 128 bytes spreads strided access over the banks. */
#define CELL(index) ((index) + (CPU_SHAPE ? 0 : (index) / (128 / (uint)sizeof(cell))))

/* The cells `i` that this work-item moves to and from global memory, each at OWN_CELL of the tile.
 * FILL_TILE() sets them to `cell_at(i)`: on a GPU, with all the loads in flight at once. */
#if CPU_SHAPE
#define FOR_EACH_CELL(i) for (uint i = 0; i < TILE; i++)
#define OWN_CELL i
#define FILL_TILE(tile, cell_at)                                                                   \
    FOR_EACH_CELL (i)                                                                              \
    tile[i] = cell_at(i)
#else
#define FOR_EACH_CELL(i)                                                                           \
    UNROLL                                                                                         \
    for (uint row = 0, i = LANE % GROUP_SIZE; row < HELD; row++, i += GROUP_SIZE)
#define OWN_CELL (GROUP_SIZE < 32 ? CELL(i) : CELL(LANE % GROUP_SIZE) + CELL(row * GROUP_SIZE))
#define FILL_TILE(tile, cell_at)                                                                   \
    cell loaded[HELD];                                                                             \
    FOR_EACH_CELL (i)                                                                              \
        loaded[row] = cell_at(i);                                                                  \
    FOR_EACH_CELL (i)                                                                              \
    tile[OWN_CELL] = loaded[row]
#endif

/* Compares each cell with the one whose number differs in the bits of `partner`. */
INLINE void stage(cell *held, uint partner) {
    FOR_EACH_HELD (i) {
        if (i < (i ^ partner)) {
            const cell a = held[i];
            const cell b = held[i ^ partner];
            const bool swap = cell_before(b, a);
            held[i] = swap ? b : a;
            held[i ^ partner] = swap ? a : b;
        }
    }
}

/* The last `stages` of a merge of the held cells. With `mirror`, that is all of them. */
INLINE void fused_stages(cell *held, uint stages, bool mirror) {
    if (mirror)
        stage(held, HELD - 1);
    else if (stages >= HELD_BITS)
        stage(held, HELD / 2);
    UNROLL
    for (uint bit = HELD_BITS - 1; bit > 0; bit--) {
        if (bit == 1 || bit <= stages)
            stage(held, 1U << (bit - 1));
    }
}

/* Sorts each run of 2^bits of the held cells, or all of them. */
INLINE void sort_held(cell *held, uint bits) {
    UNROLL
    for (uint merged = 1; merged <= HELD_BITS; merged++) {
        if (merged == 1 || merged <= bits) {
            stage(held, (1U << merged) - 1);
            if (merged > 1)
                fused_stages(held, merged - 1, false);
        }
    }
}

/* A butterfly is HELD cells, 2^low apart, that the fused stages compare only with each other. This
 * is where its cell `i` lies. */
INLINE uint fused_index(uint butterfly, uint i, uint low, bool mirror) {
    const uint below = (1U << low) - 1;
    return (butterfly & ~below) << HELD_BITS | i << low |
           ((mirror && i >= HELD / 2 ? ~butterfly : butterfly) & below);
}
