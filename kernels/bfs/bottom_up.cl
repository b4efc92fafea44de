/* Bottom-up, as in algos/bfs/bottom_up.c: an unvisited vertex tries its hub, and then scans its
 * in-neighbours until one is visited. `wider` becomes `visited` with the next frontier. */

#define ONLY_NEIGHBOUR 0x80000000U

/* The first visited in-neighbour, or NO_PARENT. */
INLINE uint scan_list(LISTS, global const uint *visited, uint v, uint *examined) {
    const uint end = offsets[v + 1];
    uint arc = offsets[v];
    while (arc != end && !IS_SET(visited, ends[arc]))
        arc++;
    *examined += arc - offsets[v] + (arc != end);
    return arc != end ? ends[arc] : NO_PARENT;
}

#if CPU_SHAPE

#define BLOCK_WORDS 32
#define LOOK_AHEAD 16

KERNEL bfs_bottom_up(LISTS, uint words, global const uint *hubs, global const uint *reachable,
                     global const uint *visited, global uint *wider, global uint *parents,
                     global uint *totals) {
    uint misses[32 * BLOCK_WORDS];
    uint found = 0;
    uint examined = 0;
    const uint last = min((GROUP + 1) * WORD_TILE, words);
    for (uint block = GROUP * WORD_TILE; block < last; block += BLOCK_WORDS) {
        uint missed = 0;
        for (uint word = block; word < min(block + BLOCK_WORDS, last); word++) {
            uint bits = visited[word];
            examined += popcount(reachable[word] & ~bits);
            for (uint open = reachable[word] & ~bits; open; open &= open - 1) {
                const uint v = 32 * word + popcount(~open & (open - 1));
                const uint hub = hubs[v];
                const uint hit = IS_SET(visited, hub & ~ONLY_NEIGHBOUR);
                bits |= open & -open & -hit;
                parents[v] = (hub & ~ONLY_NEIGHBOUR) | (hit - 1);
                misses[missed] = v;
                missed += (hit | hub >> 31) ^ 1;
            }
            found += popcount(bits ^ visited[word]);
            wider[word] = bits;
        }
        for (uint i = 0; i < missed; i++) {
            PREFETCH(&ends[offsets[misses[min(i + LOOK_AHEAD, missed - 1)]]]);
            const uint v = misses[i];
            const uint parent = scan_list(offsets, ends, visited, v, &examined);
            if (parent != NO_PARENT) {
                parents[v] = parent;
                wider[v / 32] |= 1U << v % 32;
                found++;
            }
        }
    }
    atomic_add(&totals[FOUND], found);
    atomic_add(&totals[EXAMINED], examined);
}

#else

KERNEL bfs_bottom_up(LISTS, uint words, global const uint *hubs, global const uint *reachable,
                     global const uint *visited, global uint *wider, global uint *parents,
                     global uint *totals) {
    local uint bits[WORD_TILE];
    local uint sums[GROUP_SUMS];
    FOR_EACH_IN_TILE (word, WORD_TILE, words)
        bits[word % WORD_TILE] = visited[word];
    SYNC();
    uint found = 0;
    uint examined = 0;
    FOR_EACH_IN_TILE (v, 32 * WORD_TILE, 32 * words) {
        if (IS_SET(visited, v) || !IS_SET(reachable, v))
            continue;
        uint parent = hubs[v] & ~ONLY_NEIGHBOUR;
        examined++;
        if (!IS_SET(visited, parent))
            parent = hubs[v] & ONLY_NEIGHBOUR ? NO_PARENT
                                              : scan_list(offsets, ends, visited, v, &examined);
        if (parent != NO_PARENT) {
            parents[v] = parent;
            atomic_or(&bits[v / 32 % WORD_TILE], 1U << v % 32);
            found++;
        }
    }
    reserve(&totals[FOUND], found, sums);
    reserve(&totals[EXAMINED], examined, sums);
    FOR_EACH_IN_TILE (word, WORD_TILE, words)
        wider[word] = bits[word % WORD_TILE];
}

#endif

/* Queues the vertices that the last bottom-up level found. */
KERNEL bfs_queue_found(global const uint *offsets, uint words, global const uint *visited,
                       global const uint *before, global uint *queue, uint next_first,
                       global uint *degrees, global uint *totals) {
    local uint sums[GROUP_SUMS];
    uint count = 0;
    FOR_EACH_INDEX (word, words)
        count += popcount(visited[word] ^ before[word]);
    uint place = reserve(&totals[QUEUED], count, sums);
    uint edges = 0;
    FOR_EACH_INDEX (word, words) {
        for (uint fresh = visited[word] ^ before[word]; fresh; fresh &= fresh - 1) {
            const uint v = 32 * word + popcount(~fresh & (fresh - 1));
            edges += degrees[place - next_first] = DEGREE(v);
            queue[place++] = v;
        }
    }
    reserve(&totals[QUEUED_EDGES], edges, sums);
}
