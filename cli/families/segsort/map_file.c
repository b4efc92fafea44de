#include "cli/families/segsort/map.h"

#include "cli/measure/family.h"
#include "cli/report/document.h"
#include "cli/report/fields.h"

static const field cell_fields[] = {
    {.key = "size", offsetof(map_cell, size), FIELD_COUNT, FIELD_REQUIRED},
    {.key = "segments", offsetof(map_cell, segments), FIELD_COUNT, FIELD_REQUIRED},
    {.key = "pick",
     offsetof(map_cell, pick),
     FIELD_CHOICE,
     FIELD_REQUIRED,
     .names = strategy_names},
    {0}};
static const field map_fields[] = {
    {.key = "backend",
     offsetof(strategy_map, backend),
     FIELD_TEXT,
     FIELD_REQUIRED,
     .names = backend_names},
    {.key = "device", offsetof(strategy_map, device), FIELD_TEXT, FIELD_REQUIRED},
    {.key = "cells",
     offsetof(strategy_map, cells),
     FIELD_LIST,
     FIELD_REQUIRED,
     cell_fields,
     sizeof(map_cell)},
    {0}};
static const field file_fields[] = {{.key = "maps",
                                     offsetof(map_set, items),
                                     FIELD_LIST,
                                     FIELD_REQUIRED,
                                     map_fields,
                                     sizeof(strategy_map)},
                                    {0}};

static bool read_maps(cJSON *document, void *target, pb_error *error) {
    map_set *maps = target;
    if (!fields_read(file_fields, document, maps, error))
        return false;
    for (size_t i = 0; i < maps->count; i++) {
        if (maps->items[i].cells.count == 0)
            return FAIL(error, ERROR_INPUT, "maps[%zu]: it has no cells", i);
    }
    maps_index(maps);
    return maps->count > 0 || FAIL(error, ERROR_INPUT, "it holds no maps");
}

static const document_kind map_file = {"pbench-map", 1, "map from `pbench recommend`", read_maps};

bool maps_read(map_set *maps, const char *path, pb_error *error) {
    *maps = (map_set){0};
    return document_read(&map_file, path, maps, error);
}

bool maps_parse(map_set *maps, const char *text, pb_error *error) {
    *maps = (map_set){0};
    return document_parse(&map_file, text, maps, error);
}

static void add_tallies(cJSON *json, const map_cell *cell) {
    json_set_integer(json, "scenarios", cell->scenarios);
    cJSON *strategies = cJSON_AddObjectToObject(json, "strategies");
    for (seg_strategy s = 0; s < SEG_STRATEGY_COUNT; s++) {
        if (!cell->runs[s])
            continue;
        cJSON *entry = cJSON_AddObjectToObject(strategies, strategy_names[s]);
        json_set_integer(entry, "wins", cell->wins[s]);
        json_set_number(entry, "mean_slowdown", cell_mean_slowdown(cell, s));
    }
}

static void add_score(cJSON *owner, map_score score, const char *basis) {
    if (score.scenarios == 0)
        return;
    cJSON *json = cJSON_AddObjectToObject(owner, "score");
    json_set_text(json, "on", basis);
    json_set_integer(json, "scenarios", score.scenarios);
    json_set_integer(json, "unmeasured", score.unmeasured);
    json_set_number(json, "best", (double)score.best / (double)score.scenarios);
    json_set_number(json, "within_1.5x", (double)score.near / (double)score.scenarios);
    json_set_number(json, "mean_slowdown", map_mean_slowdown(score));
}

/* The tallies and scores are for people, and are not read back. */
bool maps_write(const map_set *maps, map_score total, const char *basis, const output *output,
                pb_error *error) {
    cJSON *document = fields_write(file_fields, maps, document_new(&map_file));
    const strategy_map *map = maps->items;
    for (cJSON *json = json_get(document, "maps")->child; json; json = json->next, map++) {
        const map_cell *cell = map->cells.items;
        for (cJSON *entry = json_get(json, "cells")->child; entry; entry = entry->next)
            add_tallies(entry, cell++);
        add_score(json, map->score, basis);
    }
    add_score(document, total, basis);
    const bool ok = output_write_json(output, document, error);
    cJSON_Delete(document);
    return ok;
}
