#include "cli/families/segsort/map.h"

#include "cli/base/json_codec.h"
#include "cli/model/safekeeping.h"

static void head_fields(json_codec *c, void *unused) {
    (void)unused;
    format_fields(c, MAP_FORMAT, 1, "map from `pbench recommend`");
}

static void cell_fields(json_codec *c, void *target) {
    map_cell *cell = target;
    field_count(c, "size", REQUIRED, &cell->size);
    field_count(c, "segments", REQUIRED, &cell->segments);
    static const char *const built_in[] = {"seg-fix",    "seg-merge", "seg-radix",
                                           "seg-binned", "seg-loop",  NULL};
    if (c->writing || json_get(c->object, "built_in_pick"))
        field_text(c, "pick", REQUIRED, &cell->pick);
    else
        cell->pick = cell->built_in_pick = intern(built_in[field_choice(c, "pick", built_in, 0)]);
    if (cell->pick != cell->built_in_pick)
        field_text(c, "built_in_pick", REQUIRED, &cell->built_in_pick);
}

static void read_cell(json_codec *c, void *context) {
    map_cell cell = {0};
    cell_fields(c, &cell);
    APPEND(*(strategy_map *)context, cell);
}

static void read_map(json_codec *c, void *maps) {
    strategy_map map = {.backend = backend_names[field_choice(c, "backend", backend_names, 0)]};
    field_text(c, "device", REQUIRED, &map.device);
    field_text(c, "cpu_generation", SPARSE, &map.generation);
    field_text(c, "machine", SPARSE, &map.machine);
    codec_each(c, "cells", read_cell, &map);
    codec_require(c, map.count > 0, "it has no cells");
    maps_add(maps, map);
}

static void read_maps(json_codec *c, void *target) {
    map_set *maps = target;
    *maps = (map_set){0};
    head_fields(c, NULL);
    codec_each(c, "maps", read_map, maps);
    codec_require(c, maps->count > 0, "it holds no maps");
}

bool maps_read(map_set *maps, const char *path, error_info *error) {
    return json_decode_file(read_maps, path, maps, error);
}

bool maps_parse(map_set *maps, const char *text, error_info *error) {
    return json_decode_text(read_maps, text, maps, error);
}

/* The tallies and scores are for people, and are not read back. */
static cJSON *cell_json(map_cell *cell) {
    cJSON *json = json_encode(cell_fields, cell);
    json_set_integer(json, "scenarios", cell->scenarios);
    cJSON *strategies = cJSON_AddObjectToObject(json, "strategies");
    FOR_EACH_REF (tally, *cell) {
        cJSON *entry = cJSON_AddObjectToObject(strategies, tally->strategy);
        json_set_integer(entry, "wins", tally->wins);
        json_set_number(entry, "mean_slowdown",
                        thousandths(tally->total_slowdown / (double)tally->runs));
    }
    return json;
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

bool maps_write(const map_set *maps, map_score total, const char *basis, output *output,
                error_info *error) {
    cJSON *document = json_encode(head_fields, NULL);
    cJSON *list = cJSON_AddArrayToObject(document, "maps");
    FOR_EACH (map, *maps) {
        cJSON *json = json_add_object(list);
        json_set_text(json, "backend", map->backend);
        json_set_text(json, "device", map->device);
        json_set_text(json, "cpu_generation", *map->generation ? map->generation : NULL);
        json_set_text(json, "machine", *map->machine ? map->machine : NULL);
        cJSON *cells = cJSON_AddArrayToObject(json, "cells");
        FOR_EACH_REF (cell, *map)
            cJSON_AddItemToArray(cells, cell_json(cell));
        add_score(json, map->score, basis);
    }
    add_score(document, total, basis);
    return output_write_json(output, document, error);
}
