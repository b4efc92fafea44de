/* Top-down by edges. `starts` is the scan of the frontier's degrees, so it numbers the edges of a
 * queue that is never written out, and work-groups take EDGE_TILE of them at a time.
 *
 * Every edge to an unvisited vertex writes its label and becomes a candidate. A second step keeps
 * one candidate whose write survived, which removes duplicates across all groups. */

typedef struct {
    tile_ranges tile;
    uint2 lists[GROUP_SIZE]; /* the first few owners, and where their lists start */
    uint count;
} propose_memory;

/* The part of the frontier whose degrees this group adds up and scans. */
INLINE uint2 scanned_part(frontier now) {
    const uint part = max(SCAN_TILE, (now.size - 1) / GROUPS + 1);
    return (uint2)(min(GROUP * part, now.size), min((GROUP + 1) * part, now.size));
}

INLINE void sum_degrees(search s, frontier now, local uint *sums) {
    const uint2 part = scanned_part(now);
    uint own = 0;
    FOR_EACH_LANE (i, part.x, part.y)
        own += s.starts[i] = DEGREE(s.out, s.queue[now.first + i]);
    uint total;
    group_scan(own, sums, &total);
    if (LANE == 0)
        s.counts[GROUP] = total;
}

/* The first group needs no sums, so a frontier of one tile does without that step. */
INLINE void scan_degrees(search s, frontier now, local uint *sums) {
    const uint2 part = scanned_part(now);
    uint own = 0;
    FOR_EACH_LANE (group, 0, GROUP)
        own += s.counts[group];
    uint before;
    group_scan(own, sums, &before);
    for (uint first = part.x; first < part.y; first += GROUP_SIZE) {
        const uint i = first + LANE;
        const uint degree = i >= part.y            ? 0
                            : now.size > SCAN_TILE ? s.starts[i]
                                                   : DEGREE(s.out, s.queue[now.first + i]);
        uint total;
        const uint start = group_scan(degree, sums, &total);
        if (i < part.y)
            s.starts[i] = before + start;
        before += total;
    }
}

/* Lists the candidates among the edges [begin, end), from `place` on. */
INLINE void propose_tile(search s, frontier now, uint begin, uint end, uint place,
                         local propose_memory *m) {
    global const uint *owners = s.queue + now.first;
    if (LANE == 0)
        m->count = 0;
    find_tile_ranges(s.starts, now.size, begin, end, &m->tile);
    const uint last = m->tile.ends[1];
    uint2 owner = (uint2)(m->tile.ends[0], 0);
    if (owner.x + LANE <= last)
        m->lists[LANE] = (uint2)(owners[owner.x + LANE], s.out.offsets[owners[owner.x + LANE]]);
    SYNC();
    for (uint edge = begin + LANE; edge < end;) {
        owner = range_from(s.starts, &m->tile, owner.x, edge);
        PREFETCH(&s.out.ends[s.out.offsets[owners[min(owner.x + LISTS_AHEAD, last)]]]);
        const uint known = owner.x - m->tile.ends[0];
        const uint u = known < GROUP_SIZE ? m->lists[known].x : owners[owner.x];
        const uint shift = (known < GROUP_SIZE ? m->lists[known].y : s.out.offsets[u]) - owner.y;
        /* A GPU's work-items take one edge at a time, so that they stay in step. */
        const uint stop = !CPU_SHAPE ? edge + 1 : owner.x < last ? s.starts[owner.x + 1] : end;
        for (; edge < stop; edge += GROUP_SIZE) {
            const uint v = s.out.ends[edge + shift];
            if (!IS_SET(s.visited, v) && MAY_STILL_BE(&s.labels[v], NO_LABEL)) {
                POKE_OR_MIN(&s.labels[v], LABEL_FROM(s, u));
                s.candidates[place + LOCAL_INCREMENT(&m->count)] = (uint2)(v, LABEL_FROM(s, u));
            }
        }
    }
    SYNC();
    if (LANE == 0)
        s.counts[place / EDGE_TILE] = m->count;
}

/* Queues a tile's survivors after `next`, and returns their edges. Depths and repeated arcs give
 * several candidates the same label, so the bitmap has the last word. */
INLINE uint deduplicate_tile(search s, uint place, global uint *next, local uint *sum) {
    global uint2 *own = s.candidates + place;
    uint kept = 0;
    FOR_EACH_LANE (i, 0, s.counts[place / EDGE_TILE]) {
        const uint2 candidate = own[i];
        if (s.labels[candidate.x] == candidate.y && claim_bit(s.visited, candidate.x))
            own[LANE + kept++ * GROUP_SIZE].x = candidate.x;
    }
    next += reserve(&s.total->found, kept, sum);
    uint edges = 0;
    for (uint i = 0; i < kept; i++) {
        const uint v = next[i] = own[LANE + i * GROUP_SIZE].x;
        edges += DEGREE(s.out, v);
    }
    return edges;
}
