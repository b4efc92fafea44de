/* radix.cl with one work-item to a tile, and for one range only. */

KERNEL radix_count(global const word *keys, RANGES, uint shift, global uint *counts) {
    uint own[DIGITS];
    const uint begin = first + GROUP * TILE;
    count_digits(keys, begin, min(begin + TILE, end), shift, own);
    for (uint digit = 0; digit < DIGITS; digit++)
        counts[digit * get_num_groups(0) + GROUP] = own[digit];
}

KERNEL radix_scatter(ITEMS(from), ITEMS(to), RANGES, uint shift, global const uint *starts) {
    uint cursors[DIGITS];
    for (uint digit = 0; digit < DIGITS; digit++)
        cursors[digit] = first + starts[digit * get_num_groups(0) + GROUP];
    const uint begin = first + GROUP * TILE;
    scatter_digits(PASS(from), PASS(to), begin, min(begin + TILE, end), shift, cursors);
}
