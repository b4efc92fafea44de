#include "cli/families/registry.h"
#include "cli/families/sort/sort.h"

static const axis axes[] = {KEY_AXES("32K..256M")};

static const preset presets[] = {
    {"bitonic", "bitonic,radix,radix-lsd", "--counts 1K..8M --payload keys,pairs --max-time 0.08",
     true},
    {"bitonic-full", "bitonic,radix,radix-lsd", "--counts 1K..64M --payload keys,pairs", true},
    {"classic", "classic", "--counts 1K..1M:4 --max-time 0.1 --skip-over 0.6", false},
    {"classic-full", "classic", "--counts 1K..16M", false},
    {0}};

static const peer peers[] = {{"vqsort", "vqsort"}, {"cub", "cub"}, {"ips4o", "ips4o"}, {0}};
static const char *const classics[] = {"bubble", "insertion", "selection", "shell", "quick", NULL};

static void *read_file(const char *path, const params *typed, params *found, error_info *error) {
    return sort_read_file(path, typed, found, false, error);
}

const family sort_family = {
    .name = "sort",
    .summary = "sorting keys, or keys with values; `classic` names the last five",
    .axes = {axes, COUNT_OF(axes)},
    .read = read_file,
    .describe = sort_describe,
    SORT_HOOKS,
    .extras = {presets, peers, .set_name = "classic", .set_members = classics},
};
