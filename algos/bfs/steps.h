/* One level of a CPU search, in each of its forms. */
#ifndef ALGOS_BFS_STEPS_H
#define ALGOS_BFS_STEPS_H

#include "algos/bfs/hubs.h"
#include "algos/runtime/cpu.h"

/* The edges that a thread takes from the virtual queue between barriers. More spare the bitmap's
 * lines some trips between cores, and let more duplicates through. */
enum { VIRTUAL_SLICE = 32768, MAX_OWNERS = 255 };

typedef struct {
    uint32_t vertex, parent;
} discovery;

typedef struct mailbox {
    uint32_t starts[MAX_OWNERS + 1];
    discovery sorted[VIRTUAL_SLICE], scratch[VIRTUAL_SLICE];
} mailbox;

typedef struct searcher {
    graph graph;
    pb_bfs_method method;
    uint32_t threads;
    isa_set isa; /* of those allowed, the ones in use */
    uint32_t max_degree;
    hub_index index;  /* the direct search has only its `reachable` */
    size_t reachable; /* vertices that have an in-neighbour */

    /* The workspace. */
    uint32_t *queue;       /* every top-down frontier, one after another */
    uint64_t *visited[2];  /* bitmaps; bottom-up levels go from one to the other */
    uint32_t *edge_starts; /* the virtual queue: where each frontier vertex's edges begin */
    mailbox *mailboxes;    /* one for each thread */
} searcher;

typedef struct {
    const searcher *searcher;
    uint32_t *parents;
    uint64_t *visited, *spare;
    span frontier;    /* within the queue */
    size_t unvisited; /* of the vertices that have an in-neighbour */
    bool guessed;     /* every unvisited vertex's parent has been set to its hub */
} search;

ALWAYS_INLINE bool bit_is_set(const uint64_t *bitmap, uint32_t index) {
    return __atomic_load_n(&bitmap[index / 64], __ATOMIC_RELAXED) >> index % 64 & 1;
}

/* These append the next frontier to the queue, and return its end. */
size_t top_down_serial(const search *search);
size_t top_down_atomic(const search *search);
size_t top_down_virtual(const search *search);

typedef struct {
    size_t found;
    size_t examined; /* edges, besides those to hubs */
} bottom_up_tally;

/* Fills `spare` with `visited` and the vertices whose hub is visited, and guesses parents if that
 * is still to do. All the words' vertices exist. */
void try_hubs_avx2(const search *shared, span words);

/* Fills `spare` with `visited` and the next frontier. */
bottom_up_tally bottom_up(const search *search);

/* Puts the vertices that are in `visited` but not in `spare` at the queue's start. */
size_t gather_frontier(const search *search);

#endif
