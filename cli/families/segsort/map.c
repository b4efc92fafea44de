#include "cli/families/segsort/map.h"

#include "datasets/support/memory.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *device_key(const char *backend, const char *device) {
    return interned("%s\n%s", backend, device);
}

bool map_is_pooled(const strategy_map *map) {
    return strcmp(map->device, MAP_ANY_DEVICE) == 0;
}

double cell_mean_slowdown(const map_cell *cell, seg_strategy strategy) {
    return round(1000 * cell->total_slowdowns[strategy] / (double)cell->runs[strategy]) / 1000;
}

/* ---- Building ---- */

static void add_to_cell(map_cell *cell, const scenario *source) {
    cell->scenarios++;
    cell->wins[source->best]++;
    cell->pick = 0;
    for (seg_strategy s = 0; s < SEG_STRATEGY_COUNT; s++) {
        if (!isnan(source->slowdowns[s])) {
            cell->runs[s]++;
            cell->total_slowdowns[s] += source->slowdowns[s];
        }
        if (cell->runs[s] > cell->runs[cell->pick] ||
            (cell->runs[s] == cell->runs[cell->pick] &&
             cell->total_slowdowns[s] < cell->total_slowdowns[cell->pick]))
            cell->pick = s;
    }
}

static int compare_values(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

static void keep_distinct(quantity_list *list) {
    qsort(list->values, list->count, sizeof(uint64_t), compare_values);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (kept == 0 || list->values[i] != list->values[kept - 1])
            list->values[kept++] = list->values[i];
    }
    list->count = kept;
}

static size_t place_in(quantity_list list, uint64_t value) {
    const uint64_t *found = bsearch(&value, list.values, list.count, sizeof value, compare_values);
    return (size_t)(found - list.values);
}

static void fill_cells(strategy_map *map) {
    const size_t most = map->sources.count;
    map->cells.items = array_new(most, sizeof(map_cell));
    map->rows = (quantity_list){array_new(most, sizeof(uint64_t)), most};
    map->columns = (quantity_list){array_new(most, sizeof(uint64_t)), most};
    lookup cells = {0};
    for (size_t i = 0; i < most; i++) {
        const params *point = &map->sources.items[i].example->params;
        const uint64_t size = map->rows.values[i] = params_integer(point, "size");
        const uint64_t segments = map->columns.values[i] =
            max_size(params_integer(point, "segments"), 1);
        void **cell = lookup_entry(&cells, interned("%" PRIu64 " %" PRIu64, size, segments));
        if (!*cell) {
            map->cells.items[map->cells.count] = (map_cell){.size = size, .segments = segments};
            *cell = &map->cells.items[map->cells.count++];
        }
        add_to_cell(*cell, &map->sources.items[i]);
    }
    lookup_free(&cells, NULL);
    keep_distinct(&map->rows);
    keep_distinct(&map->columns);
    for (map_cell *cell = map->cells.items; cell < map->cells.items + map->cells.count; cell++) {
        cell->row = place_in(map->rows, cell->size);
        cell->column = place_in(map->columns, cell->segments);
    }
}

static void add_source(map_set *maps, const scenario *source, const char *device,
                       const char *device_type) {
    const char *backend = source->example->backend;
    void **map = lookup_entry(&maps->by_device, device_key(backend, device));
    if (!*map) {
        maps->items[maps->count] = (strategy_map){backend, device, .device_type = device_type};
        *map = &maps->items[maps->count++];
    }
    scenarios_add(&((strategy_map *)*map)->sources, *source);
}

map_set maps_build(scenario_list scenarios) {
    /* Each scenario can start a map of its own, and a pooled one. */
    map_set maps = {.items = array_new(2 * scenarios.count, sizeof(strategy_map))};
    for (size_t i = 0; i < scenarios.count; i++) {
        const result *example = scenarios.items[i].example;
        add_source(&maps, &scenarios.items[i], result_processor(example),
                   example->device_times.type);
    }
    lookup seen = {0};
    lookup pooled = {0};
    for (size_t i = 0; i < maps.count; i++) {
        if (!lookup_is_new(&seen, maps.items[i].backend))
            *lookup_entry(&pooled, maps.items[i].backend) = &pooled;
    }
    for (size_t i = 0; i < scenarios.count; i++) {
        if (lookup_find(&pooled, scenarios.items[i].example->backend))
            add_source(&maps, &scenarios.items[i], MAP_ANY_DEVICE, "");
    }
    lookup_free(&seen, NULL);
    lookup_free(&pooled, NULL);
    for (size_t i = 0; i < maps.count; i++)
        fill_cells(&maps.items[i]);
    maps_index(&maps);
    return maps;
}

