/* Copies `count` lanes. The host defines LANE_TYPE, its type; LANES_PER_ITEM; and STREAMING. */

#if CPU_SHAPE

KERNEL copy(global const LANE_TYPE *restrict from, global LANE_TYPE *restrict to, ulong count) {
    const size_t begin = get_global_id(0) * LANES_PER_ITEM;
    const size_t end = min((ulong)begin + LANES_PER_ITEM, count);
    for (size_t i = begin; i < end; i++) {
        if (STREAMING)
            STREAM(to + i, from[i]);
        else
            to[i] = from[i];
    }
    STREAM_END();
}

#else

/* All of a work-item's loads start before its first store, to keep many in flight. */
KERNEL copy(global const LANE_TYPE *restrict from, global LANE_TYPE *restrict to, ulong count) {
    const size_t first = get_group_id(0) * GROUP_SIZE * LANES_PER_ITEM + get_local_id(0);
    LANE_TYPE lanes[LANES_PER_ITEM];
    UNROLL
    for (uint i = 0; i < LANES_PER_ITEM; i++)
        lanes[i] = first + i * GROUP_SIZE < count ? from[first + i * GROUP_SIZE] : (LANE_TYPE)0;
    UNROLL
    for (uint i = 0; i < LANES_PER_ITEM; i++) {
        if (first + i * GROUP_SIZE < count)
            to[first + i * GROUP_SIZE] = lanes[i];
    }
}

#endif
