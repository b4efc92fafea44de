/* The state of a CPU search, and the steps that searcher.c chooses among. Unless it says otherwise,
 * every member of the team calls a step, and returns from it with the same state.
 *
 * A vertex's label is what the caller asked for: its parent or its depth. Which vertices have been
 * visited is known from the labels, from a bitmap, or from both. visited.c converts between them.
 */
#ifndef ALGOS_BFS_STEPS_H
#define ALGOS_BFS_STEPS_H

#include "algos/bfs/hubs.h"
#include "algos/bfs/team.h"

/* The only label that has its top bit set. */
#define NO_LABEL UINT32_MAX

enum {
    VIRTUAL_SLICE = 32768, /* the most edges that a thread takes between barriers */
    MAX_TEAM = 256,
    LANES = 4, /* counters for each owner, so that neighbouring candidates do not wait on one */
    /* The most that a thread takes in a thin level. It has room for two frontiers of this size. */
    THIN_EDGES = 1 << 18,
    WORDS_PER_LINE = CACHE_LINE / sizeof(uint64_t),
};

typedef struct {
    uint32_t vertex, label;
} discovery;

typedef struct mailbox {
    uint32_t starts[MAX_TEAM * LANES + 1];
    discovery sorted[VIRTUAL_SLICE], scratch[VIRTUAL_SLICE];
} mailbox;

typedef struct searcher {
    const bfs_tuning *tuning;
    graph graph;
    pb_bfs_method method;
    uint32_t threads;
    isa_set isa;      /* of those allowed, the ones in use */
    hub_index index;  /* without hubs, only its `reachable` is there, and lies in the workspace */
    size_t reachable; /* vertices that have an in-neighbour, if there are hubs */

    /* The workspace. */
    uint32_t *queue;       /* top-down frontiers, one after another */
    uint64_t *visited[3];  /* bitmaps; bottom-up levels go from one to the next */
    uint32_t *edge_starts; /* the virtual queue: where each frontier vertex's edges begin */
    mailbox *mailboxes;    /* one for each thread */
    uint32_t *thin_frontiers;
    tally_pair *tallies;
} searcher;

/* What a thread's latest probe of the graph has found, as expand.c explains. */
typedef struct {
    bool is_regular;   /* branches on its arcs are predicted */
    bool is_scattered; /* batches need prefetching */
    bool is_remote;    /* even branches do */
    bool needs_bitmap; /* the labels are out of cache */
    size_t holds_for;  /* so many more vertices, until the next probe */
} arc_pattern;

typedef struct {
    const searcher *searcher;
    team team;
    pb_bfs_observer observer; /* only rank 0 may call it */
    uint32_t *labels;
    uint32_t parent_mask; /* all ones if labels are parents, and 0 if they are depths */
    uint32_t depth;       /* of the vertices that the next level finds */
    span frontier;        /* within the queue */
    size_t reached;       /* vertices that have been visited; after thin_levels(), at least these */

    bool labels_are_exact; /* every unvisited vertex has NO_LABEL */
    bool guessed;          /* every unvisited vertex has the label that its hub would give it */
    /* `visited` may lack this many of the last vertices in the queue, or any if it is SIZE_MAX. */
    size_t unmarked;
    uint64_t *visited, *spare;
    uint64_t *earlier; /* what `visited` was before the last bottom-up level */
    size_t reachable;  /* vertices that have an in-neighbour; 0 until it is needed */

    /* The team's count of places reserved in the queue, and what it was when the level began. */
    size_t *reserved, reserved_before;
    /* The same for the work that bottom-up levels have done beyond their budget. */
    int64_t *debt, debt_before;
    size_t wasted_edges; /* examined by a level that was given up, and not yet reported */
    arc_pattern pattern; /* this thread's own */
    bool is_regular;     /* rank 0's pattern is regular and not remote */
} search;

