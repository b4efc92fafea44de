#include "cli/commands/command.h"

#include "cli/commands/selftest_steps.h"
#include "cli/commands/settings.h"
#include "cli/commands/setup.h"
#include "cli/commands/words.h"
#include "cli/measure/machine.h"
#include "cli/measure/sweep.h"
#include "cli/report/record.h"
#include "datasets/support/text.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_SHOWN_PER_STEP = 3 };

typedef struct {
    size_t counts[CASE_PLANNED + 1];
    size_t on_devices, shown;
} tally;

static void before_turn(void *context, const planned_case *planned) {
    (void)context, (void)planned;
}

static bool finished(void *context, const trial *trial) {
    tally *total = context;
    total->counts[trial->status]++;
    total->on_devices += trial->status == CASE_OK && trial->device;
    if (trial->status != CASE_OK && total->shown++ < MAX_SHOWN_PER_STEP)
        printf("    %s: %s: %s\n", status_names[trial->status], trial->planned->id,
               trial->reason.message);
    return true;
}

/* An input that lives in memory, or -1. */
static int open_input(const selftest_step *step, word_list *line) {
    const int descriptor = step->write_input ? memfd_create("input", MFD_CLOEXEC) : -1;
    FILE *file = descriptor < 0 ? NULL : fdopen(dup(descriptor), "w");
    if (file) {
        step->write_input(file);
        fclose(file);
    }
    if (step->write_input) {
        char option[48];
        snprintf(option, sizeof option, "--input=/proc/self/fd/%d", descriptor);
        words_add(line, option);
    }
    return descriptor;
}

static bool run_step(const selftest_step *step, const arguments *typed, tally *total,
                     pb_error *error) {
    word_list line = {0};
    words_add_split(&line, "run --reps 1 --max-time 0 --skip-over 0");
    words_add_split(&line, step->options);
    const int input = open_input(step, &line);
    arguments arguments;
    sweep_setup setup = {0};
    bool ok = command_parse(&run_command, line.words, &arguments, error);
    for (const cJSON *option = typed->options->child; option; option = option->next)
        json_set_text(arguments.options, option->string, option->valuestring);
    ok = ok && setup_sweep(&setup, &arguments, error);
    if (ok) {
        /* Flushed first, so that the last line names the step if a driver crashes or hangs. */
        printf("  %s%s\n", step->options, step->write_input ? " (on awkward input)" : "");
        fflush(stdout);
        total->shown = 0;
        sweep_run(&setup.plan, &setup.settings, (sweep_observer){total, before_turn, finished});
    }
    setup_free(&setup);
    arguments_free(&arguments);
    words_free(&line);
    if (input >= 0)
        close(input);
    return ok;
}

static bool print_setting(const arguments *arguments, pb_error *error) {
    ocl_info *devices = NULL;
    size_t count = 0;
    const bool ok =
        choose_devices(argument(arguments, "device"), &devices, &count, &(pb_error){0}, error);
    cJSON *about = cJSON_CreateObject();
    json_set(about, "build", describe_build());
    json_set(about, "machine", describe_machine(devices, ok ? count : 0));
    json_set(about, "options", json_merged(arguments->options, NULL));
    char *text = cJSON_PrintUnformatted(about);
    if (ok)
        printf("A bug report needs all that follows.\n%s\n", text);
    free(text);
    cJSON_Delete(about);
    free(devices);
    return ok;
}

static bool selftest(const arguments *arguments, pb_error *error) {
    tally total = {0};
    bool ok = print_setting(arguments, error);
    for (const selftest_step *step = selftest_steps; ok && step->options; step++)
        ok = run_step(step, arguments, &total, error);
    if (!ok)
        return false;
    printf(
        "%zu cases passed, %zu of them on an OpenCL device; %zu wrong, %zu failed, %zu skipped\n",
        total.counts[CASE_OK], total.on_devices, total.counts[CASE_WRONG], total.counts[CASE_ERROR],
        total.counts[CASE_SKIPPED]);
    if (total.counts[CASE_WRONG])
        return FAIL(error, ERROR_WRONG, "the self-test found wrong outputs");
    if (total.counts[CASE_ERROR])
        return FAIL(error, ERROR_MACHINE, "some of the self-test's cases failed to run");
    return total.on_devices > 0 || !argument_given(arguments, "device") ||
           FAIL(error, ERROR_MACHINE, "no case ran on the device");
}

const command selftest_command = {
    .name = "selftest",
    .summary = "check every algorithm on edge-case inputs",
    .usage = "[--device WHICH] [OPTION]…",
    .examples = "  pbench selftest\n  pbench selftest --device 1 --shape gpu\n",
    .options =
        (const command_option[]){
            {"device", "WHICH",
             .help = "an OpenCL device's index, part of its name, or all (the first GPU)"},
            {"shape", "gpu|cpu", .help = "the shape of OpenCL kernels (by device type)"},
            {"backend", "NAME,…", .help = "seq, omp or ocl (all)"},
            {"isa", "NAME", .help = "a cap on the CPU's instruction set"},
            {0}},
    .run = selftest,
};
