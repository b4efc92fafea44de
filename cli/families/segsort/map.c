#include "cli/families/segsort/map.h"

#include "cli/report/validate.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAP_FORMAT "pbench-map"
enum { MAP_VERSION = 1 };

typedef struct {
    cJSON *json;
    size_t scenarios, runs[SEG_STRATEGY_COUNT], wins[SEG_STRATEGY_COUNT];
    double slowdowns[SEG_STRATEGY_COUNT];
} cell;

static cJSON *find_map(const cJSON *document, const char *backend, const char *device) {
    cJSON *map = NULL;
    cJSON_ArrayForEach (map, json_get(document, "maps")) {
        if (json_is(map, "backend", backend) && (!device || json_is(map, "device", device)))
            return map;
    }
    return NULL;
}

static void write_cell(const cell *cell) {
    seg_strategy pick = 0;
    cJSON *strategies = cJSON_CreateObject();
    for (seg_strategy s = 0; s < SEG_STRATEGY_COUNT; s++) {
        if (cell->runs[s] > cell->runs[pick] ||
            (cell->runs[s] == cell->runs[pick] && cell->slowdowns[s] < cell->slowdowns[pick]))
            pick = s;
        if (!cell->runs[s])
            continue;
        cJSON *entry = cJSON_AddObjectToObject(strategies, strategy_names[s]);
        json_set_integer(entry, "wins", cell->wins[s]);
        json_set_number(entry, "mean_slowdown",
                        round(1000 * cell->slowdowns[s] / (double)cell->runs[s]) / 1000);
    }
    json_set_text(cell->json, "pick", strategy_names[pick]);
    json_set_integer(cell->json, "scenarios", cell->scenarios);
    json_set(cell->json, "strategies", strategies);
}

static void add_scenario(cJSON *document, lookup *cells, const scenario *scenario,
                         const char *device) {
    cJSON *map = find_map(document, scenario_backend(scenario), device);
    if (!map) {
        map = json_add_object(json_get(document, "maps"));
        json_set_text(map, "backend", scenario_backend(scenario));
        json_set_text(map, "device", device);
        cJSON_AddArrayToObject(map, "cells");
    }
    const uint64_t size = json_integer(scenario->example->params, "size");
    const uint64_t segments = max_size(json_integer(scenario->example->params, "segments"), 1);
    char *key = text_new("%p/%" PRIu64 "/%" PRIu64, (void *)map, size, segments);
    void **slot = lookup_slot(cells, key);
    free(key);
    cell *own = *slot = *slot ? *slot : array_new(1, sizeof *own);
    if (own->scenarios++ == 0) {
        own->json = json_add_object(json_get(map, "cells"));
        json_set_integer(own->json, "size", size);
        json_set_integer(own->json, "segments", segments);
    }
    own->wins[scenario->best]++;
    for (seg_strategy s = 0; s < SEG_STRATEGY_COUNT; s++) {
        own->runs[s] += isnan(scenario->ns[s]) ? 0 : 1;
        own->slowdowns[s] += isnan(scenario->ns[s]) ? 0 : scenario_slowdown(scenario, s);
    }
    write_cell(own);
}

static bool has_several_devices(const cJSON *document, const char *backend) {
    const cJSON *map = find_map(document, backend, NULL);
    while ((map = map->next) && !json_is(map, "backend", backend)) {
    }
    return map != NULL;
}

cJSON *map_build(scenario_list scenarios) {
    cJSON *document = cJSON_CreateObject();
    json_set_text(document, "format", MAP_FORMAT);
    json_set_integer(document, "version", MAP_VERSION);
    cJSON_AddArrayToObject(document, "maps");
    lookup cells = {0};
    const scenario *end = scenarios.items + scenarios.count;
    for (const scenario *next = scenarios.items; next < end; next++)
        add_scenario(document, &cells, next, scenario_device(next));
    for (const scenario *next = scenarios.items; next < end; next++) {
        if (has_several_devices(document, scenario_backend(next)))
            add_scenario(document, &cells, next, MAP_ANY_DEVICE);
    }
    lookup_free(&cells, free);
    return document;
}

