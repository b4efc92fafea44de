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
 *   PREFETCH_STEPS     how many steps ahead a CPU prefetches
 *   STREAMING          1 to write around a CPU's caches */

/* Runs call(i) for every `step`th i below `count`. Baked code is repeated by the preprocessor,
 * because compilers ignore a request to unroll so much. */
/* clang-format off */
#if BAKED
#define TIMES_1(f, n, s, i) if ((i) * (s) < (n)) f((i) * (s));
#define TIMES_4(f, n, s, i) TIMES_1(f, n, s, i) TIMES_1(f, n, s, i + 1) TIMES_1(f, n, s, i + 2) TIMES_1(f, n, s, i + 3)
#define TIMES_16(f, n, s, i) TIMES_4(f, n, s, i) TIMES_4(f, n, s, i + 4) TIMES_4(f, n, s, i + 8) TIMES_4(f, n, s, i + 12)
#define TIMES_64(f, n, s, i) TIMES_16(f, n, s, i) TIMES_16(f, n, s, i + 16) TIMES_16(f, n, s, i + 32) TIMES_16(f, n, s, i + 48)
#define REPEAT(f, n, s) TIMES_64(f, n, s, 0) TIMES_64(f, n, s, 64) TIMES_64(f, n, s, 128) TIMES_64(f, n, s, 192)
#else
#define REPEAT(call, count, step) _Pragma("nounroll") for (uint i = 0; i < (count); i += (step)) call(i)
#endif
/* clang-format on */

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

/* A CPU prefetches even for a small job, whose data often lies in another core's cache. It does not
 * for lanes of less than half a line, which would ask for each line many times, or in an update,
 * which has too little arithmetic to hide the extra instructions. */
INLINE void prefetch_lane(global const LANE_TYPE *lane) {
#if CPU_SHAPE && !ADDS
    if (sizeof(LANE_TYPE) >= 32)
        PREFETCH(lane);
#endif
}

/* Unless it streams, it also prefetches the lane that is `ahead` lanes further on. */
INLINE void store_lane(global LANE_TYPE *to, LANE_TYPE value, size_t ahead) {
    if (STREAMING) {
        STREAM(to, value);
    } else {
        prefetch_lane(to + ahead);
        *to = value;
    }
}
