/* radix.cl with one work-item to an even share of the segments. Those shorter than
 * INSERTION_BELOW, which the host defines, are sorted by insertion. */

INLINE void radix_pass(ITEMS(from), ITEMS(to), uint begin, uint end, uint shift) {
    uint cursors[DIGITS];
    count_digits(from_keys, begin, end, shift, cursors);
    for (uint digit = 0, next = begin; digit < DIGITS; digit++) {
        const uint count = cursors[digit];
        cursors[digit] = next;
        next += count;
    }
    scatter_digits(PASS(from), PASS(to), begin, end, shift, cursors);
}

KERNEL seg_radix(ITEMS(data), ITEMS(spare), global const ulong *offsets, uint segments) {
    FOR_EACH_IN_TILE (segment, (segments - 1) / (uint)get_num_groups(0) + 1, segments) {
        const uint begin = (uint)offsets[segment];
        const uint end = (uint)offsets[segment + 1];
        const bool is_short = end - begin < INSERTION_BELOW;
        for (uint at = begin + 1; is_short && at < end; at++)
            insert(PASS(data), at, begin, 1);
        for (uint pass = 0; !is_short && pass < PASSES; pass += 2) {
            radix_pass(PASS(data), PASS(spare), begin, end, DIGIT_BITS * pass);
            if (PASSES % 2 && pass + 1 == PASSES)
                copy_items(PASS(spare), PASS(data), begin, end);
            else
                radix_pass(PASS(spare), PASS(data), begin, end, DIGIT_BITS * (pass + 1));
        }
    }
}