static bool validate_map(const cJSON *map, pb_error *error) {
    static const field_rule map_rules[] = {{"backend", &text_field, false},
                                           {"device", &text_field, false},
                                           {"cells", &list_field, false},
                                           {0}};
    static const field_rule cell_rules[] = {{"size", &count_field, false},
                                            {"segments", &count_field, false},
                                            {"pick", &text_field, false},
                                            {0}};
    if (!fields_follow(map, map_rules, error) ||
        !field_names_one(map, "backend", backend_names, error))
        return false;
    size_t index = 0;
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, json_get(map, "cells")) {
        if (!fields_follow(entry, cell_rules, error) ||
            !field_names_one(entry, "pick", strategy_names, error))
            return FAIL_WITHIN(error, "cells[%zu]", index);
        index++;
    }
    return index > 0 || FAIL(error, ERROR_INPUT, "it has no cells");
}

bool map_validate(const cJSON *document, pb_error *error) {
    static const field_rule rules[] = {{"maps", &list_field, false}, {0}};
    if (!validate_format(document, MAP_FORMAT, MAP_VERSION, "map from `pbench recommend`", error) ||
        !fields_follow(document, rules, error))
        return false;
    size_t index = 0;
    const cJSON *map = NULL;
    cJSON_ArrayForEach (map, json_get(document, "maps")) {
        if (!validate_map(map, error))
            return FAIL_WITHIN(error, "maps[%zu]", index);
        index++;
    }
    return index > 0 || FAIL(error, ERROR_INPUT, "it holds no maps");
}

cJSON *map_read(const char *path, pb_error *error) {
    return document_read(path, map_validate, error);
}

const cJSON *map_for(const cJSON *document, const char *backend, const char *device) {
    const cJSON *map = find_map(document, backend, device);
    map = map ? map : find_map(document, backend, MAP_ANY_DEVICE);
    return map ? map : find_map(document, backend, NULL);
}

static double doublings_apart(const cJSON *a, const cJSON *b, const char *key) {
    return log2(fmax(json_number(a, key), 1) / fmax(json_number(b, key), 1));
}

seg_strategy map_pick(const cJSON *map, const cJSON *params) {
    const cJSON *nearest = NULL;
    double least = INFINITY;
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, json_get(map, "cells")) {
        const double distance = hypot(doublings_apart(entry, params, "size"),
                                      doublings_apart(entry, params, "segments"));
        if (distance < least) {
            least = distance;
            nearest = entry;
        }
    }
    return (seg_strategy)json_choice(nearest, "pick", strategy_names);
}

map_score map_evaluate(const cJSON *document, const cJSON *map, scenario_list scenarios) {
    map_score score = {0};
    for (const scenario *next = scenarios.items; next < scenarios.items + scenarios.count; next++) {
        const cJSON *serving = map_for(document, scenario_backend(next), scenario_device(next));
        const bool pooled = json_is(map, "device", MAP_ANY_DEVICE) &&
                            json_is(map, "backend", scenario_backend(next));
        if (!serving || (map && map != serving && !pooled))
            continue;
        const double slowdown =
            scenario_slowdown(next, map_pick(map ? map : serving, next->example->params));
        score.scenarios++;
        score.best += slowdown <= 1;
        score.near += slowdown <= MAP_NEAR_SLOWDOWN;
        score.unmeasured += isnan(slowdown) != 0;
        score.total_slowdown += isnan(slowdown) ? 0 : slowdown;
    }
    return score;
}

size_t map_axis_index(quantity_list axis, uint64_t value) {
    size_t index = 0;
    while (index < axis.count && axis.values[index] < value)
        index++;
    return index;
}

quantity_list map_axis(const cJSON *map, const char *key) {
    quantity_list axis = {0};
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, json_get(map, "cells")) {
        const uint64_t value = json_integer(entry, key);
        const size_t at = map_axis_index(axis, value);
        if (at < axis.count && axis.values[at] == value)
            continue;
        axis.values = array_grow(axis.values, axis.count, sizeof value);
        memmove(axis.values + at + 1, axis.values + at, (axis.count++ - at) * sizeof value);
        axis.values[at] = value;
    }
    return axis;
}
