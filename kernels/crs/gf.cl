/* The byte-wise coder, on four bytes per 32-bit word and with no tables.
 *
 * A target is sum_j c_j * x_j, which is sum_b 2^b * (XOR of the x_j whose c_j has bit b). Horner's
 * rule over b shares seven doublings among COLUMNS sources, which the host defines. */

#define CODER crs_gf

INLINE LANE_TYPE twice(LANE_TYPE bytes) {
#if CPU_SHAPE && defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
    /* CPUs have byte arithmetic, but OpenCL's own byte vectors end at 16. */
    typedef char lane_bytes __attribute__((ext_vector_type(sizeof(LANE_TYPE))));
    const lane_bytes x = __builtin_astype(bytes, lane_bytes);
    return __builtin_astype((x + x) ^ ((x < (char)0) & (char)0x1D), LANE_TYPE);
#else
    /* mul_hi() turns each byte's top bit into 0x1D. A GPU multiplies on other units than it does
     * logic on, so this is cheaper than shifts. */
    return (bytes + bytes & 0xFEFEFEFEU) ^ mul_hi(bytes & 0x80808080U, (LANE_TYPE)(0x1DU << 25));
#endif
}

INLINE LANE_TYPE dot_product(const LANE_TYPE x[COLUMNS], uint row, uint first_column) {
    LANE_TYPE sum = 0;
    UNROLL
    for (int bit = 7; bit >= 0; bit--) {
        sum = twice(sum);
        UNROLL
        for (uint j = 0; j < COLUMNS; j++)
            sum ^= x[j] & -(coefficient(row, first_column + j) >> bit & 1);
    }
    return sum;
}

INLINE void add_columns(LANE_TYPE sums[ROWS], global const LANE_TYPE *lane, size_t stride,
                        uint first_row, uint first) {
    LANE_TYPE x[COLUMNS];
    UNROLL
    for (uint j = 0; j < COLUMNS; j++) {
        x[j] = 0;
        if (first + j < SOURCES) {
            global const LANE_TYPE *from = lane + source_shard(first + j) * stride;
            prefetch_lane(from + PREFETCH_STEPS);
            x[j] = *from;
        }
    }
    UNROLL
    for (uint r = 0; r < ROWS; r++)
        sums[r] ^= dot_product(x, first_row + r, first);
}

INLINE void code_rows(global LANE_TYPE *shards, size_t stride, size_t step, uint first_row) {
    global LANE_TYPE *lane = shards + step;
    LANE_TYPE sums[ROWS];
    UNROLL
    for (uint r = 0; r < ROWS; r++)
        sums[r] = first_sum(lane, stride, first_row + r);
#define ADD_COLUMNS(first) add_columns(sums, lane, stride, first_row, first)
    REPEAT(ADD_COLUMNS, SOURCES, COLUMNS);
    UNROLL
    for (uint r = 0; r < ROWS; r++) {
        if (first_row + r < TARGETS)
            store_lane(lane + target_shard(first_row + r) * stride, sums[r], PREFETCH_STEPS);
    }
}
