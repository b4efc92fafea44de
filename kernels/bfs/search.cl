/* What all three searches share.
 *
 * `visited` is a bitmap that no kernel both reads and writes. `totals` only ever grow, so the host
 * reads them once a level and never clears them. */

#define NO_PARENT UINT_MAX
#define LISTS global const uint *offsets, global const uint *ends
#define DEGREE(vertex) (offsets[(vertex) + 1] - offsets[vertex])
#define IS_SET(bitmap, index) ((bitmap)[(index) / 32] >> (index) % 32 & 1)

enum { QUEUED, QUEUED_EDGES, FOUND, EXAMINED };

KERNEL bfs_start(global const uint *offsets, uint vertices, uint root, global uint *parents,
                 global uint *visited, global uint *queue, global uint *degrees,
                 global uint *totals) {
    FOR_EACH_INDEX (v, vertices)
        parents[v] = v == root ? root : NO_PARENT;
    FOR_EACH_INDEX (word, (vertices + 63) / 64 * 2)
        visited[word] = word == root / 32 ? 1U << root % 32 : 0;
    if (get_global_id(0) == 0) {
        queue[0] = root;
        degrees[0] = totals[QUEUED_EDGES] = DEGREE(root);
        totals[QUEUED] = 1;
        totals[FOUND] = totals[EXAMINED] = 0;
    }
}

/* Adds `own` to a total with one atomic for the group, and returns this work-item's part of it. */
INLINE uint reserve(global uint *total, uint own, local uint *sums) {
    uint together;
    const uint before = group_scan(own, sums, &together);
    if (LANE == 0)
        sums[0] = together ? atomic_add(total, together) : 0;
    SYNC();
    const uint first = sums[0];
    SYNC();
    return first + before;
}
