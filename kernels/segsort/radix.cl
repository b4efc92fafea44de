/* One work-group takes a segment through all its passes. */

/* A segment that fits a tile is read and written once. */
INLINE void sort_locally(ITEMS(data), uint count, local digit_memory *memory) {
    word keys[RUN];
    uint values[RUN];
    LOAD_ROWS(keys, data_keys, count, decode(WORD_MAX));
    if (PAIRS)
        LOAD_ROWS(values, data_values, count, 0);
    for (uint shift = 0; shift < KEY_BITS; shift += DIGIT_BITS) {
        uint ranks[RUN], totals[OWN_DIGITS], starts[OWN_DIGITS];
        rank_keys(keys, count, shift, ranks, totals, memory);
        place_keys(keys, count, shift, ranks, totals, starts, memory);
        SYNC();
        FOR_EACH_ROW (row, count)
            keys[row] = memory->keys[first_held(count) + row * WARP_SIZE];
#if PAIRS
        place_values(values, count, ranks, memory);
        FOR_EACH_ROW (row, count)
            values[row] = memory->values[first_held(count) + row * WARP_SIZE];
#endif
    }
    FOR_EACH_ROW (row, count) {
        const uint at = first_held(count) + row * WARP_SIZE;
        if (at < count)
            store_item(PASS(data), at, item_make(encode(keys[row]), values[row]));
    }
#if defined(__x86_64__) || defined(__aarch64__)
    /* PoCL can merge the last test with the caller's, and then answer it once for the whole group.
     */
    SYNC();
#endif
}

INLINE void pass_by_tiles(ITEMS(from), ITEMS(to), uint begin, uint end, uint shift,
                          local digit_memory *memory) {
    uint totals[OWN_DIGITS], targets[OWN_DIGITS];
    count_digits(from_keys, begin, end, shift, memory->cursors);
    FOR_EACH_OWN_DIGIT (i)
        totals[i] = memory->cursors[OWN_DIGIT(i)];
    scan_digits(totals, begin, targets, memory);
    for (uint first = begin; first < end; first += TILE)
        scatter_tile(PASS(from), PASS(to), first, min(TILE, end - first), shift, targets, memory);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

KERNEL seg_radix(ITEMS(data), ITEMS(spare), global const ulong *offsets, uint first) {
    local digit_memory memory;
    const uint begin = (uint)offsets[first + GROUP];
    const uint end = (uint)offsets[first + GROUP + 1];
    if (end - begin > 1 && end - begin <= TILE)
        sort_locally(data_keys + begin, data_values + begin, end - begin, &memory);
    for (uint pass = 0; pass < (end - begin > TILE ? PASSES : 0); pass++) {
        const bool back = pass % 2;
        pass_by_tiles(back ? spare_keys : data_keys, back ? spare_values : data_values,
                      back ? data_keys : spare_keys, back ? data_values : spare_values, begin, end,
                      DIGIT_BITS * pass, &memory);
    }
    if (PASSES % 2 && end - begin > TILE)
        copy_items(PASS(spare), PASS(data), begin, end);
}

/* For the binned sort's segments, from `first` in its list, of which none is longer than a tile. */
KERNEL seg_radix_listed(ITEMS(data), global const ulong *offsets, global const uint *members,
                        ulong first) {
    local digit_memory memory;
    const uint2 ends = convert_uint2(vload2(0, offsets + members[first + GROUP]));
    sort_locally(data_keys + ends.x, data_values + ends.x, ends.y - ends.x, &memory);
}
