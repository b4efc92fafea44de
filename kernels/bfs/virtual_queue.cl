/* Top-down by edges. `starts` is the scan of the frontier's degrees, so it numbers the edges of a
 * queue that is never written out, and every work-group takes EDGE_TILE of them.
 *
 * Every edge to an unvisited vertex writes its source as the parent and becomes a candidate. A
 * second kernel keeps the one candidate whose write survived, so duplicates go across all groups.
 */

KERNEL bfs_propose(LISTS, global const uint *queue, uint first, uint size,
                   global const uint *starts, uint first_edge, uint end_edge,
                   global const uint *visited, global uint *parents, global uint2 *candidates,
                   global uint *counts) {
    local tile_ranges tile;
    local uint2 lists[GROUP_SIZE]; /* the first few owners, and where their lists start */
    local uint count;
    const uint begin = first_edge + GROUP * EDGE_TILE;
    const uint end = min(begin + EDGE_TILE, end_edge);
    if (LANE == 0)
        count = 0;
    find_tile_ranges(starts, size, begin, end, &tile);
    const uint last = tile.ends[1];
    uint2 owner = (uint2)(tile.ends[0], 0);
    if (owner.x + LANE <= last)
        lists[LANE] =
            (uint2)(queue[first + owner.x + LANE], offsets[queue[first + owner.x + LANE]]);
    SYNC();
    for (uint edge = begin + LANE; edge < end;) {
        owner = range_from(starts, &tile, owner.x, edge);
        PREFETCH(&ends[offsets[queue[first + min(owner.x + 8, last)]]]);
        const uint known = owner.x - tile.ends[0];
        const uint u = known < GROUP_SIZE ? lists[known].x : queue[first + owner.x];
        const uint shift = (known < GROUP_SIZE ? lists[known].y : offsets[u]) - owner.y;
        /* A GPU's work-items take one edge at a time, so that they stay in step. */
        const uint stop = !CPU_SHAPE ? edge + 1 : owner.x < last ? starts[owner.x + 1] : end;
        for (; edge < stop; edge += GROUP_SIZE) {
            const uint v = ends[edge + shift];
            if (!IS_SET(visited, v) && MAY_STILL_BE(&parents[v], NO_PARENT)) {
                POKE_OR_MIN(&parents[v], u);
                candidates[GROUP * EDGE_TILE + LOCAL_INCREMENT(&count)] = (uint2)(v, u);
            }
        }
    }
    SYNC();
    if (LANE == 0)
        counts[GROUP] = count;
}

/* `degrees` is for the frontier that starts at `next_first` in the queue. */
KERNEL bfs_deduplicate(global const uint *offsets, global const uint2 *candidates,
                       global const uint *counts, global const uint *parents, global uint *visited,
                       global uint *queue, uint next_first, global uint *degrees,
                       global uint *totals) {
    local uint sums[GROUP_SUMS];
    global const uint2 *own = candidates + GROUP * EDGE_TILE;
    const uint count = counts[GROUP];
    uint kept = 0;
    for (uint i = LANE; i < count; i += GROUP_SIZE)
        kept += parents[own[i].x] == own[i].y;
    uint place = reserve(&totals[QUEUED], kept, sums);
    uint edges = 0;
    for (uint i = LANE; i < count; i += GROUP_SIZE) {
        const uint v = own[i].x;
        if (parents[v] != own[i].y)
            continue;
        atomic_or(&visited[v / 32], 1U << v % 32);
        edges += degrees[place - next_first] = DEGREE(v);
        queue[place++] = v;
    }
    reserve(&totals[QUEUED_EDGES], edges, sums);
}
