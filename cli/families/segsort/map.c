#include "cli/families/segsort/map.h"

#include "cli/families/registry.h"
#include "cli/machine/machine.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_timed_strategy(const result *item) {
    return result_ok(item) && strcmp(item->family, segsort_family.name) == 0 &&
           strcmp(item->algo, "seg-auto") != 0;
}

result_list scenario_results(result_list results) {
    const result_list timed = results_select(results, is_timed_strategy);
    const group_list inputs = results_by(timed, BY_RIVALS);
    return WHERE(item, timed, group_of(&inputs, item).count > 1);
}

group_list scenarios_in(result_list results) {
    return results_by(scenario_results(results), BY_RIVALS);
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
        map_tally tally = {own->items[0]->algo, .runs = own->count, .example = own->items[0]};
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

static strategy_map pooled_map(result_list results) {
    strategy_map map = {results.items[0]->backend,      MAP_ANY_DEVICE,    "", "",
                        .name = "all devices together", .results = results};
    const group_list rows = along(results, "size", &map.rows);
    const group_list columns = along(results, "segments", &map.columns);
    FOR_EACH_REF (members, results_group(results, (grouping){0, KEYS("size", "segments")})) {
        map_cell cell = build_cell(*members);
        cell.row = group_number(&rows, members->items[0]);
        cell.column = group_number(&columns, members->items[0]);
        APPEND(map, cell);
    }
    return map;
}

strategy_map map_build(result_list results) {
    return pooled_map(scenario_results(results));
}

/* A GPU is the same beside any CPU. */
static const char *generation_of(const result *item) {
    return device_is_gpu(&item->device) ? ""
                                        : generation_text(item->run->processor->facts.generation);
}

map_set maps_build(result_list results) {
    const result_list sources = scenario_results(results);
    const group_list devices = results_by(sources, BY_BACKEND | BY_PROCESSOR);
    map_set maps = {0};
    FOR_EACH (own, devices) {
        const result *first = own.items[0];
        strategy_map map = pooled_map(own);
        map.device = result_processor(first);
        map.generation = generation_of(first);
        map.machine = first->run->processor->label;
        map.name = result_processor_name(first);
        maps_add(&maps, map);
    }
    FOR_EACH_REF (pooled, results_by(sources, BY_BACKEND)) {
        if (group_of(&devices, pooled->items[0]).count < pooled->count)
            maps_add(&maps, pooled_map(*pooled));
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
    const char *device = interned("%s\n%s", map.backend, map.device);
    lookup_default(&maps->by_device, interned("%s\n%s\n%s", device, map.generation, map.machine),
                   kept);
    lookup_default(&maps->by_device, interned("%s\n%s", device, map.generation), kept);
    lookup_default(&maps->by_device, device, kept);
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

/* Another generation's map is no better than another device's, so the pooled one comes first. */
static strategy_map *find_map(const map_set *maps, const char *backend, const char *device,
                              const char *generation, const char *machine) {
    const char *own = interned("%s\n%s", backend, device);
    const char *pooled = interned("%s\n%s", backend, MAP_ANY_DEVICE);
    FOR_EACH (key, KEYS(interned("%s\n%s\n%s", own, generation, machine),
                        interned("%s\n%s", own, generation), interned("%s\n", own),
                        *generation ? pooled : own, pooled, own, backend)) {
        if (lookup_find(&maps->by_device, key))
            return lookup_find(&maps->by_device, key);
    }
    return NULL;
}

strategy_map *maps_find(const map_set *maps, const char *backend, const char *device) {
    return find_map(maps, backend, device, generation_text(this_cpu_generation()), "");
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
    FOR_EACH (alike, results_by(scenario_results(results), BY_BACKEND | BY_PROCESSOR)) {
        const result *first = alike.items[0];
        strategy_map *own = find_map(maps, first->backend, result_processor(first),
                                     generation_of(first), first->run->processor->label);
        strategy_map *pooled = find_map(maps, first->backend, MAP_ANY_DEVICE, "", "");
        FOR_EACH (scenario, own ? results_by(alike, BY_RIVALS) : (group_list){0}) {
            add_to_score(total, own, scenario);
            add_to_score(&own->score, own, scenario);
            if (pooled != own && map_is_pooled(pooled))
                add_to_score(&pooled->score, pooled, scenario);
        }
    }
}

/* More machines than this would hardly change a map, and would make scoring them all quadratic. */
enum { MOST_TRAINING_GROUPS = 16 };

static result_list all_but(const group_list *groups, const result *own, uint32_t by) {
    result_list others = {0};
    for (size_t i = 0, taken = 0; i < groups->count && taken < MOST_TRAINING_GROUPS; i++) {
        const bool is_other = !same_group((grouping){.by = by}, groups->items[i].items[0], own);
        FOR_EACH (item, is_other ? groups->items[i] : (result_list){0})
            APPEND(others, item);
        taken += is_other;
    }
    return scenario_results(others);
}

map_score map_score_left_out(const group_list *everywhere, result_list results) {
    result_list others = all_but(everywhere, results.items[0], BY_MACHINE);
    if (!others.count)
        others = all_but(everywhere, results.items[0], BY_MACHINE | BY_PROCESSOR);
    map_set maps = {0};
    map_score score = {0};
    if (others.count)
        maps_add(&maps, pooled_map(others));
    maps_evaluate(&maps, results, &score);
    return score;
}
