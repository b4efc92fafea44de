#include "cli/commands/setup.h"

#include "cli/commands/preset.h"
#include "cli/commands/settings.h"
#include "cli/measure/capacity.h"
#include "datasets/file.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_THREADS = 1024 };

/* Without --algo: the preset's algorithms and the plug-ins', and those that --case names. */
static char *implied_algorithms(sweep_setup *setup, const arguments *arguments) {
    const size_t loaded = setup->registry.count;
    char *names = preset_algorithms(arguments, &setup->registry);
    for (size_t i = 0; i < loaded; i++) {
        if (setup->registry.entries[i].contender.path)
            text_join(&names, ",", setup->registry.entries[i].contender.impl.name);
    }
    size_t place = 0;
    for (const char *id; (id = argument_next(arguments, "case", &place));)
        text_append(&names, "%s%.*s", names ? "," : "", (int)strcspn(id, "/"), id);
    return names;
}

static bool choose_algorithms(sweep_setup *setup, const arguments *arguments, pb_error *error) {
    char *implied = implied_algorithms(setup, arguments);
    const char *names = argument_given(arguments, "algo") ? argument(arguments, "algo") : implied;
    const bool ok = names ? registry_select(&setup->registry, names, &setup->request.contenders,
                                            &setup->request.contender_count, error)
                          : FAIL(error, ERROR_INPUT,
                                 "say what to run, as in --algo crs (`pbench list` shows all)");
    free(implied);
    return ok;
}

static bool has_backend(const plan_request *request, pbench_backend backend) {
    for (size_t c = 0; c < request->contender_count; c++) {
        if (request->contenders[c]->impl.backend == backend)
            return true;
    }
    return false;
}

static bool takes_axis(const contender *contender, const char *option) {
    const axis *axis = family_axis(contender->family, option);
    return axis && axis_applies(axis, &contender->impl);
}

static bool check_axis_applies(const sweep_setup *setup, const char *option, pb_error *error) {
    for (size_t c = 0; c < setup->request.contender_count; c++) {
        if (takes_axis(setup->request.contenders[c], option))
            return true;
    }
    char *users = NULL;
    const char *previous = "";
    for (size_t i = 0; i < setup->registry.count; i++) {
        const contender *contender = &setup->registry.entries[i].contender;
        if (takes_axis(contender, option) && strcmp(contender->impl.name, previous) != 0)
            text_join(&users, ", ", previous = contender->impl.name);
    }
    error_set(error, ERROR_INPUT, "--%s applies to none of the chosen algorithms; it is for %s",
              option, users);
    free(users);
    return false;
}

/* Judged before --backend, so that a script can vary the back end and keep its other options. */
static bool check_options_apply(const sweep_setup *setup, const arguments *arguments,
                                pb_error *error) {
    static const struct {
        const char *option;
        pbench_backend backend;
    } needs[] = {{"threads", PBENCH_OMP},
                 {"device", PBENCH_OCL},
                 {"shape", PBENCH_OCL},
                 {"warps", PBENCH_OCL}};
    for (size_t i = 0; i < COUNT_OF(needs); i++) {
        if (argument_given(arguments, needs[i].option) &&
            !has_backend(&setup->request, needs[i].backend))
            return FAIL(error, ERROR_INPUT,
                        "--%s applies to none of the chosen algorithms; it is for the %s back end",
                        needs[i].option, backend_names[needs[i].backend]);
    }
    for (size_t i = 0; i < arguments->option_count; i++) {
        if (arguments->options[i].is_axis &&
            !check_axis_applies(setup, arguments->options[i].name, error))
            return false;
    }
    return true;
}

