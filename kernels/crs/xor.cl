/* The packet coder. A step takes one lane from each of a block's 8 packets; the host defines
 * PACKET_LANES.
 *
 * Packet b holds bit b of the block's elements, so doubling them all moves each packet up by one
 * and folds the top one in where the polynomial has ones: three XORs. */

#define CODER crs_xor

INLINE size_t step_offset(size_t step) {
    return step / PACKET_LANES * 8 * PACKET_LANES + step % PACKET_LANES;
}

INLINE void double_block(LANE_TYPE x[8]) {
    const LANE_TYPE top = x[7];
    UNROLL
    for (uint b = 7; b > 0; b--)
        x[b] = 0x1D >> b & 1 ? x[b - 1] ^ top : x[b - 1];
    x[0] = top;
}

INLINE void add_source(LANE_TYPE sums[ROWS][8], global const LANE_TYPE *shard, size_t step,
                       uint first_row, uint j) {
    LANE_TYPE x[8];
    UNROLL
    for (uint b = 0; b < 8; b++) {
        if (first_row == 0)
            prefetch_lane(shard + step_offset(step + PREFETCH_STEPS) + b * PACKET_LANES);
        x[b] = shard[step_offset(step) + b * PACKET_LANES];
    }
    UNROLL
    for (uint bit = 0; bit < 8; bit++) {
        UNROLL
        for (uint r = 0; r < ROWS; r++) {
            const uint mask = -(coefficient(first_row + r, j) >> bit & 1);
            UNROLL
            for (uint b = 0; b < 8; b++)
                sums[r][b] ^= x[b] & mask;
        }
        double_block(x);
    }
#ifdef __AMDGCN__
    /* Left free, AMD's compiler puts off the sums, and spills the terms that wait for them. */
    UNROLL
    for (uint i = 0; i < ROWS * 8; i++)
        __asm__ volatile("" : "+v"(sums[i / 8][i % 8]));
#endif
}

INLINE void code_rows(global LANE_TYPE *shards, size_t stride, size_t step, uint first_row) {
    const size_t at = step_offset(step);
    LANE_TYPE sums[ROWS][8];
    UNROLL
    for (uint i = 0; i < ROWS * 8; i++)
        sums[i / 8][i % 8] =
            first_sum(shards + at + i % 8 * PACKET_LANES, stride, first_row + i / 8);
#define ADD_SOURCE(j) add_source(sums, shards + source_shard(j) * stride, step, first_row, j)
    REPEAT(ADD_SOURCE, SOURCES, 1);
    UNROLL
    for (uint i = 0; i < ROWS * 8; i++) {
        if (first_row + i / 8 < TARGETS)
            store_lane(shards + target_shard(first_row + i / 8) * stride + at +
                           i % 8 * PACKET_LANES,
                       sums[i / 8][i % 8], step_offset(step + PREFETCH_STEPS) - at);
    }
}
