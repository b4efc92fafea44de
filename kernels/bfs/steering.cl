/* A search steers itself. The host launches bfs_step() many times over, and each launch works out
 * what it has to do from the record of the one before. So the host need not wait for a level, and
 * no group ever waits for another. */

/* As in algos/bfs/searcher_ocl.c, DONE is 0. */
enum {
    DONE,
    CHOOSE,
    THIN,
    GATHER,
    MARK,
    ADD_UP,
    SCAN,
    PROPOSE,
    DEDUPLICATE,
    PRICE,
    BOTTOM_UP,
    UNDO,
    QUEUE
};

typedef struct {
    uint task, level;
    frontier now;
    uint found, found_edges, edges_done; /* in a level's earlier steps */
    uint previous_size, unexplored;
    uint side;   /* which of the three bitmaps is `visited` */
    uint queued; /* whether the frontier is in the queue, and its edges have been counted */
    uint wasted; /* edges examined by a level that was given up */
} state;

/* Records are used in turn. A step reads the last one, fills its own, and clears the next. */
typedef struct {
    state state;
    tally total;
} record;
#define RECORDS 3

/* Levels from `first_level` on go here, as their direction, frontier and edges examined. */
typedef struct {
    global uint *rows;
    uint first_level, vertices;
} trace;

/* What a top-down level would cost, in edges. */
INLINE uint budget_of(frontier now) {
    return (uint)min(now.edges + (ulong)now.size * EDGES_PER_VERTEX, (ulong)INT_MAX);
}

/* Pricing a level takes a launch, which one with a generous budget is spared: SAFE_PRICE for each
 * unvisited vertex, and one in SAFE_SHARE of the unexplored edges. */
#define SAFE_SHARE 4

/* The rules of algos/bfs/direction.h. */
INLINE uint choose_task(local state *at, uint vertices) {
    if (at->now.size == 0)
        return DONE;
    if (GOES_BOTTOM_UP && at->now.size > at->previous_size &&
        at->now.edges > max(at->unexplored / EDGE_SHARE, vertices / VERTEX_SHARE))
        return budget_of(at->now) / SAFE_PRICE >= vertices &&
                       budget_of(at->now) >= at->unexplored / SAFE_SHARE
                   ? BOTTOM_UP
                   : PRICE;
    if (max(at->now.size, at->now.edges) <= THIN_EDGES)
        return THIN;
    return !SPLITS_EDGES ? GATHER : at->now.size > SCAN_TILE ? ADD_UP : SCAN;
}

INLINE bool stays_bottom_up(uint size, uint unvisited, uint vertices) {
    return size > max(unvisited / EDGES_PER_VERTEX, vertices / (64 * WORDS_PER_FRONTIER_VERTEX));
}

INLINE void note_level(local state *at, uint examined, trace trace) {
    if (GROUP == 0)
        vstore3((uint3)(at->task == BOTTOM_UP, at->now.size, add_sat(examined, at->wasted)),
                at->level - trace.first_level, trace.rows);
    at->wasted = 0;
}

INLINE void end_top_down(local state *at, uint found, uint found_edges, trace trace) {
    note_level(at, at->now.edges, trace);
    at->level++;
    at->unexplored -= min(at->now.edges, at->unexplored);
    at->previous_size = at->now.size;
    at->now.first += at->now.size;
    at->now.size = found;
    at->now.edges = found_edges;
    at->found = at->found_edges = at->edges_done = 0;
    at->task = choose_task(at, trace.vertices);
}

INLINE void stay_top_down(local state *at, uint vertices) {
    at->previous_size = UINT_MAX; /* so that this frontier does not turn again */
    at->task = at->queued ? choose_task(at, vertices) : QUEUE;
}

/* Works out the next task, after a step that has counted `total`. A step that has already brought
 * the state up to date leaves CHOOSE. */
