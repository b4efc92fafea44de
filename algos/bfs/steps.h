/* The state of a CPU search, and its levels in each of their forms. Every member of the team calls
 * each step, and returns from it with the same state. */
#ifndef ALGOS_BFS_STEPS_H
#define ALGOS_BFS_STEPS_H

#include "algos/bfs/hubs.h"
#include "algos/bfs/team.h"

enum {
    /* The edges that a thread takes from the virtual queue between barriers. More spare the
     * bitmap's lines some trips between cores, and let more duplicates through. */
    VIRTUAL_SLICE = 32768,
    MAX_TEAM = 256,
    LANES = 4, /* counters for each owner, so that neighbouring candidates do not wait on one */
    /* The most that a thread takes in a thin level. It has room for two frontiers of this size. */
    THIN_EDGES = 1 << 18,
    WORDS_PER_LINE = CACHE_LINE / sizeof(uint64_t),
};

typedef struct {
    uint32_t vertex, parent;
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

typedef struct {
    const searcher *searcher;
    team team;
    pb_bfs_observer observer; /* only rank 0 may call it */
    uint32_t *parents;
    uint64_t *visited, *spare;
    uint64_t *earlier; /* what `visited` was before the last bottom-up level */
    span frontier;     /* within the queue */
    /* The team's count of places reserved in the queue, and what it was when the level began. */
    size_t *reserved, reserved_before;
    /* The same for what bottom-up levels owe, in edges. */
    int64_t *debt, debt_before;
    size_t wasted_edges;  /* examined by a level that was given up, and not yet reported */
    size_t reached;       /* vertices that have been visited */
    size_t reachable;     /* 0 until it is needed */
    bool guessed;         /* every unvisited vertex's parent has been set to its hub */
    size_t batched_turns; /* that thin levels still take before they try branches again */
} search;

ALWAYS_INLINE bool bit_is_set(const uint64_t *bitmap, uint32_t index) {
    return __atomic_load_n(&bitmap[index / 64], __ATOMIC_RELAXED) >> index % 64 & 1;
}

static inline size_t frontier_size(const search *search) {
    return search->frontier.end - search->frontier.begin;
}

/* This thread's part of a bitmap. */
static inline span own_words(const search *search) {
    return team_share(&search->team, bitmap_words(search->searcher->graph.vertices),
                      WORDS_PER_LINE);
}

/* These append the next frontier to the queue, and return its size. */
size_t top_down_serial(search *search);
size_t top_down_atomic(search *search);
size_t top_down_virtual(search *search);

/* The vertices that one thread's thin frontier has room for. */
static inline size_t thin_capacity(const graph *graph) {
    return min_size(graph->vertices, THIN_EDGES) + 1;
}

/* Runs top-down levels until the frontier is empty, or a thread's share of it has more than
 * `most_edges`. Every unvisited vertex's parent must be PB_NO_PARENT. */
void thin_levels(search *search, size_t most_edges);

/* Fills `spare` with `visited` and the vertices whose hub is visited, and guesses parents if that
 * is still to do. All the words' vertices exist. */
void try_hubs_avx2(const search *shared, span words);

/* Fills `spare` with `visited` and the next frontier. It gives that frontier's size, and the edges
 * examined besides those to hubs. It may overrun the budget that `price` sets instead. */
tally bottom_up(search *search, size_t price, size_t unvisited);

/* Makes the vertices that are in `visited` but not in `earlier` the frontier. */
void gather_frontier(search *search);

#endif
