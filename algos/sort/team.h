/* The threads of one parallel region. Every member runs the same code with its own rank, so a team
 * of one runs it sequentially, with no call into OpenMP. */
#ifndef ALGOS_SORT_TEAM_H
#define ALGOS_SORT_TEAM_H

#include "algos/sort/sorter.h"

#include <omp.h>

typedef struct {
    /* Ranks from `size` on have empty shares, and only wait with the others. */
    uint32_t rank, size;
    uint32_t *rows; /* SORT_BUCKETS numbers for each rank below `size`, which all can read */
} team;

static const team ALONE = {.size = 1};

/* The calling thread's place in its parallel region, where up to `wanted` threads get work. */
static inline team team_join(uint32_t wanted, uint32_t *rows) {
    return (team){(uint32_t)omp_get_thread_num(),
                  (uint32_t)min_size(wanted, (size_t)omp_get_num_threads()), rows};
}

static inline bool team_has_work_for_me(team team) {
    return team.rank < team.size;
}

static inline void team_wait(team team) {
    if (team.size > 1) {
#pragma omp barrier
    }
}

/* Shares do not meet within a cache line. */
static inline span team_share(team team, size_t count) {
    if (team.size == 1 && team.rank == 0) /* which spares short sorts two divisions */
        return (span){0, count};
    return team_has_work_for_me(team) ? span_share(count, CACHE_LINE, team.rank, team.size)
                                      : (span){count, count};
}

static inline uint32_t *team_row(team team, uint32_t rank) {
    return team.rows + (size_t)rank * SORT_BUCKETS;
}

/* The least range that holds every member's. */
key_range team_range(team team, key_range own);

static inline size_t team_min(team team, size_t own) {
    return team_range(team, (key_range){own, own}).low;
}

/* Every member has `counts` of items for each bucket. Turns them into the places where its items
 * go, and gives the buckets' ends. */
void team_place(team team, uint32_t buckets, uint32_t *counts, uint32_t *ends);

#endif
