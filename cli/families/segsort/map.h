/* Recommendation maps. There is one for each back end and device, and it holds one strategy for
 * each size and segment count that was measured. docs/segsort.md has the file's format.
 *
 * A strategy is any segmented sort but seg-auto, built in or not, and its name is interned.
 * A scenario is the strategies' results for one input on one back end and device, and a strategy's
 * slowdown there is its time over the best one's. */
#ifndef CLI_FAMILIES_SEGSORT_MAP_H
#define CLI_FAMILIES_SEGSORT_MAP_H

#include "cli/analysis/group.h"

/* The device of a map that pools all the devices of its back end. */
#define MAP_ANY_DEVICE "any"
#define MAP_NEAR_SLOWDOWN 1.5

/* The results that belong to a scenario. */
result_list scenario_results(result_list results);
/* The scenarios in which at least two strategies have a time. */
group_list scenarios_in(result_list results);

double scenario_slowdown(result_list scenario, const char *strategy); /* or NaN */

typedef struct {
    const char *strategy;
    size_t runs, wins;
    double total_slowdown;
    const result *example; /* one of its results in the cell */
} map_tally;

typedef struct {
    uint64_t size, segments;
    const char *pick;
    const char *built_in_pick; /* the best that seg-auto can call, or "" */
    /* Only in a map that was built, and not read. */
    size_t row, column, scenarios;
    map_tally *items;
    size_t count;
} map_cell;

typedef struct {
    size_t scenarios, best, near;
    size_t unmeasured; /* where the pick has no time: a miss, and left out of the mean */
    double total_slowdown;
} map_score;

typedef struct {
    const char *backend, *device;
    const char *generation, *machine; /* of the CPU, and the machine's label; each may be "" */
    map_cell *items;
    size_t count;
    const map_cell **tree; /* the cells, arranged for finding the nearest */
    map_score score;
    /* Only in a map that was built. */
    const char *name; /* of its processor */
    result_list results;
    text_list rows, columns; /* the sizes and the segment counts, ascending */
} strategy_map;

typedef struct {
    strategy_map **items;
    size_t count;
    lookup by_device;
} map_set;

/* Each cell gets the strategy with the lowest mean slowdown, of those that ran most often. */
map_set maps_build(result_list results);

/* One map for all these results, whichever devices they are from. Some must be in a scenario. */
strategy_map map_build(result_list results);
/* Adds a map that has all its cells. */
void maps_add(map_set *maps, strategy_map map);

/* For this machine: the device's own map; or else the pooled one, or another device's; or else
 * NULL. */
strategy_map *maps_find(const map_set *maps, const char *backend, const char *device);

bool map_is_pooled(const strategy_map *map);

/* The nearest cell, by the ratios of size and segment count. */
const map_cell *map_cell_at(const strategy_map *map, uint64_t size, uint64_t segments);

/* Scores each map on the scenarios that it would serve, and adds them all to `total`. */
void maps_evaluate(map_set *maps, result_list results, map_score *total);

/* Scores the results on a map that is made without their machine, or if that is the only one,
 * without their device. `everywhere` has a group for each machine and device. */
map_score map_score_left_out(const group_list *everywhere, result_list results);

static inline double map_mean_slowdown(map_score score) {
    return score.total_slowdown / (double)(score.scenarios - score.unmeasured);
}

/* These fail with ERROR_INPUT, naming the place. */
bool maps_read(map_set *maps, const char *path, error_info *error);
bool maps_parse(map_set *maps, const char *text, error_info *error);

/* `basis` says which results the maps were scored on. */
bool maps_write(const map_set *maps, map_score total, const char *basis, output *output,
                error_info *error);

#endif