void maps_free(map_set *maps) {
    for (size_t i = 0; i < maps->count; i++) {
        free(maps->items[i].cells.items);
        free(maps->items[i].tree);
        free(maps->items[i].sources.items);
        free(maps->items[i].rows.values);
        free(maps->items[i].columns.values);
    }
    free(maps->items);
    lookup_free(&maps->by_device, NULL);
}

/* ---- Picking, in a k-d tree: the middle cell splits the others by size, then by segments ---- */

static uint64_t coordinate(const map_cell *cell, bool by_segments) {
    return max_size(by_segments ? cell->segments : cell->size, 1);
}

static int compare_cells(const void *a, const void *b, void *by_segments) {
    return compare_values(
        &(uint64_t){coordinate(*(const map_cell *const *)a, *(bool *)by_segments)},
        &(uint64_t){coordinate(*(const map_cell *const *)b, *(bool *)by_segments)});
}

static void arrange(const map_cell **tree, size_t count, bool by_segments) {
    if (count < 2)
        return;
    qsort_r(tree, count, sizeof(map_cell *), compare_cells, &by_segments);
    arrange(tree, count / 2, !by_segments);
    arrange(tree + count / 2 + 1, (count - 1) / 2, !by_segments);
}

void maps_index(map_set *maps) {
    /* Backwards, so that the first map of each kind is the one that stays. */
    for (size_t i = maps->count; i-- > 0;) {
        strategy_map *map = &maps->items[i];
        *lookup_entry(&maps->by_device, device_key(map->backend, map->device)) = map;
        *lookup_entry(&maps->by_device, map->backend) = map;
        map->tree = array_new(map->cells.count, sizeof(map_cell *));
        for (size_t c = 0; c < map->cells.count; c++)
            map->tree[c] = &map->cells.items[c];
        arrange(map->tree, map->cells.count, false);
    }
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

seg_strategy map_pick(const strategy_map *map, uint64_t size, uint64_t segments) {
    search search = {{.size = size, .segments = segments}, map->cells.items, INFINITY};
    find_nearest(&search, map->tree, map->cells.count, false, 0, 0);
    return search.nearest->pick;
}

strategy_map *maps_find(const map_set *maps, const char *backend, const char *device) {
    strategy_map *map = lookup_find(&maps->by_device, device_key(backend, device));
    map = map ? map : lookup_find(&maps->by_device, device_key(backend, MAP_ANY_DEVICE));
    return map ? map : lookup_find(&maps->by_device, backend);
}

/* ---- Scoring ---- */

static void add_to_score(map_score *score, const strategy_map *map, const scenario *test) {
    const params *point = &test->example->params;
    const double slowdown = test->slowdowns[map_pick(map, params_integer(point, "size"),
                                                     params_integer(point, "segments"))];
    score->scenarios++;
    score->best += slowdown <= 1;
    score->near += slowdown <= MAP_NEAR_SLOWDOWN;
    score->unmeasured += isnan(slowdown) != 0;
    score->total_slowdown += isnan(slowdown) ? 0 : slowdown;
}

void maps_evaluate(map_set *maps, scenario_list scenarios, map_score *total) {
    for (size_t i = 0; i < scenarios.count; i++) {
        const scenario *test = &scenarios.items[i];
        strategy_map *own =
            maps_find(maps, test->example->backend, result_processor(test->example));
        strategy_map *pooled = maps_find(maps, test->example->backend, MAP_ANY_DEVICE);
        if (!own)
            continue;
        add_to_score(total, own, test);
        add_to_score(&own->score, own, test);
        if (pooled != own && map_is_pooled(pooled))
            add_to_score(&pooled->score, pooled, test);
    }
}
