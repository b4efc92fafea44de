/* What every step of a search shares.
 *
 * A vertex's label is what the caller asked for: its parent or its depth.
 * `visited` is a bitmap that no step both reads and writes, except through atomics. */

#define NO_LABEL UINT_MAX
#define GROUPS ((uint)get_num_groups(0))
#define DEGREE(lists, vertex) ((lists).offsets[(vertex) + 1] - (lists).offsets[vertex])
#define IS_SET(bitmap, index) ((bitmap)[(index) / 32] >> (index) % 32 & 1)
#define LOWEST_BIT(bits) popcount(~(bits) & ((bits)-1))

/* The grid is the same for every step, so a group takes every GROUPS-th tile of `count` places. */
#define FOR_EACH_TILE(first, tile, count)                                                          \
    for (uint first = GROUP * (tile); first < (count); first += GROUPS * (tile))
#define FOR_EACH_LANE(i, first, end) for (uint i = (first) + LANE; i < (end); i += GROUP_SIZE)

typedef struct {
    global const uint *offsets, *ends;
} adjacency;

/* What a step has counted: the next frontier's vertices and their edges, or for a bottom-up level,
 * the edges that it examined, the vertices that were unvisited, and how it stands to its budget. */
typedef struct {
    uint found, edges, unvisited;
    uint debt, overran;
} tally;

typedef struct {
    adjacency out, in;
    uint words;
    global const uint *hubs, *reachable;
    global uint *visited, *spare, *earlier, *labels, *queue;
    global uint *starts, *counts; /* the virtual queue, and a number for each of its tiles */
    global uint2 *candidates;
    global tally *total;
    uint budget;      /* of a bottom-up level, in edges */
    uint parent_mask; /* all ones if labels are parents, and 0 if they are depths */
    uint depth;       /* of the vertices that this level finds */
} search;

/* The label of a vertex that is found from `parent`. */
#define LABEL_FROM(s, parent) bitselect((s).depth, (uint)(parent), (s).parent_mask)

/* A run of the queue. The next frontier follows it. */
typedef struct {
    uint first, size, edges;
} frontier;

/* A lone work-item needs no atomic. */
INLINE uint local_add(local uint *sum, uint own) {
    return GROUP_SIZE == 1 ? (*sum += own) - own : atomic_add(sum, own);
}

/* Adds `own` to a total with one atomic for the group, and returns this work-item's part of it. */
INLINE uint reserve(global uint *total, uint own, local uint *sum) {
    if (LANE == 0)
        *sum = 0;
    SYNC();
    const uint before = own ? local_add(sum, own) : 0;
    SYNC();
    if (LANE == 0 && *sum)
        *sum = atomic_add(total, *sum);
    SYNC();
    const uint first = *sum;
    SYNC();
    return first + before;
}

/* Whether this call was the one that set the bit. */
INLINE bool claim_bit(global uint *bitmap, uint index) {
    return !(atomic_or(&bitmap[index / 32], 1U << index % 32) >> index % 32 & 1);
}

/* Adds every work-item's tally to the total, with at most one atomic of each kind for the group. */
INLINE void add_to_total(global tally *total, tally own, local tally *group) {
    if (LANE == 0)
        group->found = group->edges = group->unvisited = 0;
    SYNC();
    if (own.found | own.edges | own.unvisited) {
        local_add(&group->found, own.found);
        local_add(&group->edges, own.edges);
        local_add(&group->unvisited, own.unvisited);
    }
    SYNC();
    if (LANE == 0 && group->found | group->edges | group->unvisited) {
        atomic_add(&total->found, group->found);
        atomic_add(&total->edges, group->edges);
        atomic_add(&total->unvisited, group->unvisited);
    }
}
