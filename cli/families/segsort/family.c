#include "cli/families/segsort/segsort.h"

#include "cli/families/builtin.h"
#include "cli/families/segsort/map.h"
#include "cli/measure/machine.h"
#include "datasets/key_file.h"
#include "datasets/support/text.h"

static bool parse_map(const char *path, cJSON *choices, pb_error *error) {
    map_set maps;
    const bool ok = maps_read(&maps, path, error);
    json_set_text(json_add_object(choices), "map", path);
    maps_free(&maps);
    return ok;
}

/* The map is in the record, but not in the id: a case stays the same case with a newer map. */
static char *label_map(const cJSON *params) {
    (void)params;
    return text_new("%s", "");
}

static const axis axes[] = {
    KEY_AXES("256K..16M:8"),
    {.option = "segments",
     .key = "segments",
     .value_name = "N,…",
     .help = "how many; there may be more than keys",
     .fallback = "1..64K:16",
     .kind = AXIS_COUNT,
     .allowed = {1, SORT_MAX_COUNT},
     .generated = true},
    {.option = "lengths",
     .key = "lengths",
     .help = "of the segments",
     .fallback = "equal",
     .kind = AXIS_WORD,
     .words = length_law_names,
     .generated = true},
    {.option = "map",
     .key = "map",
     .value_name = "FILE",
     .help = "from `pbench recommend`, for seg-auto to pick by (a built-in rule)",
     .kind = AXIS_CUSTOM,
     .parse = parse_map,
     .label = label_map,
     .flags = PBENCH_TAKES_MAP},
};

static const peer peers[] = {{"seg-vqsort", "vqsort"}, {"seg-cub", "cub"}};

static bool inspect_file(const char *path, cJSON *params, pb_error *error) {
    return sort_inspect(path, params, true, error);
}

static bool advise(instance *base, const pbench_impl *impl, const pbench_job *job,
                   const char *device, pb_error *error) {
    sort_instance *self = (sort_instance *)base;
    self->job = job;
    if (!(impl->flags & PBENCH_TAKES_MAP))
        return true;
    json_set_text(self->outcome, "picked_by", "built-in rule");
    if (!json_get(self->params, "map"))
        return true;
    map_set maps;
    if (!maps_read(&maps, json_text(self->params, "map"), error)) {
        maps_free(&maps);
        return false;
    }
    const char *backend = backend_names[impl->backend];
    cJSON *machine = describe_machine(NULL, 0);
    const strategy_map *map =
        maps_find(&maps, backend, device ? device : json_text(machine, "cpu"));
    json_set_text(self->outcome, "picked_by",
                  map ? "map" : "built-in rule: the map has nothing for this back end");
    if (map) {
        self->problem.suggested = strategy_names[map_pick(map, json_integer(self->params, "size"),
                                                          json_integer(self->params, "segments"))];
        json_set_text(self->outcome, "map_device", map->device);
    } else {
        say_once("the map has nothing for %s, so seg-auto uses its built-in rule there", backend);
    }
    cJSON_Delete(machine);
    maps_free(&maps);
    return true;
}

const family segsort_family = {
    .name = "segsort",
    .summary = "sorting every segment of an array",
    .axes = axes,
    .axis_count = COUNT_OF(axes),
    .peers = peers,
    .peer_count = COUNT_OF(peers),
    .inspect_file = inspect_file,
    .describe = sort_describe,
    .advise = advise,
    SORT_HOOKS,
    .presets = segsort_presets,
};
