/* For each set of eight lanes, the permutation that moves them to the top and keeps both parts in
 * order. Nibble i of an entry is the lane that lands in place i. */
#ifndef ALGOS_SORT_LANES_SPLIT_ORDER_H
#define ALGOS_SORT_LANES_SPLIT_ORDER_H

#include <stdint.h>

#define SPLIT_PLACE(set, lane)                                                                     \
    ((set) >> (lane)&1 ? 8 - __builtin_popcount((set) >> (lane))                                   \
                       : (lane)-__builtin_popcount((set) & ((1U << (lane)) - 1)))
#define SPLIT_LANE(set, lane) ((uint32_t)(lane) << 4 * SPLIT_PLACE(set, lane))
#define SPLIT_1(set)                                                                               \
    (SPLIT_LANE(set, 1) | SPLIT_LANE(set, 2) | SPLIT_LANE(set, 3) | SPLIT_LANE(set, 4) |           \
     SPLIT_LANE(set, 5) | SPLIT_LANE(set, 6) | SPLIT_LANE(set, 7))
#define SPLIT_4(set) SPLIT_1(set), SPLIT_1((set) + 1), SPLIT_1((set) + 2), SPLIT_1((set) + 3)
#define SPLIT_16(set) SPLIT_4(set), SPLIT_4((set) + 4), SPLIT_4((set) + 8), SPLIT_4((set) + 12)
#define SPLIT_64(set)                                                                              \
    SPLIT_16(set), SPLIT_16((set) + 16), SPLIT_16((set) + 32), SPLIT_16((set) + 48)

static const uint32_t split_order[256] = {SPLIT_64(0U), SPLIT_64(64U), SPLIT_64(128U),
                                          SPLIT_64(192U)};

/* The same for four lanes that each take two places. */
#define SPLIT_DOUBLED(set)                                                                         \
    SPLIT_1(set), SPLIT_1((set) + 3), SPLIT_1((set) + 12), SPLIT_1((set) + 15)
static const uint32_t split_order_doubled[16] = {SPLIT_DOUBLED(0U), SPLIT_DOUBLED(0x30U),
                                                 SPLIT_DOUBLED(0xC0U), SPLIT_DOUBLED(0xF0U)};

#endif
