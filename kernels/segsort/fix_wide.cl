/* Fix sort for keys that leave no room for a segment's number. A radix sort takes the
 * digits from the lowest up, so the number can be a second key that is sorted after the first.
 * Only positions travel through both sorts, and the items are gathered at the end. */

KERNEL fix_number(ITEMS(data), ITEMS(saved), global uint *positions, uint count) {
    FOR_EACH_IN_TILE (i, TILE, count) {
        store_item(PASS(saved), i, load_item(PASS(data), i));
        positions[i] = i;
    }
}

KERNEL fix_find_segments(global const uint *positions, global uint *numbers,
                         global const ulong *offsets, uint segments, uint count) {
    FOR_EACH_IN_TILE (i, TILE, count)
        numbers[i] = range_holding(offsets, 0, segments - 1, positions[i]);
}

KERNEL fix_gather(ITEMS(saved), ITEMS(data), global const uint *positions, uint count) {
    FOR_EACH_IN_TILE (i, TILE, count)
        store_item(PASS(data), i, load_item(PASS(saved), positions[i]));
}