INLINE void advance(local state *at, tally total, trace trace) {
    if (at->task == CHOOSE) {
        at->task = choose_task(at, trace.vertices);
    } else if (at->task == GATHER || at->task == ADD_UP || at->task == SCAN ||
               at->task == PROPOSE) {
        at->found += total.found;
        at->task++;
    } else if (at->task == MARK || at->task == DEDUPLICATE) {
        at->found += total.found;
        at->found_edges += total.edges;
        if (at->task == MARK || at->now.edges - at->edges_done <= SLICE) {
            end_top_down(at, at->found, at->found_edges, trace);
        } else {
            at->edges_done += SLICE;
            at->task = PROPOSE;
        }
    } else if (at->task == PRICE) {
        if (total.edges <= budget_of(at->now) / PRICE_UNIT + (ulong)total.found * EDGES_PER_VERTEX)
            at->task = BOTTOM_UP;
        else
            stay_top_down(at, trace.vertices);
    } else if (at->task == BOTTOM_UP && total.overran) {
        at->wasted = add_sat(at->wasted, total.edges);
        at->task = UNDO;
    } else if (at->task == BOTTOM_UP) {
        note_level(at, total.edges, trace);
        /* Counting the new frontier's edges would take a launch. If it has grown from one that was
         * counted, it is taken to have half as many. */
        const bool keeps_price = at->queued && total.found > at->now.size;
        const bool stays =
            keeps_price ||
            stays_bottom_up(total.found, total.unvisited - total.found, trace.vertices);
        at->level++;
        at->side = (at->side + 1) % 3;
        at->unexplored -= at->queued ? min(at->now.edges, at->unexplored) : 0;
        at->now.size = total.found;
        at->now.edges = keeps_price ? at->now.edges / 2 : 0;
        at->queued = 0;
        const bool is_safe = budget_of(at->now) / SAFE_PRICE >= total.unvisited - total.found;
        at->task = total.found == 0 ? DONE : !stays ? QUEUE : is_safe ? BOTTOM_UP : PRICE;
    } else if (at->task == UNDO) {
        stay_top_down(at, trace.vertices);
    } else if (at->task == QUEUE) {
        at->now.first = at->previous_size = 0;
        at->now.edges = total.edges;
        at->queued = 1;
        at->task = choose_task(at, trace.vertices);
    }
}

/* One group runs thin levels one after another, with barriers in place of launches. */
INLINE void thin_levels(search s, local state *at, trace trace, local gather_memory *m) {
    while (at->task == THIN && at->level - trace.first_level < THIN_LEVELS) {
        const frontier now = at->now;
        s.depth = at->level + 1;
        if (LANE == 0)
            m->counted.found = m->counted.edges = 0;
        uint edges = 0;
        for (uint first = 0; first < now.size; first += GATHER_TILE)
            edges += gather_tile(s, now, first, true, m);
        if (edges)
            local_add(&m->counted.edges, edges);
        SYNC();
        if (LANE == 0)
            end_top_down(at, m->counted.found, m->counted.edges, trace);
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }
}

KERNEL bfs_start(global const uint *offsets, global const uint *in_offsets, uint vertices,
                 uint root, uint parent_mask, global uint *reachable, global uint *visited,
                 global uint *labels, global uint *queue, global record *records) {
    FOR_EACH_INDEX (v, vertices)
        labels[v] = v == root ? root & parent_mask : NO_LABEL;
    FOR_EACH_INDEX (word, (vertices + 63) / 64 * 2) {
        visited[word] = word == root / 32 ? 1U << root % 32 : 0;
#if GOES_BOTTOM_UP && !HAS_HUBS
        uint bits = 0;
        for (uint v = 32 * word; v < min(32 * word + 32, vertices); v++)
            bits |= (uint)(in_offsets[v] != in_offsets[v + 1]) << v % 32;
        reachable[word] = bits;
#endif
    }
    if (get_global_id(0) == 0) {
        queue[0] = root;
        const state first = {
            CHOOSE, 0, {0, 1, offsets[root + 1] - offsets[root]}, 0, 0, 0, 0, offsets[vertices], 0,
            1,      0};
        const tally nothing = {0, 0, 0};
        records[0].state = first;
        records[0].total = records[1].total = nothing;
    }
}