static bool keep_backends(plan_request *request, const char *names, pb_error *error) {
    if (!names)
        return true;
    bool wanted[PBENCH_CUDA + 1] = {false};
    item_list list;
    bool ok = list_split(names, &list, error);
    for (size_t i = 0, backend = 0; ok && i < list.count; i++) {
        ok = parse_name(list.items[i], backend_names, "back end", &backend, error);
        if (ok)
            wanted[backend] = true;
    }
    list_free(&list);
    size_t kept = 0;
    for (size_t c = 0; c < request->contender_count; c++) {
        if (wanted[request->contenders[c]->impl.backend])
            request->contenders[kept++] = request->contenders[c];
    }
    request->contender_count = kept;
    ok =
        ok && (kept || FAIL(error, ERROR_INPUT, "none of the chosen algorithms runs on %s", names));
    return ok || FAIL_WITHIN(error, "--backend");
}

static bool read_threads(plan_request *request, const char *typed, pb_error *error) {
    const short_text all = format_quantity(min_size(default_threads(), MAX_THREADS));
    return parse_quantities(typed ? typed : all.text, (bounds){1, MAX_THREADS}, &request->threads,
                            error) ||
           FAIL_WITHIN(error, "--threads");
}

static bool find_devices(sweep_setup *setup, const char *wanted, pb_error *error) {
    setup->settings.no_device_reason = setup->no_device.message;
    return !has_backend(&setup->request, PBENCH_OCL) ||
           choose_devices(wanted, &setup->request.devices, &setup->request.device_count,
                          &setup->no_device, error);
}

static bool keep_cases(plan *plan, const arguments *arguments, pb_error *error) {
    const char **ids = array_new(arguments->option_count + 1, sizeof *ids);
    size_t count = 0;
    for (size_t place = 0; (ids[count] = argument_next(arguments, "case", &place));)
        count++;
    const bool ok = count == 0 || plan_keep(plan, ids, count, error);
    free(ids);
    return ok;
}

/* What tells one sweep from another. All shards have the same sweep hash, on any machine. */
static void settle_identity(sweep_setup *setup) {
    settings_info *chosen = &setup->settings.chosen;
    chosen->sweep_hash = interned("%016" PRIx64, plan_hash(&setup->plan, true));
    if (chosen->shards)
        plan_keep_shard(&setup->plan, chosen->shard, chosen->shards);
    chosen->plan_hash = interned("%016" PRIx64, plan_hash(&setup->plan, false));
    if (setup->request.input_path)
        chosen->input_hash = interned("%016" PRIx64, file_digest(setup->request.input_path));
}

static bool plan_sweep(sweep_setup *setup, const arguments *typed, const arguments *all,
                       pb_error *error) {
    plan_request *request = &setup->request;
    request->input_path = argument(all, "input");
    request->cold = setup->settings.cold;
    setup->registry.timeout = setup->settings.chosen.timeout;
    for (const given_option *option = all->options; option < all->options + all->option_count;
         option++) {
        if (option->is_axis)
            params_set_text(&request->typed, option->name, option->value ? option->value : "");
    }
    return load_plugins(&setup->registry, all, error) && choose_algorithms(setup, all, error) &&
           check_options_apply(setup, typed, error) &&
           keep_backends(request, argument(all, "backend"), error) &&
           read_threads(request, argument(all, "threads"), error) &&
           find_devices(setup, argument(all, "device"), error) &&
           plan_build(&setup->plan, request, error) && keep_cases(&setup->plan, all, error);
}

bool setup_sweep(sweep_setup *setup, const arguments *typed, pb_error *error) {
    *setup = (sweep_setup){.registry = registry_new()};
    arguments all = {0};
    const bool ok = preset_expand(&all, typed, error) &&
                    read_settings(&setup->settings, &all, error) &&
                    plan_sweep(setup, typed, &all, error);
    arguments_free(&all);
    if (ok)
        settle_identity(setup);
    return ok;
}

void setup_free(sweep_setup *setup) {
    plan_free(&setup->plan);
    free(setup->request.devices);
    free(setup->request.contenders);
    free(setup->request.threads.values);
    params_free(&setup->request.typed);
    free(setup->registry.entries);
}
