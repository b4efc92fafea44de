/* One level of a CPU search, in each of its forms. */
#ifndef ALGOS_BFS_STEPS_H
#define ALGOS_BFS_STEPS_H

#include "algos/bfs/searcher.h"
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

typedef struct {
    const searcher *searcher;
    uint32_t *parents;
    uint64_t *visited, *spare;
    span frontier; /* within the queue */
} search;

ALWAYS_INLINE bool bit_is_set(const uint64_t *bitmap, uint32_t index) {
    return __atomic_load_n(&bitmap[index / 64], __ATOMIC_RELAXED) >> index % 64 & 1;
}

/* These append the next frontier to the queue, and return its end. */
size_t top_down_serial(const search *search);
size_t top_down_atomic(const search *search);
size_t top_down_virtual(const search *search);

typedef struct {
    size_t found, examined;
} bottom_up_tally;

/* Bits of one word's vertices. */
typedef struct {
    uint64_t found;
    uint64_t only; /* those with no other in-neighbour */
} hub_outcome;

/* `hubs` and `parents` start at the word's first vertex, and all 64 exist. */
hub_outcome try_hubs_avx2(const uint32_t *hubs, const uint64_t *visited, uint32_t *parents,
                          uint64_t unvisited);

/* Fills `spare` with `visited` and the next frontier. */
bottom_up_tally bottom_up(const search *search);

/* Puts the vertices that are in `visited` but not in `spare` at the queue's start. */
size_t gather_frontier(const search *search);

#endif
