#include "cli/commands/settings.h"

#include "cli/measure/machine.h"
#include "datasets/support/text.h"

#include <pbench/algos.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_MAX_TIME 0.5
#define DEFAULT_SKIP_OVER 10
enum { MAX_REPS = 1000000, MAX_SHARDS = 100000 };

static const char *const isa_caps[] = {"scalar",      "avx2",          "avx512", "neon",
                                       "avx2-nogfni", "avx512-nogfni", NULL};
static const uint32_t isa_cap_sets[] = {
    0,           PB_ISA_AVX2 | PB_ISA_GFNI,  PB_ISA_AVX2 | PB_ISA_AVX512 | PB_ISA_GFNI, PB_ISA_NEON,
    PB_ISA_AVX2, PB_ISA_AVX2 | PB_ISA_AVX512};

static bool read_isa(uint32_t *isa, const arguments *arguments, pb_error *error) {
    const char *typed = argument(arguments, "isa");
    const char *cap = typed ? typed : getenv("PBENCH_ISA");
    *isa = pb_cpu_isa();
    if (!cap || (!typed && !*cap))
        return true;
    size_t index = 0;
    if (!parse_name(cap, isa_caps, "instruction set", &index, error))
        return FAIL_WITHIN(error, "%s", typed ? "--isa" : "PBENCH_ISA");
    *isa &= isa_cap_sets[index];
    return true;
}

static bool read_integer(const arguments *arguments, const char *name, bounds allowed,
                         uint64_t *value, pb_error *error) {
    const char *text = argument(arguments, name);
    return !text || parse_integer(text, allowed, value, error) || FAIL_WITHIN(error, "--%s", name);
}

static bool read_seconds(const arguments *arguments, const char *name, double *seconds,
                         pb_error *error) {
    const char *text = argument(arguments, name);
    return !text || parse_seconds(text, seconds, error) || FAIL_WITHIN(error, "--%s", name);
}

static bool read_shard(settings_info *settings, const char *typed, pb_error *error) {
    char digits[2][16];
    if (!typed)
        return true;
    return (sscanf(typed, "%15[0-9] / %15[0-9] %c", digits[0], digits[1], &(char){0}) == 2 &&
            parse_integer(digits[1], (bounds){1, MAX_SHARDS}, &settings->shards, error) &&
            parse_integer(digits[0], (bounds){1, settings->shards}, &settings->shard, error)) ||
           FAIL(error, ERROR_INPUT, "--shard: '%s' is not I/N, with I from 1 to N and N up to %d",
                typed, MAX_SHARDS);
}

static bool read_labels(params *labels, const arguments *arguments, pb_error *error) {
    const text_list typed = argument_list(arguments, "label");
    for (size_t i = 0; i < typed.count; i++) {
        const char *equals = strchr(typed.items[i], '=');
        if (!equals || equals == typed.items[i])
            return FAIL(error, ERROR_INPUT, "--label: '%s' is not KEY=VALUE", typed.items[i]);
        const char *key = interned("%.*s", (int)(equals - typed.items[i]), typed.items[i]);
        if (params_find(labels, key))
            fprintf(stderr, "pbench: --label %s was given twice; the last value counts\n", key);
        params_set_text(labels, key, equals + 1);
    }
    return true;
}

bool read_settings(run_settings *settings, const arguments *arguments, pb_error *error) {
    static const char *const caches[] = {"warm", "cold", NULL};
    static const char *const shapes[] = {"gpu", "cpu", NULL};
    *settings = (run_settings){.chosen = {.max_time = DEFAULT_MAX_TIME,
                                          .skip_over = DEFAULT_SKIP_OVER,
                                          .timeout = DEFAULT_TIMEOUT},
                               .seed = 1,
                               .dump_directory = argument(arguments, "dump"),
                               .cpu_name = cpu_name()};
    settings_info *chosen = &settings->chosen;
    size_t cache = 0;
    size_t shape = COUNT_OF(shapes) - 1;
    size_t warps = PB_WARPS_AUTO;
    if (!read_isa(&settings->isa, arguments, error) ||
        !read_labels(&settings->labels, arguments, error) ||
        !read_shard(chosen, argument(arguments, "shard"), error) ||
        !read_integer(arguments, "seed", (bounds){0, UINT64_MAX}, &settings->seed, error) ||
        !read_integer(arguments, "reps", (bounds){1, MAX_REPS}, &chosen->reps, error) ||
        !read_seconds(arguments, "max-time", &chosen->max_time, error) ||
        !read_seconds(arguments, "skip-over", &chosen->skip_over, error) ||
        !read_seconds(arguments, "timeout", &chosen->timeout, error) ||
        !argument_choice(arguments, "cache", caches, &cache, error) ||
        !argument_choice(arguments, "shape", shapes, &shape, error) ||
        !argument_choice(arguments, "warps", warp_names, &warps, error))
        return false;
    chosen->isa = pb_isa_name(settings->isa);
    chosen->cache = caches[cache];
    chosen->counters = argument_given(arguments, "counters");
    chosen->shape = shapes[shape];
    chosen->warps = warps == PB_WARPS_AUTO ? NULL : warp_names[warps];
    settings->opencl =
        (pb_cl_options){chosen->shape ? (pb_cl_shape)(PB_SHAPE_GPU + shape) : PB_SHAPE_AUTO,
                        .warps = (pb_cl_warps)warps};
    settings->cold = cache == 1;
    return true;
}

static bool device_matches(const ocl_info *info, const char *wanted) {
    uint64_t index = 0;
    pb_error ignored;
    /* A short number is an index, and a long one such as 4090 is part of a name. */
    if (parse_integer(wanted, (bounds){0, 99}, &index, &ignored))
        return info->index == index;
    if (strcasecmp(wanted, "gpu") == 0 || strcasecmp(wanted, "cpu") == 0)
        return strcasecmp(wanted, ocl_type_name(info)) == 0;
    return strcasecmp(wanted, "all") == 0 ||
           (*wanted && (strcasestr(info->name, wanted) || strcasestr(info->platform, wanted)));
}

static bool unknown_device(const char *wanted, const ocl_info *devices, size_t count,
                           pb_error *error) {
    char *list = NULL;
    for (size_t i = 0; i < count; i++)
        text_append(&list, "%s%u (%s)", i ? ", " : "", devices[i].index, devices[i].name);
    error_set(error, ERROR_INPUT, "--device: nothing matches '%s'; the devices are %s", wanted,
              list);
    free(list);
    return false;
}

bool choose_devices(const char *wanted, ocl_info **devices, size_t *count, pb_error *absence,
                    pb_error *error) {
    size_t total = 0;
    *count = 0;
    ocl_info *all = *devices = list_devices(&total, absence);
    if (total == 0)
        return true;
    for (size_t i = 0; i < total; i++) {
        if (device_matches(&all[i], wanted ? wanted : "gpu"))
            all[(*count)++] = all[i];
    }
    if (!wanted)
        *count = 1; /* the first GPU, or else the first device */
    return *count > 0 || unknown_device(wanted, all, total, error);
}
