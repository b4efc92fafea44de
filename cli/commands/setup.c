#include "cli/commands/setup.h"

#include "cli/commands/preset.h"
#include "cli/commands/settings.h"
#include "cli/machine/capacity.h"
#include "cli/machine/machine.h"
#include "datasets/file.h"
#include "datasets/random.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_THREADS = 1024 };

/* Without --algo: the preset's algorithms and the plug-ins', and those that --case names. */
static const char *implied_algorithms(const arguments *arguments) {
    const char *names = preset_algorithms(arguments);
    FOR_EACH (next, registry_all()) {
        if (next->path && !next->is_peer)
            names = joined(names, ",", next->impl.name);
    }
    FOR_EACH (id, argument_list(arguments, "case"))
        names = joined(names, ",", interned("%.*s", (int)strcspn(id, "/"), id));
    return names;
}

static bool choose_algorithms(plan_request *request, const arguments *arguments,
                              error_info *error) {
    const char *implied = implied_algorithms(arguments);
    const char *typed = argument(arguments, "algo");
    if (!typed && !*implied)
        return FAIL(error, ERROR_INPUT,
                    "say what to run, as in --algo crs (`pbench list` shows all)");
    return registry_select(typed ? typed : implied, &request->contenders, error);
}

static bool has_backend(const plan_request *request, pbench_backend backend) {
    return WHERE(next, request->contenders, next->impl.backend == backend).count;
}

/* The names of those that take the option. */
static const char *takers_of(const char *option, contender_list among) {
    const char *names = "";
    lookup seen = {0};
    FOR_EACH (next, among) {
        const axis *axis = family_axis(next->family, option);
        if (axis && axis_applies(axis, &next->impl) && lookup_is_new(&seen, next->impl.name))
            names = joined(names, ", ", next->impl.name);
    }
    return names;
}

/* Judged before --backend, so that a script can vary the back end and keep its other options. */
static bool check_options_apply(const sweep_setup *setup, const arguments *arguments,
                                error_info *error) {
    FOR_EACH (option, KEYS("threads", "device", "shape", "warps")) {
        const pbench_backend needed = strcmp(option, "threads") == 0 ? PBENCH_OMP : PBENCH_OCL;
        if (argument_given(arguments, option) && !has_backend(&setup->request, needed))
            return FAIL(error, ERROR_INPUT,
                        "--%s applies to none of the chosen algorithms; it is for the %s back end",
                        option, backend_names[needed]);
    }
    FOR_EACH (option, arguments->options) {
        const char *name = option.name;
        if (option.is_axis && !*takers_of(name, setup->request.contenders))
            return FAIL(error, ERROR_INPUT,
                        "--%s applies to none of the chosen algorithms; it is for %s", name,
                        takers_of(name, registry_all()));
    }
    return true;
}

static bool keep_backends(plan_request *request, const char *names, error_info *error) {
    if (!names)
        return true;
    bool wanted[PBENCH_CUDA + 1] = {false};
    text_list list;
    bool ok = list_split(names, &list, error);
    for (size_t i = 0, backend = 0; ok && i < list.count; i++) {
        ok = parse_name(list.items[i], backend_names, "back end", &backend, error);
        if (ok)
            wanted[backend] = true;
    }
    request->contenders = WHERE(next, request->contenders, wanted[next->impl.backend]);
    ok = ok && (request->contenders.count ||
                FAIL(error, ERROR_INPUT, "none of the chosen algorithms runs on %s", names));
    return ok || FAIL_WITHIN(error, "--backend");
}

static bool read_threads(plan_request *request, const char *typed, error_info *error) {
    const char *all = format_quantity(min_size(default_threads(), MAX_THREADS));
    return parse_quantities(typed ? typed : all, (bounds){1, MAX_THREADS}, &request->threads,
                            error) ||
           FAIL_WITHIN(error, "--threads");
}

static bool find_devices(sweep_setup *setup, const char *wanted, error_info *error) {
    setup->settings.no_device_reason = setup->no_device.message;
    return !has_backend(&setup->request, PBENCH_OCL) ||
           choose_devices(wanted, &setup->request.devices, &setup->no_device, error);
}

static bool keep_cases(plan *plan, const arguments *arguments, error_info *error) {
    const text_list ids = argument_list(arguments, "case");
    return ids.count == 0 || plan_keep(plan, ids, error);
}

/* What tells one sweep from another. All shards have the same sweep hash, on any machine. */
static void settle_identity(sweep_setup *setup) {
    settings_info *chosen = &setup->settings.chosen;
    chosen->sweep_hash = interned("%016" PRIx64, plan_hash(&setup->plan, true));
    if (chosen->shards)
        plan_keep_shard(&setup->plan, chosen->shard, chosen->shards);
    chosen->plan_hash = interned("%016" PRIx64, plan_hash(&setup->plan, false));
    uint64_t hash = 0;
    FOR_EACH (path, setup->request.inputs) {
        hash = random_mix(hash) + file_fingerprint(path);
        chosen->input_hash = interned("%016" PRIx64, hash);
    }
}

static bool plan_sweep(sweep_setup *setup, const arguments *typed, const arguments *all,
                       error_info *error) {
    plan_request *request = &setup->request;
    request->inputs = argument_list(all, "input");
    request->cold = setup->settings.cold;
    FOR_EACH_REF (option, all->options) {
        if (option->is_axis)
            params_set_text(&request->typed, option->name, option->value ? option->value : "");
        if (option->is_axis && !argument_given(typed, option->name))
            params_set_flag(&request->preset, option->name, true);
    }
    return choose_algorithms(request, all, error) && check_options_apply(setup, typed, error) &&
           keep_backends(request, argument(all, "backend"), error) &&
           read_threads(request, argument(all, "threads"), error) &&
           find_devices(setup, argument(all, "device"), error) &&
           read_profile_option(&setup->settings.profile, all, request->devices, error) &&
           plan_build(&setup->plan, request, error) && keep_cases(&setup->plan, all, error);
}

bool setup_sweep(sweep_setup *setup, const arguments *typed, error_info *error) {
    *setup = (sweep_setup){0};
    arguments all;
    const bool ok = preset_expand(&all, typed, error) &&
                    read_settings(&setup->settings, &all, error) &&
                    plan_sweep(setup, typed, &all, error);
    if (ok)
        settle_identity(setup);
    return ok;
}
