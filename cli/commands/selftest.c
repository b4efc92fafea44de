#include "cli/commands/command.h"

#include "cli/commands/selftest_steps.h"
#include "cli/commands/settings.h"
#include "cli/commands/setup.h"
#include "cli/families/reading.h"
#include "cli/families/registry.h"
#include "cli/machine/machine.h"
#include "cli/measure/sweep.h"
#include "cli/model/params_json.h"
#include "cli/model/result_json.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_SHOWN_PER_STEP = 3 };

typedef struct {
    size_t counts[CASE_PLANNED + 1], shown[CASE_PLANNED + 1];
    size_t on_devices;
} tally;

typedef struct {
    const arguments *typed;
    profile profile; /* read once, since it may come from a pipe */
    tally total;
} test_run;

static bool finished(void *context, result item) {
    tally *total = context;
    total->counts[item.status]++;
    total->on_devices += item.status == CASE_OK && item.device.name && *item.device.name;
    if (item.status != CASE_OK && total->shown[item.status]++ < MAX_SHOWN_PER_STEP)
        printf("    %s: %s: %s\n", status_names[item.status], item.id, item.reason);
    return true;
}

/* An input that lives in memory, or -1. */
static int open_input(const selftest_step *step, text_list *line) {
    const int descriptor = step->write_input ? memfd_create("input", MFD_CLOEXEC) : -1;
    FILE *file = descriptor < 0 ? NULL : fdopen(dup(descriptor), "w");
    if (file) {
        step->write_input(file);
        fclose(file);
    }
    if (step->write_input)
        APPEND(*line, interned("--input=/proc/self/fd/%d", descriptor));
    return descriptor;
}

static bool is_among(const contender *wanted, contender_list list) {
    return WHERE(next, list, next == wanted).count > 0;
}

static const char *names_of(contender_list list) {
    const char *names = "";
    lookup seen = {0};
    FOR_EACH (next, list) {
        if (lookup_is_new(&seen, next->impl.name))
            names = joined(names, ",", next->impl.name);
    }
    return names;
}

/* Returns the descriptor of the step's input, or -1. */
static int write_command(const selftest_step *step, contender_list tested, text_list *line) {
    const char *built_in = step->algorithms ? step->algorithms : step->family;
    /* A plug-in may be quadratic, and may go wrong only now and then, or only in a batch. Built-in
     * algorithms are named beside it only so that all of the step's options apply to something. */
    if (tested.items[0]->path) {
        list_add_parts(line, "run --max-time 0.001 --reps 8 --skip-over 1 --threads 2,3", " ");
        APPEND(*line, interned("--algo=%s,%s", names_of(tested), built_in));
    } else {
        list_add_parts(line, "run --max-time 0 --reps 1 --skip-over 0", " ");
        APPEND(*line, interned("--algo=%s", built_in));
    }
    list_add_parts(line, step->options, " ");
    const int input = open_input(step, line);
    APPEND(*line, NULL);
    return input;
}

static void run_plan(const selftest_step *step, sweep_setup *setup, tally *total) {
    contender_list contenders = {0};
    FOR_EACH (planned, setup->plan)
        APPEND(contenders, planned.contender);
    printf("  --algo %s %s%s\n", names_of(contenders), step->options,
           step->write_input ? " (on awkward input)" : "");
    memset(total->shown, 0, sizeof total->shown);
    const int signal =
        sweep_run(&setup->plan, &setup->settings, (sweep_observer){total, .finished = finished});
    if (signal)
        exit(128 + signal);
}

/* Those `chosen` are all built in, or all from plug-ins. */
static bool run_step(const selftest_step *step, contender_list chosen, test_run *test,
                     error_info *error) {
    const contender_list tested = WHERE(next, chosen,
                                        strcmp(next->family->name, step->family) == 0 &&
                                            (!step->host_only || next->impl.backend <= PBENCH_OMP));
    if (tested.count == 0)
        return true;
    text_list line = {0};
    const int input = write_command(step, tested, &line);
    arguments arguments;
    sweep_setup setup;
    bool ok = command_parse(&run_command, line.items, &arguments, error);
    FOR_EACH (option, test->typed->options) {
        if (!IS_ONE_OF(option.name, "algo", "profile"))
            APPEND(arguments.options, option);
    }
    ok = ok && setup_sweep(&setup, &arguments, error);
    if (ok) {
        setup.plan = WHERE(planned, setup.plan, is_among(planned.contender, tested));
        setup.settings.profile = test->profile;
    }
    if (ok && setup.plan.count)
        run_plan(step, &setup, &test->total);
    if (input >= 0)
        close(input);
    return ok;
}

/* Tiny and odd sizes, the family's default sweep, and every word. */
static selftest_step step_for(const family *family) {
    const char *options =
        interned("--%s 1,2,3,17,%s", family->axes.items->option, family->axes.items->fallback);
    FOR_EACH_REF (axis, family->axes) {
        for (const char *const *word = axis->words; word && *word; word++)
            options = word == axis->words ? interned("%s --%s %s", options, axis->option, *word)
                                          : joined(options, ",", *word);
    }
    return (selftest_step){family->name, options, .algorithms = "copy"};
}

