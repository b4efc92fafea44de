#include "algos/crs/race.h"

#include <time.h>

enum {
    HEATS_PER_WAY = 3,  /* the slowest is dropped, since an interrupt may have fallen in it */
    LEGS_PER_HEAT = 16, /* at most, since the clock can cost more than a tiny call */
    COST_SCALE = 1024,  /* a cost is the nanoseconds for so much work */
    MAX_COST = UINT32_MAX / HEATS_PER_WAY,
    /* The first rest is at least as long as both. Longer ones would make trials cheaper still, but
     * notice later when the stripes leave the cache. */
    FIRST_REST = 512 * 1024,
    FIRST_REST_NS = 60000,
};

static uint64_t now_ns(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

/* The first trials meet cold caches and page faults, so the first rests are short. A trial also
 * reads the clock twice in every call, so where work is cheap, rests are measured in time. */
static void begin_rest(race *race, const race_tuning *tuning, size_t cost) {
    const size_t timed = cost ? (size_t)FIRST_REST_NS * COST_SCALE / cost : 0;
    const size_t rest = max_size(FIRST_REST, timed)
                        << min_size(race->rests, tuning->rest_doublings);
    if (race->rests < UINT8_MAX)
        race->rests++;
    atomic_store_explicit(&race->rest_left, (uint32_t)min_size(rest, UINT32_MAX),
                          memory_order_relaxed);
}

/* A heat inherits lines that the one before has prefetched, so the order of the ways alternates. */
static uint32_t way_in_heat(uint32_t heat, uint32_t ways) {
    return heat / ways % 2 ? ways - 1 - heat % ways : heat % ways;
}

static void end_trial(race *race, const race_tuning *tuning, uint32_t ways) {
    const uint32_t holder = race_winner(race);
    uint32_t best = holder;
    uint64_t least = UINT64_MAX;
    for (uint32_t way = 0; way < ways; way++) {
        const uint64_t cost = (uint64_t)(race->total_cost[way] - race->worst_cost[way]) *
                              (way == holder ? 100 : 100 + tuning->margin_percent);
        if (cost < least) {
            best = way;
            least = cost;
        }
        race->total_cost[way] = race->worst_cost[way] = 0;
    }
    atomic_store_explicit(&race->winner, (uint8_t)best, memory_order_relaxed);
    race->heat = 0;
    begin_rest(race, tuning, least / 100 / (HEATS_PER_WAY - 1));
}

race_leg race_start(race *race, const race_tuning *tuning, uint32_t ways, size_t work) {
    ASSERT(ways <= RACE_MAX_WAYS);
    race_leg leg = {race_winner(race), .work = work};
    if (atomic_exchange_explicit(&race->timing, true, memory_order_acquire))
        return leg;
    if (race->rests == 0)
        begin_rest(race, tuning, 0);
    const uint32_t left = atomic_load_explicit(&race->rest_left, memory_order_relaxed);
    if (left == 0)
        return (race_leg){way_in_heat(race->heat, ways), min_size(work, tuning->heat_bytes), true,
                          now_ns()};
    leg.work = min_size(work, left);
    atomic_store_explicit(&race->rest_left, left - (uint32_t)leg.work, memory_order_relaxed);
    atomic_store_explicit(&race->timing, false, memory_order_release);
    return leg;
}

void race_finish(race *race, const race_tuning *tuning, uint32_t ways, race_leg leg) {
    if (!leg.timed)
        return;
    race->heat_ns = (uint32_t)min_size(race->heat_ns + (now_ns() - leg.start_ns), UINT32_MAX);
    race->heat_work = (uint32_t)min_size(race->heat_work + leg.work, UINT32_MAX);
    if (race->heat_work >= tuning->heat_bytes || ++race->heat_legs == LEGS_PER_HEAT) {
        const uint32_t cost =
            (uint32_t)min_size((size_t)race->heat_ns * COST_SCALE / race->heat_work, MAX_COST);
        race->total_cost[leg.way] += cost;
        race->worst_cost[leg.way] = (uint32_t)max_size(race->worst_cost[leg.way], cost);
        race->heat_ns = race->heat_work = race->heat_legs = 0;
        if (++race->heat >= HEATS_PER_WAY * ways)
            end_trial(race, tuning, ways);
    }
    atomic_store_explicit(&race->timing, false, memory_order_release);
}
