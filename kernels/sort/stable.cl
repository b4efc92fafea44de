/* Makes a sort stable, if it orders equal keys by their values or keeps their order. It is given
 * positions as values and one key for all NaNs, and the items are gathered afterwards. */

KERNEL stable_number(ITEMS(data), ITEMS(saved), global uint *positions, uint count) {
    FOR_EACH_INDEX (i, count) {
        const item own = load_item(PASS(data), i);
        store_item(PASS(saved), i, own);
        if (item_key(own) > (word)KEY_LARGEST)
            data_keys[i] = decode(WORD_MAX);
        positions[i] = i;
    }
}

KERNEL stable_gather(ITEMS(saved), ITEMS(data), global const uint *positions, uint count) {
    FOR_EACH_INDEX (i, count)
        store_item(PASS(data), i, load_item(PASS(saved), positions[i]));
}
