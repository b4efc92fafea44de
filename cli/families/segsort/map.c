#include "cli/families/segsort/map.h"

#include "cli/families/registry.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_timed_strategy(const result *item) {
    return result_ok(item) && strcmp(item->family, segsort_family.name) == 0 &&
           strcmp(item->algo, "seg-auto") != 0;
}

/* Those that belong to a scenario. */
static result_list compared(result_list results) {
    const result_list timed = results_select(results, is_timed_strategy);
    const group_list inputs = results_by(timed, BY_RIVALS);
    return WHERE(item, timed, group_of(&inputs, item).count > 1);
}

group_list scenarios_in(result_list results) {
    return results_by(compared(results), BY_RIVALS);
}

double scenario_slowdown(result_list scenario, const char *strategy) {
    FOR_EACH (item, scenario) {
        if (item->algo == strategy)
            return item->time.median / results_fastest(scenario)->time.median;
    }
    return NAN;
}

/* ---- Building ---- */

static bool beats(map_tally a, map_tally b) {
    return a.runs > b.runs || (a.runs == b.runs && a.total_slowdown < b.total_slowdown);
}

static map_cell build_cell(result_list results) {
    const params *point = &results.items[0]->params;
    const group_list scenarios = results_by(results, BY_RIVALS);
    map_cell cell = {params_integer(point, "size"), max_size(params_integer(point, "segments"), 1),
                     .scenarios = scenarios.count};
    map_tally best = {0};
    map_tally built_in = {.strategy = ""};
    FOR_EACH_REF (own, results_by(results, BY_ALGO)) {
        map_tally tally = {own->items[0]->algo, .runs = own->count};
        FOR_EACH (item, *own) {
            const result *winner = results_fastest(group_of(&scenarios, item));
            tally.wins += winner == item;
            tally.total_slowdown += item->time.median / winner->time.median;
        }
        APPEND(cell, tally);
        best = beats(tally, best) ? tally : best;
        built_in = !*own->items[0]->plugin && beats(tally, built_in) ? tally : built_in;
    }
    cell.pick = best.strategy;
    cell.built_in_pick = built_in.strategy;
    return cell;
}

/* The results by their value of one axis, ascending, with the values' names. */
static group_list along(result_list results, const char *key, text_list *names) {
    const group_list groups = results_group(results_sorted(results, key), (grouping){0, KEYS(key)});
    FOR_EACH_REF (group, groups)
        APPEND(*names, result_shown(group->items[0], key));
    return groups;
}

static void build_map(map_set *maps, result_list results, const char *device) {
    strategy_map map = {results.items[0]->backend, device, .results = results};
    const group_list rows = along(results, "size", &map.rows);
    const group_list columns = along(results, "segments", &map.columns);
    FOR_EACH_REF (members, results_group(results, (grouping){0, KEYS("size", "segments")})) {
        map_cell cell = build_cell(*members);
        cell.row = group_number(&rows, members->items[0]);
        cell.column = group_number(&columns, members->items[0]);
        APPEND(map, cell);
    }
    maps_add(maps, map);
}

map_set maps_build(result_list results) {
    const result_list sources = compared(results);
    const group_list devices = results_by(sources, BY_BACKEND | BY_PROCESSOR);
    map_set maps = {0};
    FOR_EACH_REF (own, devices)
        build_map(&maps, *own, result_processor(own->items[0]));
    FOR_EACH_REF (pooled, results_by(sources, BY_BACKEND)) {
        if (group_of(&devices, pooled->items[0]).count < pooled->count)
            build_map(&maps, *pooled, MAP_ANY_DEVICE);
    }
    return maps;
}

/* ---- Picking, in a k-d tree: the middle cell splits the others by size, then by segments ---- */

static uint64_t coordinate(const map_cell *cell, bool by_segments) {
    return max_size(by_segments ? cell->segments : cell->size, 1);
}

static int compare_cells(const void *a, const void *b, void *by_segments) {
    const uint64_t x = coordinate(*(const map_cell *const *)a, *(bool *)by_segments);
    const uint64_t y = coordinate(*(const map_cell *const *)b, *(bool *)by_segments);
    return (x > y) - (x < y);
}

