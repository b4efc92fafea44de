/* One level of a CPU search, in each of its forms. */
#ifndef ALGOS_BFS_STEPS_H
#define ALGOS_BFS_STEPS_H

#include "algos/bfs/searcher.h"
#include "algos/runtime/cpu.h"

/* The edges that a thread takes from the virtual queue between barriers. */
enum { VIRTUAL_SLICE = 16384 };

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

/* Fills `spare` with `visited` and the next frontier. */
bottom_up_tally bottom_up(const search *search);

/* Puts the vertices that are in `visited` but not in `spare` at the queue's start. */
size_t gather_frontier(const search *search);

#endif
