#include "cli/families/sort/sort.h"

#include "datasets/key_file.h"

static const axis axes[] = {KEY_AXES("32K..256M")};
static const peer peers[] = {{"vqsort", "vqsort"}, {"cub", "cub"}};

static bool inspect_file(const char *path, cJSON *params, pb_error *error) {
    return sort_inspect(path, params, false, error);
}

static bool is_quadratic(const pbench_impl *impl) {
    return impl->accepts == sort_accepts &&
           (impl->variant == SORT_BUBBLE || impl->variant == SORT_SELECTION ||
            (impl->variant == SORT_INSERTION && impl->backend == PBENCH_SEQ));
}

static instance *describe(const cJSON *params, const pbench_impl *impl) {
    instance *described = sort_describe(params, impl);
    if (is_quadratic(impl))
        described->cost = described->work * described->work;
    return described;
}

const family sort_family = {
    .name = "sort",
    .summary = "sorting keys, or keys with values; `classic` names the last five",
    .axes = axes,
    .axis_count = COUNT_OF(axes),
    .impls = sort_impls,
    .impl_count = SORT_IMPL_COUNT,
    .peers = peers,
    .peer_count = COUNT_OF(peers),
    .set_name = "classic",
    .set_members =
        (const char *const[]){"bubble", "insertion", "selection", "shell", "quick", NULL},
    .inspect_file = inspect_file,
    .describe = describe,
    SORT_HOOKS,
    .draw = sort_draw,
    .presets = sort_presets,
    .claims = sort_claims,
};
