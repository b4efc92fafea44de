/* A pass of the LSD radix sort over [first, end): count each tile's digits, scan the counts in
 * digit-major order, and scatter. */

KERNEL radix_count(global const word *keys, uint first, uint end, uint shift, global uint *counts) {
    local uint own[256];
    const uint begin = first + GROUP * TILE;
    count_digits(keys, begin, min(begin + TILE, end), shift, own);
    for (uint digit = LANE; digit < 256; digit += GROUP_SIZE)
        counts[digit * get_num_groups(0) + GROUP] = own[digit];
}

KERNEL radix_scatter(ITEMS(from), ITEMS(to), uint first, uint end, uint shift,
                     global const uint *starts) {
    local digit_memory memory;
    for (uint digit = LANE; digit < 256; digit += GROUP_SIZE)
        memory.cursors[digit] = first + starts[digit * get_num_groups(0) + GROUP];
    const uint begin = first + GROUP * TILE;
    scatter_tile(PASS(from), PASS(to), begin, min((uint)TILE, end - begin), shift, false, &memory);
}