static void arrange(const map_cell **tree, size_t count, bool by_segments) {
    if (count < 2)
        return;
    qsort_r(tree, count, sizeof(map_cell *), compare_cells, &by_segments);
    arrange(tree, count / 2, !by_segments);
    arrange(tree + count / 2 + 1, (count - 1) / 2, !by_segments);
}

void maps_add(map_set *maps, strategy_map map) {
    map.tree = pool_new(map.count, sizeof(map_cell *));
    for (size_t i = 0; i < map.count; i++)
        map.tree[i] = &map.items[i];
    arrange(map.tree, map.count, false);
    strategy_map *kept = POOLED(map);
    APPEND(*maps, kept);
    lookup_default(&maps->by_device, joined(map.backend, "\n", map.device), kept);
    lookup_default(&maps->by_device, map.backend, kept);
}

bool map_is_pooled(const strategy_map *map) {
    return strcmp(map->device, MAP_ANY_DEVICE) == 0;
}

typedef struct {
    map_cell point;
    const map_cell *nearest; /* of equally near cells, the map's first */
    double distance;
} search;

/* `gap` and `other_gap` are how many doublings the subtree lies from the point at least, along the
 * axis that splits it and along the other one. */
static void find_nearest(search *search, const map_cell **tree, size_t count, bool by_segments,
                         double gap, double other_gap) {
    if (count == 0 || hypot(gap, other_gap) > search->distance)
        return;
    const map_cell *middle = tree[count / 2];
    double apart[2];
    for (size_t axis = 0; axis < 2; axis++)
        apart[axis] =
            log2((double)coordinate(middle, axis) / (double)coordinate(&search->point, axis));
    const double distance = hypot(apart[0], apart[1]);
    if (distance < search->distance || (distance == search->distance && middle < search->nearest)) {
        search->nearest = middle;
        search->distance = distance;
    }
    const map_cell **halves[] = {tree, tree + count / 2 + 1};
    const size_t counts[] = {count / 2, (count - 1) / 2};
    const bool near = apart[by_segments] < 0;
    find_nearest(search, halves[near], counts[near], !by_segments, other_gap, gap);
    find_nearest(search, halves[!near], counts[!near], !by_segments, other_gap, apart[by_segments]);
}

const map_cell *map_cell_at(const strategy_map *map, uint64_t size, uint64_t segments) {
    search search = {{.size = size, .segments = segments}, map->items, INFINITY};
    find_nearest(&search, map->tree, map->count, false, 0, 0);
    return search.nearest;
}

strategy_map *maps_find(const map_set *maps, const char *backend, const char *device) {
    strategy_map *map = lookup_find(&maps->by_device, joined(backend, "\n", device));
    map = map ? map : lookup_find(&maps->by_device, joined(backend, "\n", MAP_ANY_DEVICE));
    return map ? map : lookup_find(&maps->by_device, backend);
}

/* ---- Scoring ---- */

static void add_to_score(map_score *score, const strategy_map *map, result_list scenario) {
    const params *point = &scenario.items[0]->params;
    const double slowdown = scenario_slowdown(
        scenario,
        map_cell_at(map, params_integer(point, "size"), params_integer(point, "segments"))->pick);
    score->scenarios++;
    score->best += slowdown <= 1;
    score->near += slowdown <= MAP_NEAR_SLOWDOWN;
    score->unmeasured += isnan(slowdown) != 0;
    score->total_slowdown += isnan(slowdown) ? 0 : slowdown;
}

void maps_evaluate(map_set *maps, result_list results, map_score *total) {
    FOR_EACH_REF (scenario, scenarios_in(results)) {
        const result *first = scenario->items[0];
        strategy_map *own = maps_find(maps, first->backend, result_processor(first));
        strategy_map *pooled = maps_find(maps, first->backend, MAP_ANY_DEVICE);
        if (!own)
            continue;
        add_to_score(total, own, *scenario);
        add_to_score(&own->score, own, *scenario);
        if (pooled != own && map_is_pooled(pooled))
            add_to_score(&pooled->score, pooled, *scenario);
    }
}
