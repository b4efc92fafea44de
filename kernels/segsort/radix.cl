/* One work-group takes a segment through all its passes, a tile at a time. */

INLINE void counts_to_cursors(local digit_memory *memory, uint first) {
    local uint *own = memory->cursors + LANE * (256 / GROUP_SIZE);
    uint sum = 0;
    for (uint i = 0; i < 256 / GROUP_SIZE; i++)
        sum += own[i];
    uint total;
    first += group_scan(sum, memory->sums, &total);
    for (uint i = 0; i < 256 / GROUP_SIZE; i++) {
        const uint count = own[i];
        own[i] = first;
        first += count;
    }
}

KERNEL seg_radix(ITEMS(data), ITEMS(spare), global const ulong *offsets, uint segments) {
    local digit_memory memory;
    const uint begin = (uint)offsets[GROUP];
    const uint end = (uint)offsets[GROUP + 1];
    for (uint shift = 0; shift < (end - begin > 1 ? KEY_BITS : 0); shift += 8) {
        const bool back = shift % 16;
        count_digits(back ? spare_keys : data_keys, begin, end, shift, memory.cursors);
        counts_to_cursors(&memory, begin);
        for (uint first = begin; first < end; first += TILE)
            scatter_tile(back ? spare_keys : data_keys, back ? spare_values : data_values,
                         back ? data_keys : spare_keys, back ? data_values : spare_values, first,
                         min(TILE, end - first), shift, true, &memory);
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }
}
