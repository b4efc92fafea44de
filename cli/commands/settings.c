#include "cli/commands/settings.h"

#include "cli/families/reading.h"
#include "cli/machine/machine.h"

#include <inttypes.h>
#include <pbench/algos.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_REPS = 1000000, MAX_SHARDS = 100000, MAX_NAMES_TOLD = 8 };

static const char *const isa_caps[] = {"scalar",      "avx2",          "avx512", "neon",
                                       "avx2-nogfni", "avx512-nogfni", NULL};
static const uint32_t isa_cap_sets[] = {
    0,           PB_ISA_AVX2 | PB_ISA_GFNI,  PB_ISA_AVX2 | PB_ISA_AVX512 | PB_ISA_GFNI, PB_ISA_NEON,
    PB_ISA_AVX2, PB_ISA_AVX2 | PB_ISA_AVX512};

static bool read_isa(uint32_t *isa, const arguments *arguments, error_info *error) {
    const char *typed = argument(arguments, "isa");
    const char *cap = typed ? typed : getenv("PBENCH_ISA");
    *isa = pb_cpu_isa();
    if (!cap || (!typed && !*cap))
        return true;
    size_t index = 0;
    if (!parse_name(cap, isa_caps, "instruction set", &index, error))
        return FAIL_WITHIN(error, "%s", typed ? "--isa" : "PBENCH_ISA");
    const uint32_t wanted = isa_cap_sets[index];
    if (wanted & ~(*isa | PB_ISA_GFNI))
        say_once("this CPU lacks %s, so the cases use %s", isa_caps[index],
                 pb_isa_name(*isa & wanted));
    *isa &= wanted;
    return true;
}

static bool read_shard(settings_info *settings, const char *typed, error_info *error) {
    char digits[2][16];
    if (!typed)
        return true;
    return (sscanf(typed, "%15[0-9] / %15[0-9] %c", digits[0], digits[1], &(char){0}) == 2 &&
            parse_integer(digits[1], (bounds){1, MAX_SHARDS}, &settings->shards, error) &&
            parse_integer(digits[0], (bounds){1, settings->shards}, &settings->shard, error)) ||
           FAIL(error, ERROR_INPUT, "--shard: '%s' is not I/N, with I from 1 to N and N up to %d",
                typed, MAX_SHARDS);
}

static bool read_labels(params *labels, const arguments *arguments, error_info *error) {
    FOR_EACH (label, argument_list(arguments, "label")) {
        const char *equals = strchr(label, '=');
        if (!equals || equals == label)
            return FAIL(error, ERROR_INPUT, "--label: '%s' is not KEY=VALUE", label);
        const char *key = interned("%.*s", (int)(equals - label), label);
        if (params_find(labels, key))
            fprintf(stderr, "pbench: --label %s was given twice; the last value counts\n", key);
        params_set_text(labels, key, equals + 1);
    }
    return true;
}

