/* What both coders share. All shards lie in one buffer, `stride` lanes apart.
 *
 * The host defines:
 *   SOURCES, TARGETS   how many shards are read and written
 *   TRANSFORM          the sources' shard numbers, the targets', then the coefficients by rows
 *   ADDS               1 to add the products to what the targets hold
 *   BAKED              1 to unroll everything, which folds the coefficients into the code
 *   LANE_TYPE          the vector type that a work-item handles at a time
 *   ROWS               targets summed in registers at once
 *   STEPS_PER_ITEM     1 in the GPU shape, where neighbouring work-items take neighbouring lanes
 *   STREAMING          1 to write around a CPU's caches */

#if BAKED
#define UNROLL_BAKED UNROLL
#else
#define UNROLL_BAKED _Pragma("nounroll")
#endif

constant ushort transform[] = {TRANSFORM};

INLINE size_t source_shard(uint j) {
    return transform[j];
}

INLINE size_t target_shard(uint row) {
    return transform[SOURCES + row];
}

/* Zero outside the matrix, so that the last, partial block of rows or columns needs no care. */
INLINE uint coefficient(uint row, uint j) {
    return row < TARGETS && j < SOURCES ? transform[SOURCES + TARGETS + row * SOURCES + j] : 0;
}

INLINE LANE_TYPE first_sum(global const LANE_TYPE *lane, size_t stride, uint row) {
    return ADDS && row < TARGETS ? lane[target_shard(row) * stride] : (LANE_TYPE)0;
}

INLINE void store_lane(global LANE_TYPE *to, LANE_TYPE value) {
    if (STREAMING)
        STREAM(to, value);
    else
        *to = value;
}
