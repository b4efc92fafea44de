#include "cli/families/registry.h"
#include "cli/families/segsort/map.h"
#include "cli/families/sort/sort.h"

static bool parse_map(const char *path, params *value, error_info *error) {
    map_set maps;
    const bool ok = maps_read(&maps, path, error);
    params_set_text(value, "map", path);
    return ok;
}

/* The map is in the record, but not in the id: a case stays the same case with a newer map. */
static const char *label_map(const params *point) {
    (void)point;
    return "";
}

static const axis axes[] = {
    KEY_AXES("256K..16M:8"),
    {.option = "segments",
     .key = "segments",
     .value_name = "N,…",
     .help = "how many; there may be more than keys",
     .fallback = "1..64K:16",
     .kind = AXIS_COUNT,
     .allowed = {1, PB_SORT_MAX_COUNT},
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
     .kind = AXIS_TEXT,
     .parse = parse_map,
     .label = label_map,
     .flags = PBENCH_TAKES_MAP},
};

static const preset presets[] = {
    {"segsort", "segsort",
     "--counts 32K..2M:4 --segments 1..64K:16 --lengths equal,random --key-bits 12 --max-time 0.05 "
     "--skip-over 0.3",
     true},
    {"segsort-full", "segsort",
     "--counts 32K..128M --segments 1..1M --lengths equal,random --key-bits 12 --max-time 0.2",
     true},
    {0}};

static const peer peers[] = {
    {"seg-vqsort", "vqsort"}, {"seg-cub", "cub"}, {"seg-cub-radix", "cub"}, {0}};

static void *read_file(const char *path, const params *typed, params *found, error_info *error) {
    return sort_read_file(path, typed, found, true, error);
}

static bool describe(instance *base, error_info *error) {
    sort_instance *self = (sort_instance *)base;
    self->picked_by = "built-in rule";
    if (!sort_describe(base, error))
        return false;
    if (!params_find(base->point, "map"))
        return true;
    map_set maps;
    const bool ok = maps_read(&maps, params_text(base->point, "map"), error);
    const char *backend = backend_names[base->impl->backend];
    const strategy_map *map = ok ? maps_find(&maps, backend, base->processor) : NULL;
    self->picked_by = map ? "map" : "built-in rule: the map has nothing for this back end";
    if (map) {
        const uint64_t size = params_integer(base->point, "size");
        const map_cell *cell = map_cell_at(map, size, self->problem.segments);
        self->problem.suggested = *cell->built_in_pick ? cell->built_in_pick : NULL;
        if (cell->pick != cell->built_in_pick)
            self->picked_by = interned("%s: seg-auto cannot call the map's pick, %s",
                                       *cell->built_in_pick ? "map" : "built-in rule", cell->pick);
        self->map_device = intern(map->device);
    } else if (ok) {
        say_once("the map has nothing for %s, so seg-auto uses its built-in rule there", backend);
    }
    return ok;
}

static bool profile_picks_method(const pbench_job *job) {
    const pbench_sort *sort = job->segsort;
    const uint32_t where = job->opencl        ? PB_ON_GPU_SHAPE /* both shapes have one map */
                           : job->threads > 1 ? PB_ON_THREADS
                                              : PB_ON_ONE_THREAD;
    return pb_profile_method(job->profile, where, sort->count * sort->key_bytes, sort->segments) !=
           PB_SEGSORT_AUTO;
}

static void record(const instance *base, const pbench_job *job, result *item) {
    const sort_instance *self = (const sort_instance *)base;
    const bool widened = job->widened == PBENCH_WIDENED_YES;
    params found = {0};
    if (job->widened != PBENCH_WIDENED_UNKNOWN)
        params_set_flag(&found, "widened", widened);
    const bool by_profile = job->profile && IS_ONE_OF(base->impl->name, "seg-auto") &&
                            !self->problem.suggested && profile_picks_method(job);
    params_set_text(&found, "picked_by",
                    !job->pick   ? NULL
                    : by_profile ? "profile"
                                 : self->picked_by);
    params_set_text(&found, "map_device", self->map_device);
    params_set_text(&found, "pick", job->pick);
    result_add_detail(item, NULL, false, found);
    item->note = !widened ? job->pick : job->pick ? interned("%s, widened", job->pick) : "widened";
}

const family segsort_family = {
    .name = "segsort",
    .summary = "sorting every segment of an array",
    .axes = {axes, COUNT_OF(axes)},
    .read = read_file,
    .describe = describe,
    SORT_HOOKS,
    .record = record,
    .extras = {presets, .peers = peers},
};