bool read_settings(run_settings *settings, const arguments *arguments, error_info *error) {
    static const char *const caches[] = {"warm", "cold", NULL};
    static const char *const shapes[] = {"gpu", "cpu", NULL};
    *settings =
        (run_settings){.dump_directory = argument(arguments, "dump"), .cpu_name = cpu_name()};
    settings_info *chosen = &settings->chosen;
    size_t cache = 0;
    size_t shape = COUNT_OF(shapes) - 1;
    size_t warps = PB_WARPS_AUTO;
    if (!read_isa(&settings->isa, arguments, error) ||
        !read_labels(&settings->labels, arguments, error) ||
        !read_shard(chosen, argument(arguments, "shard"), error) ||
        !argument_integer(arguments, "seed", (bounds){0, UINT64_MAX}, &settings->seed, error) ||
        !argument_integer(arguments, "reps", (bounds){1, MAX_REPS}, &chosen->reps, error) ||
        !argument_seconds(arguments, "max-time", &chosen->max_time, error) ||
        !argument_seconds(arguments, "skip-over", &chosen->skip_over, error) ||
        !argument_seconds(arguments, "timeout", &chosen->timeout, error) ||
        !argument_choice(arguments, "cache", caches, &cache, error) ||
        !argument_choice(arguments, "shape", shapes, &shape, error) ||
        !argument_choice(arguments, "warps", warp_names, &warps, error))
        return false;
    chosen->isa = pb_isa_name(settings->isa);
    chosen->cache = caches[cache];
    chosen->counters = argument_given(arguments, "counters");
    chosen->profile_file =
        argument_given(arguments, "profile") ? basename(argument(arguments, "profile")) : NULL;
    chosen->shape = shapes[shape];
    chosen->warps = warps == PB_WARPS_AUTO ? NULL : warp_names[warps];
    settings->opencl =
        (pb_cl_options){chosen->shape ? (pb_cl_shape)(PB_SHAPE_GPU + shape) : PB_SHAPE_AUTO,
                        .warps = (pb_cl_warps)warps};
    settings->cold = cache == 1;
    return true;
}

/* They may be from another release, or typing mistakes. */
static void tell_of_unknown_names(const profile *profile) {
    text_list known = COPY_OF(KEYS("version", "cpu", "device"));
    for (size_t i = 0; pb_setting_at(i); i++)
        APPEND(known, pb_setting_at(i)->name);
    APPEND(known, "segsort.method.BACKEND.BYTES.SEGMENTS");
    APPEND(known, NULL);
    const char *names = "";
    for (size_t i = 0; i < min_size(profile->unknown.count, MAX_NAMES_TOLD); i++) {
        const char *name = interned("%.80s", profile->unknown.items[i].key);
        names = joined(names, ", ",
                       interned("%s (the nearest is %s)", name, nearest_name(name, known.items)));
    }
    if (profile->unknown.count > MAX_NAMES_TOLD)
        names = interned("%s and %zu more", names, profile->unknown.count - MAX_NAMES_TOLD);
    if (profile->unknown.count)
        say_once("%s: passing over %s that this release does not know: %s", profile->path,
                 counted(profile->unknown.count, "name"), names);
}

bool read_profile_option(profile *profile, const arguments *arguments, device_info_list devices,
                         error_info *error) {
    const char *path = argument(arguments, "profile");
    if (!path)
        return true;
    if (!profile_read(profile, path, error) ||
        !profile_check_hardware(profile, profile_cpu_text(cpu_name(), this_cpu_generation()),
                                devices, error))
        return false;
    tell_of_unknown_names(profile);
    return true;
}

static bool device_matches(const device_info *info, const char *wanted) {
    uint64_t index = 0;
    error_info ignored;
    /* A short number is an index, and a long one such as 4090 is part of a name. */
    if (parse_integer(wanted, (bounds){0, 99}, &index, &ignored))
        return info->index == index;
    if (strcasecmp(wanted, "gpu") == 0 || strcasecmp(wanted, "cpu") == 0)
        return strcasecmp(wanted, info->type) == 0;
    return strcasecmp(wanted, "all") == 0 ||
           (*wanted && (strcasestr(info->name, wanted) || strcasestr(info->platform, wanted)));
}

bool choose_devices(const char *wanted, device_info_list *chosen, error_info *absence,
                    error_info *error) {
    const device_info_list all = list_devices(absence);
    *chosen = WHERE(info, all, device_matches(&info, wanted ? wanted : "gpu"));
    if (!wanted && all.count) /* the first GPU, or else the first device */
        *chosen = (device_info_list){chosen->count ? chosen->items : all.items, 1};
    const char *names = "";
    FOR_EACH_REF (info, all)
        names = joined(names, ", ", interned("%" PRIu64 " (%s)", info->index, info->name));
    return chosen->count || !all.count ||
           FAIL(error, ERROR_INPUT, "--device: nothing matches '%s'; the devices are %s", wanted,
                names);
}
