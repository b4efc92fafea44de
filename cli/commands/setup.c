#include "cli/commands/setup.h"

#include "cli/commands/settings.h"
#include "datasets/file.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_THREADS = 1024 };

/* Without --algo: the preset's algorithms and the plug-ins', and those that --case names. */
static char *implied_algorithms(sweep_setup *setup, const arguments *arguments) {
    const registry *registry = &setup->registry;
    char *names = NULL;
    for (size_t i = 0; i < registry->count; i++) {
        if (registry->entries[i].source)
            text_join(&names, ",", registry->entries[i].contender.impl.name);
    }
    if (setup->defaults.preset) {
        char *loaded = names;
        names = preset_algorithms(&setup->defaults, &setup->registry);
        text_join(&names, ",", loaded ? loaded : "");
        free(loaded);
    }
    const cJSON *id = NULL;
    cJSON_ArrayForEach (id, json_get(arguments->options, "case"))
        text_append(&names, "%s%.*s", names ? "," : "", (int)strcspn(id->valuestring, "/"),
                    id->valuestring);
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
    const family *family = contender->family;
    for (const axis *axis = family->axes; axis < family->axes + family->axis_count; axis++) {
        if (strcmp(axis->option, option) == 0 && axis_applies(axis, &contender->impl))
            return true;
    }
    return false;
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
    } needs[] = {{"threads", PBENCH_OMP}, {"device", PBENCH_OCL}, {"shape", PBENCH_OCL}};
    for (size_t i = 0; i < COUNT_OF(needs); i++) {
        if (argument_given(arguments, needs[i].option) &&
            !has_backend(&setup->request, needs[i].backend))
            return FAIL(error, ERROR_INPUT,
                        "--%s applies to none of the chosen algorithms; it is for the %s back end",
                        needs[i].option, backend_names[needs[i].backend]);
    }
    const cJSON *option = NULL;
    cJSON_ArrayForEach (option, arguments->axes) {
        if (!check_axis_applies(setup, option->string, error))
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
    const short_text all = format_quantity(min_size((size_t)omp_get_num_procs(), MAX_THREADS));
    return parse_quantities(typed ? typed : all.text, (bounds){1, MAX_THREADS}, &request->threads,
                            error) ||
           FAIL_WITHIN(error, "--threads");
}

static bool find_devices(sweep_setup *setup, const char *wanted, pb_error *error) {
    if (!has_backend(&setup->request, PBENCH_OCL))
        return true;
    const bool ok = choose_devices(wanted, &setup->devices, &setup->request.device_count,
                                   &setup->no_device, error);
    setup->request.devices = setup->devices;
    setup->settings.no_device_reason = setup->no_device.message;
    return ok;
}

static bool keep_cases(plan *plan, const cJSON *wanted, pb_error *error) {
    if (!wanted)
        return true;
    const char **ids = array_new((size_t)cJSON_GetArraySize(wanted), sizeof *ids);
    size_t count = 0;
    for (const cJSON *id = wanted->child; id; id = id->next)
        ids[count++] = id->valuestring;
    const bool ok = plan_keep(plan, ids, count, error);
    free(ids);
    return ok;
}

static void settle_identity(sweep_setup *setup) {
    run_settings *settings = &setup->settings;
    settings->sweep_digest = plan_digest(&setup->plan, true);
    if (settings->shards)
        plan_keep_shard(&setup->plan, settings->shard, settings->shards);
    settings->plan_digest = plan_digest(&setup->plan, false);
    settings->input_digest = settings->source.path ? file_digest(settings->source.path) : 0;
}

bool setup_sweep(sweep_setup *setup, const arguments *typed, pb_error *error) {
    *setup = (sweep_setup){.registry = registry_new()};
    if (!preset_read(&setup->defaults, typed, error))
        return false;
    const arguments *arguments =
        &(struct arguments){.options = setup->defaults.options, .axes = setup->defaults.axes};
    if (!read_settings(&setup->settings, arguments, error))
        return false;
    plan_request *request = &setup->request;
    *request = (plan_request){.typed = arguments->axes,
                              .input_path = setup->settings.source.path,
                              .cold = setup->settings.cold};
    const bool ok = load_plugins(&setup->registry, arguments, error) &&
                    choose_algorithms(setup, arguments, error) &&
                    check_options_apply(setup, typed, error) &&
                    keep_backends(request, argument(arguments, "backend"), error) &&
                    read_threads(request, argument(arguments, "threads"), error) &&
                    find_devices(setup, argument(arguments, "device"), error) &&
                    plan_build(&setup->plan, request, error) &&
                    keep_cases(&setup->plan, json_get(arguments->options, "case"), error);
    if (ok)
        settle_identity(setup);
    return ok;
}

void setup_free(sweep_setup *setup) {
    plan_free(&setup->plan);
    free(setup->devices);
    free(setup->request.contenders);
    free(setup->request.threads.values);
    registry_free(&setup->registry);
    preset_free(&setup->defaults);
}
