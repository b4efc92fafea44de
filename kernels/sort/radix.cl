/* A pass of the LSD radix sort in which no group waits for another: count each tile's digits, scan
 * the counts, and scatter. Each range's counts lie together, in digit-major order. */

INLINE uint counter_of(const radix_tile *tile, uint digit) {
    return (GROUP - tile->index) * DIGITS + digit * tile->siblings + tile->index;
}

KERNEL radix_count(global const word *keys, RANGES, uint shift, global uint *counts) {
    local uint own[DIGITS];
    radix_tile tile;
    find_tile(&tile, listed, first, end, GROUP);
    count_digits(keys, tile.begin, tile.begin + tile.count, shift, own);
    FOR_EACH_OWN_DIGIT (i)
        counts[counter_of(&tile, OWN_DIGIT(i))] = own[OWN_DIGIT(i)];
}

KERNEL radix_scatter(ITEMS(from), ITEMS(to), RANGES, uint shift, global const uint *starts) {
    local digit_memory memory;
    radix_tile tile;
    find_tile(&tile, listed, first, end, GROUP);
    const uint origin = tile.range_begin - starts[(GROUP - tile.index) * DIGITS];
    uint targets[OWN_DIGITS];
    FOR_EACH_OWN_DIGIT (i)
        targets[i] = origin + starts[counter_of(&tile, OWN_DIGIT(i))];
    scatter_tile(PASS(from), PASS(to), tile.begin, tile.count, shift, targets, &memory);
}
