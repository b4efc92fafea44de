/* Top-down expansion with no branch on what an arc finds, and what it shares with expand.c. */
#ifndef ALGOS_BFS_BATCHES_H
#define ALGOS_BFS_BATCHES_H

#include "algos/bfs/steps.h"

/* Threads may expand parts of one level at once, so labels and words of the bitmap are read and
 * written whole. */
#define LOAD(place) __atomic_load_n(place, __ATOMIC_RELAXED)
#define STORE(place, value) __atomic_store_n(place, value, __ATOMIC_RELAXED)

/* The vertices to expand. Those up to `level_end` may be prefetched. */
typedef struct {
    const uint32_t *first, *end, *level_end;
} vertex_run;

typedef struct {
    uint32_t *next;       /* where the next vertex that is found goes */
    const uint32_t *full; /* once `next` is here, every vertex has been reached */
    size_t edges;         /* met so far; exact only if `most_edges` is not SIZE_MAX */
    size_t most_edges;    /* expansion stops once it has met more */
} found_list;

ALWAYS_INLINE ptrdiff_t look_ahead(const search *search) {
    return (ptrdiff_t)search->searcher->tuning->top_down_look_ahead;
}

/* A list is fetched `ahead` vertices before its turn, and its bounds twice as many. */
ALWAYS_INLINE void prefetch_ahead(adjacency out, const uint32_t *at, const uint32_t *level_end,
                                  ptrdiff_t ahead) {
    if (level_end - at <= 2 * ahead)
        return;
    const uint32_t *list = out.ends + out.offsets[at[ahead]];
    __builtin_prefetch(&out.offsets[at[2 * ahead]]);
    __builtin_prefetch(list);
    __builtin_prefetch(list + 7);
}

/* Returns how many arcs led to a vertex that was unvisited when their batch began. */
size_t expand_in_batches(const search *search, vertex_run run, found_list *found);

#endif
