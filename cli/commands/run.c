#include "cli/commands/command.h"

#include "cli/commands/resume.h"
#include "cli/commands/setup.h"
#include "cli/measure/crash.h"
#include "cli/measure/machine.h"
#include "cli/measure/sweep.h"
#include "cli/report/journal.h"
#include "cli/report/progress.h"
#include "cli/report/record.h"
#include "cli/report/table.h"
#include "datasets/file.h"
#include "datasets/support/text.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define RESULTS_FOLDER "results"

typedef struct {
    journal journal;
    progress progress;
    size_t run; /* its index in the document */
    size_t total, counts[CASE_PLANNED + 1];
    pb_error first_reason[CASE_PLANNED + 1];
} run_state;

static bool open_new_file(output *output, pb_error *error) {
    char stamp[32];
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S",
             localtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    /* The process id keeps runs that start in the same second apart. */
    char *path = text_new(RESULTS_FOLDER "/pbench-%s-%d.json", stamp, getpid());
    const bool ok = directory_create(RESULTS_FOLDER, error) && output_open(output, path, error);
    free(path);
    return ok;
}

static void print_results(const journal *journal) {
    progress_clear();
    if (journal->output->stream == stdout)
        return;
    char *text = cJSON_PrintUnformatted(journal->document);
    result_set results = {0};
    if (results_parse(&results, text, &(pb_error){0}))
        table_print(&results, families, stdout);
    results_free(&results);
    free(text);
    fflush(stdout);
    if (!journal->failed && !journal->output->stream && journal->saved)
        fprintf(stderr, "Results: %s\n", journal->output->path);
}

static void report_interruption(const journal *journal) {
    print_results(journal);
    fprintf(stderr, "pbench: interrupted after %d cases%s%s\n",
            cJSON_GetArraySize(json_get(journal->document, "cases")), journal->failed ? "; " : "",
            journal->failed ? journal->failure.message : "");
}

static void before_turn(void *context, const planned_case *planned) {
    run_state *state = context;
    journal_idle(&state->journal);
    progress_running(&state->progress, planned);
}

static void tally(run_state *state, const cJSON *record) {
    const size_t status = json_choice(record, "status", status_names);
    state->total++;
    if (state->counts[status]++ == 0)
        error_set(&state->first_reason[status], ERROR_MACHINE, "%s: %s", json_text(record, "id"),
                  json_text(record, "reason"));
}

static bool finished(void *context, const trial *trial) {
    run_state *state = context;
    cJSON *record = record_trial(trial);
    json_set_integer(record, "run", state->run);
    tally(state, record);
    const bool ok = journal_add(&state->journal, record);
    progress_finished(&state->progress, trial);
    return ok;
}

static bool judge(const run_state *state, pb_error *error) {
    const size_t *counts = state->counts;
    if (counts[CASE_WRONG])
        return FAIL(error, ERROR_WRONG, "wrong output in %zu of %zu cases, first %s",
                    counts[CASE_WRONG], state->total, state->first_reason[CASE_WRONG].message);
    if (counts[CASE_ERROR])
        return FAIL(error, ERROR_MACHINE, "%zu of %zu cases failed, first %s", counts[CASE_ERROR],
                    state->total, state->first_reason[CASE_ERROR].message);
    /* A sweep with more shards than points leaves some of them empty. */
    return counts[CASE_OK] || state->total == 0 ||
           FAIL(error, ERROR_MACHINE, "no case could run; skipped %s",
                state->first_reason[CASE_SKIPPED].message);
}

static bool measure(sweep_setup *setup, cJSON *document, const output *output, bool quiet,
                    pb_error *error) {
    const char *dump = setup->settings.dump_directory;
    run_state state = {
        .journal = {.document = document, .output = output, .interrupted = report_interruption},
        .progress = progress_start(setup->plan.count, quiet)};
    if (dump && !directory_create(dump, error))
        return false;
    state.run = (size_t)cJSON_GetArraySize(json_get(document, "runs")) - 1;
    const cJSON *earlier = NULL;
    cJSON_ArrayForEach (earlier, json_get(document, "cases"))
        tally(&state, earlier);
    setup->settings.first_index = state.total;
    if (cJSON_IsTrue(json_get(document, "complete"))) {
        fprintf(stderr, "pbench: %s is complete already\n", output->path);
        if (!quiet)
            print_results(&state.journal);
        return judge(&state, error);
    }
    crash_watch();
    journal_start(&state.journal);
    sweep_run(&setup->plan, &setup->settings, (sweep_observer){&state, before_turn, finished});
    const bool saved = journal_finish(&state.journal, error);
    print_results(&state.journal);
    return saved && judge(&state, error);
}

