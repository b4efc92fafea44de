/* Chooses among ways of doing the same work by timing them on the caller's own data.
 *
 * The winner of the last trial does nearly all the work, untimed. Now and then comes a new trial,
 * in which the ways take turns, a few heats each. A heat is a fixed amount of work, which may be
 * part of one call or several whole ones. No work is done twice, so a trial costs only what the
 * slower ways lose in it. Way 0 runs until the first trial. */
#ifndef ALGOS_CRS_RACE_H
#define ALGOS_CRS_RACE_H

#include "algos/runtime/tuning/crs.h"

#include <stdatomic.h>

enum { RACE_MAX_WAYS = 5 };

/* It starts as zeros. Threads may share one, but its cache line then moves between their cores. */
typedef struct {
    _Alignas(CACHE_LINE) _Atomic uint32_t rest_left; /* work until the next trial */
    _Atomic uint8_t winner;
    atomic_bool timing; /* the thread that sets this owns the fields below */
    uint8_t rests, heat, heat_legs;
    uint32_t heat_work, heat_ns;
    uint32_t total_cost[RACE_MAX_WAYS], worst_cost[RACE_MAX_WAYS];
} race;

static inline uint32_t race_winner(const race *race) {
    return atomic_load_explicit(&race->winner, memory_order_relaxed);
}

/* Whether the winner may do all of `work`, which then counts as done. If threads overwrite each
 * other's counts, a trial only comes later. */
static inline bool race_rests_for(race *race, size_t work) {
    const uint32_t left = atomic_load_explicit(&race->rest_left, memory_order_relaxed);
    if (work > left)
        return false;
    atomic_store_explicit(&race->rest_left, left - (uint32_t)work, memory_order_relaxed);
    return true;
}

/* The next part of a call. */
typedef struct {
    uint32_t way;
    size_t work; /* the caller may round this, and says in race_finish() what it did */
    bool timed;
    uint64_t start_ns;
} race_leg;

race_leg race_start(race *race, const race_tuning *tuning, uint32_t ways, size_t work);
void race_finish(race *race, const race_tuning *tuning, uint32_t ways, race_leg leg);

#endif
