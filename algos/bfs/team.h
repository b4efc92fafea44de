/* The threads of a search's one parallel region. Each runs the whole search with its own copy of
 * the state, and they agree on every choice by adding up tallies. A team of one runs the same code
 * with no call into OpenMP, so the caller may be inside a region of its own. */
#ifndef ALGOS_BFS_TEAM_H
#define ALGOS_BFS_TEAM_H

#include "algos/runtime/cpu.h"

typedef struct {
    size_t vertices, edges;
    const uint32_t *list; /* of the vertices, if others are to read it */
    int64_t debt;         /* of a bottom-up level */
    bool overran;
    /* These are not summed. They say where a member that has run levels alone has stopped. */
    bool is_regular;
    size_t frontier, levels;
} tally;

/* Two, so that a thread can write its next while others still read its last. */
typedef struct {
    _Alignas(CACHE_LINE) tally tally;
} tally_pair[2];

typedef struct {
    uint32_t rank, size;
    tally_pair *tallies; /* by rank */
    size_t exchanges;
} team;

static inline void team_wait(const team *team) {
    if (team->size > 1) {
#pragma omp barrier
    }
}

/* What a member gave to the last team_sum(). */
static inline tally team_tally(const team *team, uint32_t rank) {
    return team->tallies[rank][team->exchanges % 2].tally;
}

static inline tally team_sum_before(const team *team, uint32_t rank) {
    tally sum = {0};
    while (rank-- > 0) {
        sum.vertices += team_tally(team, rank).vertices;
        sum.edges += team_tally(team, rank).edges;
        sum.debt += team_tally(team, rank).debt;
        sum.overran |= team_tally(team, rank).overran;
    }
    return sum;
}

/* Waits for every member. */
static inline tally team_sum(team *team, tally own) {
    team->tallies[team->rank][++team->exchanges % 2].tally = own;
    team_wait(team);
    return team_sum_before(team, team->size);
}

static inline span team_share(const team *team, size_t count, size_t grain) {
    return span_share(count, grain, team->rank, team->size);
}

#endif
