/* The threads of a search's one parallel region. Each runs the whole search with its own copy of
 * the state, and they agree on every choice by adding up tallies. A team of one runs the same code
 * with no call into OpenMP, so the caller may be inside a region of its own. */
#ifndef ALGOS_BFS_TEAM_H
#define ALGOS_BFS_TEAM_H

#include "algos/runtime/cpu.h"

typedef struct {
    size_t vertices, edges;
    const uint32_t *list; /* of the vertices, if others are to read it */
} tally;

/* Two, so that a thread can write its next while others still read its last. */
typedef struct {
    _Alignas(CACHE_LINE) tally tally;
} tally_pair[2];

/* They only grow. Each thread keeps track of where a level's numbers begin. */
typedef struct {
    _Alignas(CACHE_LINE) size_t tickets;
    _Alignas(CACHE_LINE) size_t queued;
} team_counters;

typedef struct {
    uint32_t rank, size;
    tally_pair *tallies; /* by rank */
    team_counters *counters;
    size_t exchanges, first_ticket;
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

/* Hands out [0, count) in tasks of `grain`, to whoever asks first. Every member must ask until it
 * gets false, and then wait for the others. */
static inline bool team_take(team *team, size_t count, size_t grain, span *task) {
    const size_t ticket = __atomic_fetch_add(&team->counters->tickets, 1, __ATOMIC_RELAXED);
    const size_t first = (ticket - team->first_ticket) * grain;
    *task = (span){first, min_size(first + grain, count)};
    if (first >= count)
        team->first_ticket += divide_up(count, grain) + team->size;
    return first < count;
}

#endif