/* Without --algo: the plug-ins' algorithms if there are any, and otherwise the built-in ones. */
static bool choose_algorithms(const arguments *arguments, contender_list *chosen,
                              error_info *error) {
    if (argument_given(arguments, "algo"))
        return registry_select(argument(arguments, "algo"), chosen, error);
    *chosen = WHERE(next, registry_all(), next->path || !argument_given(arguments, "plugin"));
    return true;
}

static bool run_steps(contender_list chosen, test_run *test, error_info *error) {
    const contender_list built_in = WHERE(next, chosen, !next->path);
    const contender_list plugged_in = WHERE(next, chosen, next->path);
    bool ok = true;
    say_nothing();
    for (const selftest_step *step = selftest_steps; ok && step->options; step++) {
        ok = (step->plugins_only || run_step(step, built_in, test, error)) &&
             run_step(step, plugged_in, test, error);
    }
    FOR_EACH (family, families) {
        if (!ok || !family->path)
            continue;
        const selftest_step step = step_for(family);
        ok = run_step(&step, plugged_in, test, error);
    }
    return ok;
}

static bool uses_devices(contender_list chosen, const arguments *arguments) {
    const char *backends = argument(arguments, "backend");
    return WHERE(next, chosen, next->impl.backend == PBENCH_OCL).count &&
           (!backends || strcasestr(backends, backend_names[PBENCH_OCL]));
}

static void print_setting(const test_run *test, device_info_list devices) {
    const build_info build = describe_build();
    const machine_info machine = describe_machine(devices);
    cJSON *about = cJSON_CreateObject();
    json_set(about, "build", build_json(&build));
    json_set(about, "machine", machine_json(&machine));
    cJSON *options = cJSON_AddObjectToObject(about, "options");
    FOR_EACH (option, test->typed->options)
        json_set_text(options, option.name, option.value);
    if (test->profile.loaded)
        params_to_json(&test->profile.settings, cJSON_AddObjectToObject(about, "profile"));
    printf("Build, machine and options: %s\n", json_line(about));
    cJSON_Delete(about);
}

static bool selftest(const arguments *arguments, error_info *error) {
    test_run test = {.typed = arguments};
    contender_list chosen = {0};
    device_info_list devices;
    if (!choose_algorithms(arguments, &chosen, error) ||
        !choose_devices(argument(arguments, "device"), &devices, &(error_info){0}, error) ||
        !read_profile_option(&test.profile, arguments,
                             uses_devices(chosen, arguments) ? devices : (device_info_list){0},
                             error))
        return false;
    print_setting(&test, devices);
    if (!run_steps(chosen, &test, error))
        return false;
    const tally total = test.total;
    printf(
        "%zu cases passed, %zu of them on an OpenCL device; %zu wrong, %zu failed, %zu skipped\n",
        total.counts[CASE_OK], total.on_devices, total.counts[CASE_WRONG], total.counts[CASE_ERROR],
        total.counts[CASE_SKIPPED]);
    if (total.counts[CASE_WRONG])
        return FAIL(error, ERROR_WRONG, "the self-test found wrong outputs");
    if (total.counts[CASE_ERROR])
        return FAIL(error, ERROR_MACHINE, "some of the self-test's cases failed to run");
    if (total.counts[CASE_OK] == 0)
        return FAIL(error, ERROR_MACHINE, "every case was skipped, so nothing was tested");
    return total.on_devices > 0 || !argument_given(arguments, "device") ||
           FAIL(error, ERROR_MACHINE, "no case ran on the device");
}

const command selftest_command = {
    .name = "selftest",
    .summary = "check every algorithm on edge-case inputs",
    .usage = "[--algo NAME,…] [--device WHICH] [OPTION]…",
    .examples = "  pbench selftest\n  pbench selftest --device 1 --shape gpu\n  pbench selftest "
                "--algo radix,crs --threads 3,64\n  pbench selftest --plugin ./mine.so\n",
    .options =
        (const command_option[]){
            {"algo", "NAME,…", .help = "algorithms, families or peers (all that are built in)"},
            {"threads", "N,…",
             .help = "thread counts for omp (as for `run`, or 2 and 3 for a plug-in)"},
            {"device", "WHICH",
             .help = "an OpenCL device's index, part of its name, or all (the first GPU)"},
            {"shape", "gpu|cpu", .help = "the shape of OpenCL kernels (by device type)"},
            {"warps", "ptx|amdgcn|subgroups|local",
             .help = "the form of warp operations (the device's best)"},
            {"backend", "NAME,…", .help = "seq, omp or ocl (all)"},
            {"isa", "NAME", .help = "a cap on the CPU's instruction set"},
            {"profile", "FILE",
             .help = "the library's settings, from `pbench tune` (its defaults)"},
            {"plugin", "FILE", .help = "check a plug-in's algorithms instead; repeatable",
             .repeatable = true},
            {"timeout", "SECONDS", "end a case that gives no answer for so long",
             .fallback = DEFAULT_TIMEOUT},
            {0}},
    .run = selftest,
};