/* `step` counts from 1, and only its remainder by RECORDS matters. */
KERNEL bfs_step(uint step, uint first_level, uint vertices, uint parent_mask,
                global const uint *offsets, global const uint *targets,
                global const uint *in_offsets, global const uint *sources, global const uint *hubs,
                global const uint *reachable, global uint *bitmaps, global uint *labels,
                global uint *queue, global uint *starts, global uint *counts,
                global uint2 *candidates, global record *records, global uint *levels) {
    local state shared;
    local uint sum;
    local gather_memory gathering;
    local propose_memory proposing;
    local bottom_up_memory listing;
    const trace trace = {levels, first_level, vertices};
    global record *own_record = &records[step % RECORDS];
    if (LANE == 0) {
        shared = records[(step - 1) % RECORDS].state;
        advance(&shared, records[(step - 1) % RECORDS].total, trace);
    }
    SYNC();
    const state at = shared;
    const uint words = (vertices + 63) / 64 * 2;
    const search s = {{offsets, targets},
                      {in_offsets, sources},
                      words,
                      hubs,
                      reachable,
                      bitmaps + at.side * words,
                      bitmaps + (at.side + 1) % 3 * words,
                      bitmaps + (at.side + 2) % 3 * words,
                      labels,
                      queue,
                      starts,
                      counts,
                      candidates,
                      &own_record->total,
                      budget_of(at.now),
                      parent_mask,
                      at.level + 1};
    const uint slice = min(at.now.edges - at.edges_done, SLICE);
    tally own = {0, 0, 0};
    if (at.task == THIN && GROUP == 0) {
        thin_levels(s, &shared, trace, &gathering);
    } else if (!SPLITS_EDGES && at.task == GATHER) {
        FOR_EACH_TILE (first, GATHER_TILE, at.now.size)
            gather_tile(s, at.now, first, false, &gathering);
    } else if (!SPLITS_EDGES && at.task == MARK) {
        own.edges = mark_found(s, at.now, at.found);
    } else if (SPLITS_EDGES && at.task == ADD_UP && scanned_part(at.now).x < at.now.size) {
        sum_degrees(s, at.now, gathering.sums);
    } else if (SPLITS_EDGES && at.task == SCAN && scanned_part(at.now).x < at.now.size) {
        scan_degrees(s, at.now, gathering.sums);
    } else if (SPLITS_EDGES && at.task == PROPOSE) {
        FOR_EACH_TILE (first, EDGE_TILE, slice)
            propose_tile(s, at.now, at.edges_done + first,
                         at.edges_done + min(first + EDGE_TILE, slice), first, &proposing);
    } else if (SPLITS_EDGES && at.task == DEDUPLICATE) {
        FOR_EACH_TILE (first, EDGE_TILE, slice)
            own.edges +=
                deduplicate_tile(s, first, queue + at.now.first + at.now.size + at.found, &sum);
    } else if (GOES_BOTTOM_UP && at.task == PRICE && GROUP == 0) {
        price_level(s, vertices, &own);
    } else if (GOES_BOTTOM_UP && at.task == BOTTOM_UP) {
        FOR_EACH_TILE (first, WORD_TILE, words)
            bottom_up_tile(s, first, &own, &listing);
    } else if (GOES_BOTTOM_UP && at.task == UNDO) {
        FOR_EACH_TILE (first, INDEX_TILE, words)
            undo_tile(s, first);
    } else if (GOES_BOTTOM_UP && at.task == QUEUE) {
        FOR_EACH_TILE (first, INDEX_TILE, words)
            own.edges += queue_found_tile(s, first, &sum);
    }
    add_to_total(s.total, own, &gathering.counted);
    if (get_global_id(0) == 0) {
        const tally nothing = {0, 0, 0};
        own_record->state = shared;
        if (at.task == THIN && shared.task != DONE)
            own_record->state.task = CHOOSE;
        records[(step + 1) % RECORDS].total = nothing;
    }
}
