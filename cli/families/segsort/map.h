/* Recommendation maps. A map document holds one map for each back end and device, and a map holds
 * one strategy for each size and segment count that was measured. docs/segsort.md has the format.
 */
#ifndef CLI_FAMILIES_SEGSORT_MAP_H
#define CLI_FAMILIES_SEGSORT_MAP_H

#include "cli/families/segsort/scenarios.h"

/* The device of a map that pools all the devices of its back end. */
#define MAP_ANY_DEVICE "any"

/* Each cell gets the strategy with the lowest mean slowdown, of those that ran most often. */
cJSON *map_build(scenario_list scenarios);

/* NULL with ERROR_INPUT, naming the file and the place. */
cJSON *map_read(const char *path, pb_error *error);
bool map_validate(const cJSON *document, pb_error *error);

/* The device's own map; or else the pooled one, or another device's; or else NULL. */
const cJSON *map_for(const cJSON *document, const char *backend, const char *device);

/* The pick of the cell nearest to a point, by the ratios of size and segment count. */
seg_strategy map_pick(const cJSON *map, const cJSON *params);

typedef struct {
    size_t scenarios, best, near;
    size_t unmeasured; /* where the pick has no time: a miss, and left out of the mean */
    double total_slowdown;
} map_score;

#define MAP_NEAR_SLOWDOWN 1.5

/* Scores `map` on the scenarios that it would serve, or with NULL, the whole document. */
map_score map_evaluate(const cJSON *document, const cJSON *map, scenario_list scenarios);

static inline double map_mean_slowdown(map_score score) {
    return score.total_slowdown / (double)(score.scenarios - score.unmeasured);
}

/* A map's distinct values of "size" or "segments", ascending. Free `values`. */
quantity_list map_axis(const cJSON *map, const char *key);
size_t map_axis_index(quantity_list axis, uint64_t value);

#endif
