/* The baseline, after Merrill, Garland and Grimshaw (2012). A work-group takes a frontier vertex
 * for each work-item, and gathers their lists by length: long ones with the whole group, middling
 * ones with teams of 32, and short ones laid end to end by a scan. A compare-and-swap settles
 * parents. */

KERNEL bfs_mark(global const uint *queue, uint first, uint size, global uint *visited) {
    FOR_EACH_INDEX (i, size)
        atomic_or(&visited[queue[first + i] / 32], 1U << queue[first + i] % 32);
}

#define CLAIMS(u, v)                                                                               \
    (!IS_SET(visited, v) && MAY_STILL_BE(&parents[v], NO_PARENT) &&                                \
     atomic_cmpxchg(&parents[v], NO_PARENT, u) == NO_PARENT)

#if CPU_SHAPE

#define BUFFERED 512

INLINE void flush(global uint *queue, global uint *totals, const uint *found, uint count) {
    global uint *place = queue + atomic_add(&totals[QUEUED], count);
    for (uint i = 0; i < count; i++)
        place[i] = found[i];
}

KERNEL bfs_gather(LISTS, global uint *queue, uint first, uint size, global const uint *visited,
                  global uint *parents, global uint *totals) {
    uint found[BUFFERED];
    uint count = 0;
    uint edges = 0;
    FOR_EACH_IN_TILE (i, GATHER_TILE, size) {
        PREFETCH(&ends[offsets[queue[first + min(i + 8, size - 1)]]]);
        const uint u = queue[first + i];
        edges += DEGREE(u);
        for (uint arc = offsets[u], end = offsets[u + 1]; arc < end; arc++) {
            if (!CLAIMS(u, ends[arc]))
                continue;
            found[count++] = ends[arc];
            if (count == BUFFERED) {
                flush(queue, totals, found, count);
                count = 0;
            }
        }
    }
    flush(queue, totals, found, count);
    atomic_add(&totals[EXAMINED], edges);
}

#else

#define TEAM (GROUP_SIZE < 32 ? GROUP_SIZE : 32)
#define OFFER(u, arc)                                                                              \
    do {                                                                                           \
        const uint v = ends[arc];                                                                  \
        if (CLAIMS(u, v))                                                                          \
            queue[atomic_inc(&totals[QUEUED])] = v;                                                \
    } while (0)

KERNEL bfs_gather(LISTS, global uint *queue, uint first, uint size, global const uint *visited,
                  global uint *parents, global uint *totals) {
    local uint owners[GROUP_SIZE], firsts[GROUP_SIZE], degrees[GROUP_SIZE], starts[GROUP_SIZE];
    local uint longer[GROUP_SIZE]; /* long lists from the front, and middling ones from the back */
    local uint sums[GROUP_SUMS];
    const bool active = get_global_id(0) < size;
    const uint u = owners[LANE] = active ? queue[first + get_global_id(0)] : 0;
    const uint degree = degrees[LANE] = active ? DEGREE(u) : 0;
    firsts[LANE] = offsets[u];
    reserve(&totals[EXAMINED], degree, sums);

    const bool is_long = degree >= GROUP_SIZE;
    const bool is_middling = !is_long && degree >= TEAM;
    uint classes;
    const uint rank = group_scan(is_long | is_middling << 16, sums, &classes);
    if (is_long || is_middling)
        longer[is_long ? rank & 0xFFFF : GROUP_SIZE - 1 - (rank >> 16)] = LANE;
    uint short_edges;
    starts[LANE] = group_scan(is_long || is_middling ? 0 : degree, sums, &short_edges);
    SYNC();

    for (uint i = 0; i < (classes & 0xFFFF); i++) {
        for (uint at = LANE; at < degrees[longer[i]]; at += GROUP_SIZE)
            OFFER(owners[longer[i]], firsts[longer[i]] + at);
    }
    for (uint i = LANE / TEAM; i < classes >> 16; i += GROUP_SIZE / TEAM) {
        const uint list = longer[GROUP_SIZE - 1 - i];
        for (uint at = LANE % TEAM; at < degrees[list]; at += TEAM)
            OFFER(owners[list], firsts[list] + at);
    }
    for (uint edge = LANE; edge < short_edges; edge += GROUP_SIZE) {
        uint list = 0;
        for (uint step = GROUP_SIZE / 2; step > 0; step /= 2)
            list += starts[list + step] <= edge ? step : 0;
        OFFER(owners[list], firsts[list] + edge - starts[list]);
    }
}

#endif
