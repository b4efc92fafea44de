#include "cli/families/sort/sort.h"

#include "datasets/key_file.h"

static const axis axes[] = {KEY_AXES("32K..256M")};
static const peer peers[] = {{"vqsort", "vqsort"}, {"cub", "cub"}, {"ips4o", "ips4o"}};

static bool inspect_file(const char *path, cJSON *params, pb_error *error) {
    return sort_inspect(path, params, false, error);
}

const family sort_family = {
    .name = "sort",
    .summary = "sorting keys, or keys with values; `classic` names the last five",
    .axes = axes,
    .axis_count = COUNT_OF(axes),
    .peers = peers,
    .peer_count = COUNT_OF(peers),
    .set_name = "classic",
    .set_members =
        (const char *const[]){"bubble", "insertion", "selection", "shell", "quick", NULL},
    .inspect_file = inspect_file,
    .describe = sort_describe,
    SORT_HOOKS,
    .presets = sort_presets,
};
