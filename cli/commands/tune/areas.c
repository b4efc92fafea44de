#include "cli/commands/tune/areas.h"

#include "cli/commands/preset.h"
#include "cli/commands/tune/jobs.h"

#include <string.h>

enum { MOST_OWN_JOBS = 200 };

/* What stands in for the options that a user's own job leaves open. */
typedef struct {
    const char *family, *algorithms, *options;
    const char *typed; /* the row is for jobs that have this option, unless it is NULL */
} job_template;

static const job_template templates[] = {
    {"copy", "copy", "--sizes 1M,16M,64M", NULL},
    {"crs", "crs-gf", "--shard-size 4K,16K", "stripes"},
    {"crs", "crs-gf", "--sizes 256K,4M,64M", NULL},
    {"sort", "radix", "--counts 16K,256K,4M", NULL},
    {"segsort", "seg-auto", "--counts 1M --segments 256,4K,64K", NULL},
    {"bfs", "bfs-direct,bfs-hybrid", "--scales 14,17 --roots 8", NULL},
};

static const job_template *template_of(const family *family, const arguments *typed) {
    const job_template *row = templates;
    while (strcmp(row->family, family->name) != 0 ||
           (row->typed && !argument_given(typed, row->typed)))
        row++;
    return row;
}

/* ---- The user's own jobs ---- */

/* Another seed gives other keys, stripes or roots, but not from a whole file of keys. So there the
 * unseen input is a random sample of most of them. */
static const planned_case *unseen_case(const planned_case *seen) {
    const family *family = seen->contender->family;
    const uint64_t count = params_integer(&seen->params, "count");
    if (!seen->file || !family_axis(family, "take") || params_find(&seen->params, "take"))
        return seen;
    planned_case *sample = POOLED(*seen);
    sample->params = COPY_OF(seen->params);
    params_set_integer(&sample->params, "take", count - count / 8);
    return family->settle(&sample->params, sample->file, &(error_info){0}) ? sample : seen;
}

static bool is_sweep_option(const family *family, given_option option) {
    return option.is_axis && family_axis(family, option.name) && strcmp(option.name, "map") != 0;
}

/* The family's algorithms that --algo names, unless it names them all. */
static text_list named_algorithms(const tuner *tuner, const family *family) {
    text_list named = {0};
    bool has_all = true;
    FOR_EACH (next, WHERE(any, registry_all(), any->family == family && !any->path)) {
        const bool is_chosen = WHERE(own, tuner->setup.request.contenders, own == next).count;
        if (is_chosen)
            named = keys_join(named, KEYS(next->impl.name), NULL);
        has_all &= is_chosen || !has_area(tuner, family, next->impl.backend);
    }
    return has_all ? NO_KEYS : named;
}

static bool add_own_jobs(tuner *tuner, area *area, const arguments *typed, error_info *error) {
    const family *family = area->family;
    const job_template *template = template_of(family, typed);
    text_list usual = {0};
    list_add_parts(&usual, template->algorithms, ",");
    const text_list named = named_algorithms(tuner, family);
    arguments own = *typed;
    own.options = WHERE(option, typed->options, is_sweep_option(family, option));
    area->has_own_jobs = own.options.count || tuner->setup.request.inputs.count ||
                         WHERE(name, named, !keys_have(usual, name)).count;
    if (!area->has_own_jobs)
        return true;
    const bool is_xor = argument_given(&own, "packet") || argument_given(&own, "matrix");
    const contender_list contenders = contenders_of(area, named.count ? named
                                                          : is_xor    ? KEYS("crs-xor")
                                                                      : usual);
    preset_add_options(&own, typed, family, template->options);
    params options = {0};
    FOR_EACH (option, own.options)
        params_set_text(&options, option.name, option.value ? option.value : "");
    /* A file has been read for the whole sweep, and a pipe cannot be read again. */
    plan cases =
        WHERE(next, tuner->setup.plan,
              WHERE(one, contenders, one == next.contender).count && is_worth_timing(tuner, &next));
    if (!tuner->setup.request.inputs.count &&
        !plan_cases(tuner, contenders, options, &cases, error))
        return false;
    if (cases.count > MOST_OWN_JOBS)
        return FAIL(error, ERROR_INPUT, "these options give %s %zu jobs, and the limit is %d",
                    area_name(area), cases.count, MOST_OWN_JOBS);
    FOR_EACH_REF (planned, cases)
        add_job(tuner, area, planned, unseen_case(planned));
    return true;
}

