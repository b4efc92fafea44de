/* The parallel forms of bubble, insertion, selection and shell sort. */

/* One phase of odd-even transposition. */
KERNEL bubble_phase(ITEMS(data), uint pairs, uint phase, global uint *last_swap) {
    bool swapped = false;
    FOR_EACH_INDEX (pair, pairs) {
        const uint at = 2 * pair + phase % 2;
        const item a = load_item(PASS(data), at);
        const item b = load_item(PASS(data), at + 1);
        const bool swap = compared(item_key(b)) < compared(item_key(a));
        store_item(PASS(data), at, swap ? b : a);
        store_item(PASS(data), at + 1, swap ? a : b);
        swapped |= swap;
    }
    if (swapped)
        *last_swap = phase + 1;
}

#if CPU_SHAPE

KERNEL insertion_tiles(ITEMS(from), ITEMS(to), uint count) {
    FOR_EACH_IN_TILE (i, TILE, count) {
        store_item(PASS(to), i, load_item(PASS(from), i));
        insert(PASS(to), i, i / INSERTION_RUN * INSERTION_RUN, 1);
    }
}

#else

/* Each work-item sorts a short run by insertion, and the group merges those. */
KERNEL insertion_tiles(ITEMS(from), ITEMS(to), uint count) {
    local item tile[CELL(TILE)];
    const uint length = min((uint)TILE, count - GROUP * TILE);
    for (uint i = LANE; i < length; i += GROUP_SIZE)
        tile[CELL(i)] = load_item(PASS(from), GROUP * TILE + i);
    SYNC();
    const uint first = LANE * MERGE_RUN;
    for (uint i = first + 1; i < min(first + MERGE_RUN, length); i++) {
        const item next = tile[CELL(i)];
        uint at = i;
        for (; at > first && compared(item_key(next)) < LOCAL_KEY(at - 1); at--)
            tile[CELL(at)] = tile[CELL(at - 1)];
        tile[CELL(at)] = next;
    }
    SYNC();
    for (uint width = MERGE_RUN; width < TILE; width *= 2) {
        run_pair runs;
        find_runs(&runs, min(first, length), 0, width, 0, length);
        merge_in_tile(tile, runs);
    }
    for (uint i = LANE; i < length; i += GROUP_SIZE)
        store_item(PASS(to), GROUP * TILE + i, tile[CELL(i)]);
}

#endif

KERNEL insertion_merge(ITEMS(from), ITEMS(to), uint count, uint width) {
    MERGE_MEMORY(memory);
    const uint last = min((GROUP + 1) * TILE, count);
    for (uint first = GROUP * TILE; first < last;) {
        run_pair runs;
        find_runs(&runs, first, 0, width, 0, count);
        merge_range(PASS(from), PASS(to), runs, first, min(last, runs.end), memory);
        first = runs.end;
    }
}

/* Rank sort: each item from `first` counts those before it, with ties going by position. */
KERNEL selection_rank(ITEMS(from), ITEMS(to), uint count, uint first) {
    const uint own = first + get_global_id(0);
    const word key = own < count ? GLOBAL_KEY(own) : 0;
    uint rank = 0;
#if CPU_SHAPE
    for (size_t i = 0; i < own; i++)
        rank += GLOBAL_KEY(i) <= key;
    for (size_t i = own; i < count; i++)
        rank += GLOBAL_KEY(i) < key;
#else
    local word others[GROUP_SIZE];
    for (uint begin = 0; begin < count; begin += GROUP_SIZE) {
        others[LANE] = begin + LANE < count ? GLOBAL_KEY(begin + LANE) : WORD_MAX;
        SYNC();
        for (uint i = 0; i < GROUP_SIZE; i++)
            rank += others[i] < key || (others[i] == key && begin + i < own);
        SYNC();
    }
#endif
    if (own < count)
        store_item(PASS(to), rank, load_item(PASS(from), own));
}

KERNEL selection_copy(ITEMS(from), ITEMS(to), uint count) {
    FOR_EACH_INDEX (i, count)
        store_item(PASS(to), i, load_item(PASS(from), i));
}

/* Inserts the items in [first, end) into their chains: one chain to a work-item, or a band of
 * neighbouring chains on a CPU. `first` is a multiple of the gap. */
KERNEL shell_chains(ITEMS(data), uint gap, uint first, uint end) {
    for (ulong row = first; row < end; row += gap) {
        FOR_EACH_INDEX (chain, (uint)min((ulong)gap, end - row))
            insert(PASS(data), (uint)row + chain, 0, gap);
    }
}