static bool list_plan(const plan *plan, cJSON *document, const output *output, pb_error *error) {
    for (size_t i = 0; i < plan->count; i++) {
        cJSON_AddItemToArray(json_get(document, "cases"), record_planned(&plan->cases[i]));
        if (output->stream != stdout)
            puts(plan->cases[i].id);
    }
    return !output->path || record_write(output, document, error);
}

static bool check_resumable(const arguments *arguments, const output *output, pb_error *error) {
    if (!argument_given(arguments, "resume"))
        return true;
    if (argument_given(arguments, "dry-run"))
        return FAIL(error, ERROR_INPUT,
                    "--resume cannot go with --dry-run, which would replace the file");
    return (output->path && !output->stream) ||
           FAIL(error, ERROR_INPUT, "--resume needs -o and a file to continue");
}

static bool run(const arguments *arguments, pb_error *error) {
    const bool dry = argument_given(arguments, "dry-run");
    output output = {0};
    sweep_setup setup = {0};
    bool ok = open_output(&output, arguments, error) &&
              check_resumable(arguments, &output, error) && journal_watch_signals(error) &&
              setup_sweep(&setup, arguments, error) &&
              (dry || output.path || open_new_file(&output, error));
    if (ok) {
        cJSON *document =
            record_document(arguments->typed, &setup.settings,
                            describe_machine(setup.devices, setup.request.device_count));
        ok = !argument_given(arguments, "resume") ||
             resume_document(&document, &setup.plan, output.path, error);
        ok = ok &&
             (dry ? list_plan(&setup.plan, document, &output, error)
                  : measure(&setup, document, &output, argument_given(arguments, "quiet"), error));
        cJSON_Delete(document);
    }
    setup_free(&setup);
    output_close(&output);
    return ok;
}

static const command_option options[] = {
    {"algo", "NAME,…", .help = "algorithms, families or all; `pbench list` shows them"},
    {"preset", "NAME", .help = "a study's sweep, listed below; other options override it"},
    {"backend", "NAME,…", .help = "seq, omp, ocl or cuda (all)"},
    {"threads", "N,…", .help = "thread counts for omp (all allowed CPUs)"},
    {"device", "WHICH",
     .help = "an OpenCL device's index, part of its name, or all (the first GPU)"},
    {"isa", "NAME", .help = "a cap: scalar, avx2, avx512, neon, avx2-nogfni or avx512-nogfni"},
    {"shape", "gpu|cpu", .help = "the shape of OpenCL kernels (by device type)"},
    {"seed", "N", .help = "for generated input (1)"},
    {"reps", "N", .help = "take exactly N samples"},
    {"max-time", "SECONDS", .help = "each case's sampling budget (0.5)"},
    {"skip-over", "SECONDS",
     .help = "skip a case whose repetition would take longer; 0 for never (10)"},
    {"cache", "warm|cold", .help = "cold evicts the caches before each repetition (warm)"},
    {"case", "ID", .help = "run only this case of the sweep; repeatable", .repeatable = true},
    {"input", "FILE", .help = "measure on a file instead of generated input"},
    {"plugin", "FILE", .help = "load more implementations; repeatable", .repeatable = true},
    {"dump", "DIR", .help = "write each case's input and output under DIR/N/"},
    {"dry-run", .help = "list the cases and run nothing"},
    {"resume", .help = "continue the file that -o names"},
    {"shard", "I/N", .help = "run part I of N, from 1; `pbench merge` joins the parts"},
    {"quiet", .help = "show no progress"},
    {"output", "FILE", .help = "the result file; - for standard output (a new file in results/)",
     .letter = 'o'},
    {0},
};

const command run_command = {
    .name = "run",
    .summary = "measure algorithms over a sweep, and check their outputs",
    .usage = "--algo NAME,… [OPTION]…",
    .examples = "  pbench run --algo crs --sizes 32K..256M\n"
                "  pbench run --algo crs-gf,isal --code 10+4,6+3 --op decode --sizes 32K..16M:4\n"
                "  pbench run --algo copy --backend omp --threads 1..8 --sizes 256M -o copy.json\n"
                "\nK, M and G are powers of 1024. A..B doubles, and A..B:4 quadruples.\n",
    .options = options,
    .takes_axes = true,
    .run = run,
};
