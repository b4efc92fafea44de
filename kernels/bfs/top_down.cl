/* Top-down by vertices, after Merrill, Garland and Grimshaw (2012). A work-group takes a frontier
 * vertex for each work-item, and gathers their lists by length: long ones with the whole group,
 * middling ones with a TEAM each, and short ones laid end to end by a scan.
 *
 * The baseline does this with every group, and a compare-and-swap settles labels. A group that is
 * `alone` on a thin level claims bits instead, and counts what it finds in local memory. */

typedef struct {
    uint owners[GROUP_SIZE], firsts[GROUP_SIZE], degrees[GROUP_SIZE], starts[GROUP_SIZE];
    uint longer[GROUP_SIZE]; /* long lists from the front, and middling ones from the back */
    uint sums[GROUP_SUMS];
    uint longs, middlings;
    tally counted; /* when alone */
} gather_memory;

INLINE bool claim_label(search s, uint u, uint v) {
    return !IS_SET(s.visited, v) && MAY_STILL_BE(&s.labels[v], NO_LABEL) &&
           atomic_cmpxchg(&s.labels[v], NO_LABEL, LABEL_FROM(s, u)) == NO_LABEL;
}

#if CPU_SHAPE

#define BUFFERED 512

INLINE void flush(search s, global uint *next, const uint *found, uint count) {
    next += atomic_add(&s.total->found, count);
    for (uint i = 0; i < count; i++)
        next[i] = found[i];
}

/* Expands the frontier's vertices from `first`. When alone, it returns the edges of those found. */
INLINE uint gather_tile(search s, frontier now, uint first, bool alone, local gather_memory *m) {
    global const uint *vertices = s.queue + now.first;
    global uint *next = s.queue + now.first + now.size;
    uint found[BUFFERED];
    uint count = alone ? m->counted.found : 0;
    uint edges = 0;
    for (uint i = first; i < min(first + GATHER_TILE, now.size); i++) {
        PREFETCH(&s.out.ends[s.out.offsets[vertices[min(i + LISTS_AHEAD, now.size - 1)]]]);
        const uint u = vertices[i];
        for (uint arc = s.out.offsets[u], end = s.out.offsets[u + 1]; arc < end; arc++) {
            const uint v = s.out.ends[arc];
            if (alone && !IS_SET(s.visited, v)) {
                s.visited[v / 32] |= 1U << v % 32;
                s.labels[next[count++] = v] = LABEL_FROM(s, u);
                edges += DEGREE(s.out, v);
            } else if (!alone && claim_label(s, u, v)) {
                found[count++] = v;
                if (count == BUFFERED) {
                    flush(s, next, found, count);
                    count = 0;
                }
            }
        }
    }
    if (alone)
        m->counted.found = count;
    else
        flush(s, next, found, count);
    return edges;
}

#else

/* Follows an arc of the tile's list number `list`. */
INLINE uint offer(search s, frontier now, uint list, uint at, bool alone, local gather_memory *m) {
    const uint v = s.out.ends[m->firsts[list] + at];
    global uint *next = s.queue + now.first + now.size;
    if (alone && claim_bit(s.visited, v)) {
        s.labels[next[LOCAL_INCREMENT(&m->counted.found)] = v] = LABEL_FROM(s, m->owners[list]);
        return DEGREE(s.out, v);
    }
    if (!alone && claim_label(s, m->owners[list], v))
        next[atomic_inc(&s.total->found)] = v;
    return 0;
}

INLINE uint gather_tile(search s, frontier now, uint first, bool alone, local gather_memory *m) {
    const bool active = first + LANE < now.size;
    const uint u = m->owners[LANE] = active ? s.queue[now.first + first + LANE] : 0;
    const uint degree = m->degrees[LANE] = active ? DEGREE(s.out, u) : 0;
    m->firsts[LANE] = s.out.offsets[u];
    if (LANE == 0)
        m->longs = m->middlings = 0;
    uint short_edges;
    m->starts[LANE] = group_scan(degree < TEAM ? degree : 0, m->sums, &short_edges);
    if (degree >= GROUP_SIZE)
        m->longer[LOCAL_INCREMENT(&m->longs)] = LANE;
    else if (degree >= TEAM)
        m->longer[GROUP_SIZE - 1 - LOCAL_INCREMENT(&m->middlings)] = LANE;
    SYNC();

    uint edges = 0;
    for (uint i = 0; i < m->longs; i++) {
        FOR_EACH_LANE (at, 0, m->degrees[m->longer[i]])
            edges += offer(s, now, m->longer[i], at, alone, m);
    }
    for (uint i = LANE / TEAM; i < m->middlings; i += GROUP_SIZE / TEAM) {
        const uint list = m->longer[GROUP_SIZE - 1 - i];
        for (uint at = LANE % TEAM; at < m->degrees[list]; at += TEAM)
            edges += offer(s, now, list, at, alone, m);
    }
    FOR_EACH_LANE (edge, 0, short_edges) {
        uint list = 0;
        for (uint step = GROUP_SIZE / 2; step > 0; step /= 2)
            list += m->starts[list + step] <= edge ? step : 0;
        edges += offer(s, now, list, edge - m->starts[list], alone, m);
    }
    SYNC();
    return edges;
}

#endif

/* Sets the bits of the vertices that the baseline has queued, and returns their edges. */
INLINE uint mark_found(search s, frontier now, uint found) {
    uint edges = 0;
    FOR_EACH_TILE (first, INDEX_TILE, found) {
        FOR_EACH_LANE (i, first, min(first + INDEX_TILE, found)) {
            const uint v = s.queue[now.first + now.size + i];
            claim_bit(s.visited, v);
            edges += DEGREE(s.out, v);
        }
    }
    return edges;
}