/* ---- Areas ---- */

/* Without --algo, the families that take all the options that were typed, or else every one. */
static const char *implied_families(const arguments *typed) {
    const char *names = "";
    FOR_EACH (family, families) {
        if (!WHERE(option, typed->options, option.is_axis && !family_axis(family, option.name))
                 .count)
            names = joined(names, ",", family->name);
    }
    return *names ? names : "all";
}

static bool has_no_peer(const char *algorithms, error_info *error) {
    text_list names = {0};
    list_split(algorithms, &names, &(error_info){0});
    FOR_EACH (family, families) {
        for (const peer *peer = family->extras.peers; peer && peer->algorithm; peer++) {
            if (WHERE(name, names, strcasecmp(name, peer->algorithm) == 0).count)
                return FAIL(error, ERROR_INPUT, "--algo: %s is a peer, and has no settings to tune",
                            peer->algorithm);
        }
    }
    return true;
}

static bool read_sweep(tuner *tuner, const arguments *typed, error_info *error) {
    arguments all = *typed;
    all.options = WHERE(option, typed->options, strcmp(option.name, "profile") != 0);
    if (!argument_given(typed, "algo"))
        APPEND(all.options, (given_option){"algo", implied_families(typed), false});
    if (argument_given(typed, "input") && !argument_given(typed, "algo"))
        return FAIL(error, ERROR_INPUT, "say which family --input is for, as in --algo sort");
    contender_list chosen = {0};
    if (!has_no_peer(argument(&all, "algo"), error) ||
        !registry_select(argument(&all, "algo"), &chosen, error))
        return false;
    if (argument_given(typed, "input"))
        preset_add_options(&all, typed, chosen.items[0]->family,
                           template_of(chosen.items[0]->family, typed)->options);
    return setup_sweep(&tuner->setup, &all, error);
}

static bool choose_device(tuner *tuner, uint32_t *reach, error_info *error) {
    const sweep_setup *setup = &tuner->setup;
    const device_info_list devices = setup->request.devices;
    if (devices.count > 1)
        return FAIL(error, ERROR_INPUT,
                    "--device: a profile is for one device, and %zu match; give one's index",
                    devices.count);
    bool cpu_shape = false;
    if (devices.count &&
        !device_takes_cpu_shape(devices.items, setup->settings.opencl, &cpu_shape, error))
        return false;
    tuner->device = devices.count ? devices.items : NULL;
    *reach = cpu_shape ? PB_ON_CPU_SHAPE : PB_ON_GPU_SHAPE;
    return true;
}

bool plan_areas(tuner *tuner, const arguments *typed, error_info *error) {
    uint32_t reach[] = {[PBENCH_SEQ] = PB_ON_ONE_THREAD, [PBENCH_OMP] = PB_ON_THREADS, 0};
    if (!read_sweep(tuner, typed, error) || !choose_device(tuner, &reach[PBENCH_OCL], error))
        return false;
    bool lacks_device = false;
    FOR_EACH (next, tuner->setup.request.contenders) {
        const pbench_backend backend = next->impl.backend;
        if (backend == PBENCH_OCL && !tuner->device)
            lacks_device = true;
        else if (!has_area(tuner, next->family, backend))
            APPEND(tuner->areas, POOLED((area){next->family, backend, .reach = reach[backend]}));
    }
    if (!tuner->areas.count)
        return FAIL(error, ERROR_MACHINE, "there is nothing to tune: %s",
                    tuner->setup.no_device.message);
    if (lacks_device)
        fprintf(stderr, "pbench: only the CPU is tuned: %s\n", tuner->setup.no_device.message);
    FOR_EACH (area, tuner->areas) {
        if (!add_own_jobs(tuner, area, typed, error))
            return false;
    }
    return true;
}
