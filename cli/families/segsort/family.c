#include "cli/families/segsort/segsort.h"

#include "cli/families/segsort/map.h"
#include "datasets/key_file.h"
#include "datasets/support/text.h"

/* On a device, a launch or a work-group for a segment costs about as much as this much sorting. */
#define COST_PER_DEVICE_SEGMENT 16384.0

static bool parse_map(const char *path, cJSON *choices, pb_error *error) {
    cJSON *map = map_read(path, error);
    json_set_text(json_add_object(choices), "map", path);
    cJSON_Delete(map);
    return map != NULL;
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
     .flags = TAKES_MAP},
};

static const peer peers[] = {{"seg-vqsort", "vqsort"}, {"seg-cub", "cub"}};

static bool inspect_file(const char *path, cJSON *params, pb_error *error) {
    return sort_inspect(path, params, true, error);
}

static instance *describe(const cJSON *params, const pbench_impl *impl) {
    instance *described = sort_describe(params, impl);
    if (impl->backend == PBENCH_OCL && impl->variant == SEG_LOOP)
        described->cost += COST_PER_DEVICE_SEGMENT * json_number(params, "segments");
    return described;
}

const family segsort_family = {
    .name = "segsort",
    .summary = "sorting every segment of an array",
    .axes = axes,
    .axis_count = COUNT_OF(axes),
    .impls = segsort_impls,
    .impl_count = SEGSORT_IMPL_COUNT,
    .peers = peers,
    .peer_count = COUNT_OF(peers),
    .inspect_file = inspect_file,
    .describe = describe,
    SORT_HOOKS,
    .draw = segsort_draw,
    .presets = segsort_presets,
    .claims = segsort_claims,
};