/* The label of a vertex that is found from `parent`. */
ALWAYS_INLINE uint32_t label_from(const search *search, uint32_t parent) {
    return (parent & search->parent_mask) | (search->depth & ~search->parent_mask);
}

ALWAYS_INLINE bool bit_is_set(const uint64_t *bitmap, uint32_t index) {
    return __atomic_load_n(&bitmap[index / 64], __ATOMIC_RELAXED) >> index % 64 & 1;
}

static inline size_t frontier_size(const search *search) {
    return search->frontier.end - search->frontier.begin;
}

/* A search stops once it has reached every vertex, unless an observer expects all of its levels. */
static inline size_t left_to_reach(const search *search) {
    return search->searcher->graph.vertices - search->reached + (search->observer.level != NULL);
}

/* This thread's part of a bitmap. */
static inline span own_words(const search *search) {
    return team_share(&search->team, bitmap_words(search->searcher->graph.vertices),
                      WORDS_PER_LINE);
}

/* Tells the observer of a top-down level that is about to run, or of a bottom-up one that has. */
static inline void report_level(search *search, bool bottom_up, size_t frontier, size_t examined) {
    if (search->team.rank == 0)
        bfs_observe(search->observer, bottom_up, frontier, search->wasted_edges + examined);
    search->wasted_edges = 0;
}

static inline void report_top_down(search *search) {
    size_t edges = 0;
    for (size_t at = search->frontier.begin; search->observer.level && at < search->frontier.end;
         at++)
        edges += degree_of(search->searcher->graph.out, search->searcher->queue[at]);
    report_level(search, false, frontier_size(search), edges);
}

/* ---- visited.c ---- */

/* Where a plain queue has stopped. The frontier is the last `frontier` of the `reached` vertices in
 * the queue. */
typedef struct {
    uint32_t reached, frontier;
    uint32_t depth; /* of the vertices that the next level finds */
} search_start;

void start_search(search *search, uint32_t root);
void resume_search(search *search, search_start start);
void make_labels_exact(search *search);
void make_bitmap_exact(search *search);

/* Makes the vertices that are in `visited` but not in `earlier` the frontier. */
void gather_frontier(search *search);

/* ---- Top-down levels that go by the labels, which must be exact ---- */

/* queue.c: one thread runs levels until the search is over or a frontier has `too_wide` vertices.
 * That limit falls if the frontiers shrink. It runs at least one level. */
void queue_levels(search *search, size_t too_wide);

/* thin.c: the team runs levels until the frontier is too small to share, or a thread's part of it
 * has more than `most_edges`. Returns whether that happened. */
bool thin_levels(search *search, size_t most_edges);

/* The vertices that one thread's thin frontier has room for. */
static inline size_t thin_capacity(const graph *graph) {
    return min_size(graph->vertices, THIN_EDGES) + 1;
}

/* ---- top_down.c: levels that go by the bitmap, which must be exact ---- */

/* These append the next frontier to the queue, and return its size. */
size_t top_down_serial(search *search);
size_t top_down_atomic(search *search);
size_t top_down_virtual(search *search);

/* ---- bottom_up.c, which needs an exact bitmap too ---- */

/* Without hubs, a list is probed without branches in two rounds, and only then scanned. */
enum { FIRST_PROBES = 2, SECOND_PROBES = 4 };

/* What a level may cost, in the time of testing one arc: `price`, and `per_found` more for each
 * vertex that it finds. Each list that it starts on costs `per_scan`. */
typedef struct {
    size_t price, per_found, per_scan;
} budget;

/* Fills `spare` with `visited` and the next frontier. It gives that frontier's size, and the edges
 * examined besides those to hubs, unless it overruns the budget. */
tally bottom_up(search *search, budget budget);

/* Fills `spare` with `visited` and the vertices whose hub is visited, and guesses labels if that is
 * still to do. All the words' vertices exist. */
void try_hubs_avx2(const search *shared, span words);

#endif
