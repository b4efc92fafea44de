/* Bottom-up, as in algos/bfs/bottom_up.c: an unvisited vertex tries its hub, if the graph has an
 * index. Those that miss are listed, and then scan their in-neighbours until one is visited.
 * `spare` becomes `visited` with the next frontier. */

#define ONLY_NEIGHBOUR 0x80000000U

/* Adds what this work-item has read beyond its credit to the level's total, once that is at least
 * DEBT_QUANTUM edges, and gives the level up if the total is over its budget. */
INLINE void report_debt(search s, tally *own) {
    const int owed = (int)(own->edges - EDGES_PER_VERTEX * own->found - own->debt);
    if (owed < DEBT_QUANTUM)
        return;
    own->debt += owed;
    if (atomic_add(&s.total->debt, owed) + owed > s.budget)
        atomic_or(&s.total->overran, own->overran = 1);
}

/* The first visited in-neighbour, or NO_LABEL. It looks at none once the level has overrun. */
INLINE uint scan_list(search s, uint v, tally *own) {
    if (own->overran)
        return NO_LABEL;
    const uint begin = s.in.offsets[v];
    const uint end = s.in.offsets[v + 1];
    uint arc = begin;
    uint u = NO_LABEL;
    for (; arc != end && u == NO_LABEL; arc++) {
        const uint source = s.in.ends[arc];
        u = IS_SET(s.visited, source) ? source : NO_LABEL;
    }
    own->edges += arc - begin;
    if (u == NO_LABEL)
        report_debt(s, own);
    return u;
}

typedef struct {
    uint bits[WORD_TILE], open[WORD_TILE];
    ushort misses[32 * WORD_TILE];
    uint missed;
} bottom_up_memory;

#if CPU_SHAPE

INLINE void bottom_up_tile(search s, uint first, tally *own, local bottom_up_memory *m) {
    uint missed = 0;
    for (uint word = first; word < min(first + WORD_TILE, s.words); word++) {
        uint bits = s.visited[word];
        uint open = s.reachable[word] & ~bits;
        own->edges += HAS_HUBS * popcount(open);
        own->unvisited += popcount(open);
        for (; open; open &= open - 1) {
            const uint v = 32 * word + LOWEST_BIT(open);
            m->misses[missed] = v - 32 * first;
#if HAS_HUBS
            const uint hub = s.hubs[v];
            const uint hit = IS_SET(s.visited, hub & ~ONLY_NEIGHBOUR);
            bits |= open & -open & -hit;
            s.labels[v] = LABEL_FROM(s, hub & ~ONLY_NEIGHBOUR) | (hit - 1);
            missed -= hit | hub >> 31;
#endif
            missed++;
        }
        own->found += popcount(bits ^ s.visited[word]);
        s.spare[word] = bits;
    }
    for (uint i = 0; i < missed; i++) {
        PREFETCH(
            &s.in.ends[s.in.offsets[32 * first + m->misses[min(i + MISSES_AHEAD, missed - 1)]]]);
        const uint v = 32 * first + m->misses[i];
        const uint parent = scan_list(s, v, own);
        if (parent != NO_LABEL) {
            s.labels[v] = LABEL_FROM(s, parent);
            s.spare[v / 32] |= 1U << v % 32;
            own->found++;
        }
    }
}

#else

/* `at` counts from the tile's first vertex. */
INLINE void adopt(search s, uint first, uint at, uint parent, tally *own,
                  local bottom_up_memory *m) {
    own->found++;
    s.labels[32 * first + at] = LABEL_FROM(s, parent);
    atomic_or(&m->bits[at / 32], 1U << at % 32);
}

INLINE void bottom_up_tile(search s, uint first, tally *own, local bottom_up_memory *m) {
    const uint words = min(WORD_TILE, s.words - first);
    FOR_EACH_LANE (word, 0, words) {
        m->bits[word] = 0;
        m->open[word] = s.reachable[first + word] & ~s.visited[first + word];
        own->edges += HAS_HUBS * popcount(m->open[word]);
        own->unvisited += popcount(m->open[word]);
    }
    if (LANE == 0)
        m->missed = 0;
    SYNC();
#pragma unroll 1 /* or it spills registers */
    FOR_EACH_LANE (at, 0, 32 * words) {
        if (!IS_SET(m->open, at))
            continue;
        const uint hub = HAS_HUBS ? s.hubs[32 * first + at] : 0;
        if (HAS_HUBS && IS_SET(s.visited, hub & ~ONLY_NEIGHBOUR))
            adopt(s, first, at, hub & ~ONLY_NEIGHBOUR, own, m);
        else if (!(hub & ONLY_NEIGHBOUR))
            m->misses[LOCAL_INCREMENT(&m->missed)] = at;
    }
    SYNC();
    FOR_EACH_LANE (i, 0, m->missed) {
        const uint parent = scan_list(s, 32 * first + m->misses[i], own);
        if (parent != NO_LABEL)
            adopt(s, first, m->misses[i], parent, own, m);
    }
    SYNC();
    FOR_EACH_LANE (word, 0, words)
        s.spare[first + word] = s.visited[first + word] | m->bits[word];
}

#endif

/* Takes back the labels that a level gave before it overran. */
INLINE void undo_tile(search s, uint first) {
    FOR_EACH_LANE (word, first, min(first + INDEX_TILE, s.words)) {
        for (uint fresh = s.visited[word] ^ s.spare[word]; fresh; fresh &= fresh - 1)
            s.labels[32 * word + LOWEST_BIT(fresh)] = NO_LABEL;
    }
}

/* Queues those of a tile's vertices that the last bottom-up level found, and returns their edges.
 */
INLINE uint queue_found_tile(search s, uint first, local uint *sum) {
    const uint end = min(first + INDEX_TILE, s.words);
    uint count = 0;
    FOR_EACH_LANE (word, first, end)
        count += popcount(s.visited[word] ^ s.earlier[word]);
    uint place = reserve(&s.total->found, count, sum);
    uint edges = 0;
    FOR_EACH_LANE (word, first, end) {
        for (uint fresh = s.visited[word] ^ s.earlier[word]; fresh; fresh &= fresh - 1) {
            const uint v = s.queue[place++] = 32 * word + LOWEST_BIT(fresh);
            edges += DEGREE(s.out, v);
        }
    }
    return edges;
}
