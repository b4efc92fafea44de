#include "cli/analysis/baseline.h"

#include "cli/commands/resume.h"
#include "cli/commands/setup.h"
#include "cli/machine/machine.h"
#include "cli/measure/record.h"
#include "cli/measure/sweep.h"
#include "cli/model/journal.h"
#include "cli/report/progress.h"
#include "cli/report/table.h"
#include "datasets/file.h"

#include <inttypes.h>
#include <signal.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define RESULTS_FOLDER "results"

typedef struct {
    sweep_setup setup;
    output output;
    journal journal;
    progress progress;
} run_state;

static const char *now(const char *format, struct tm *(*convert)(const time_t *, struct tm *)) {
    char text[32];
    strftime(text, sizeof text, format, convert(&(time_t){time(NULL)}, &(struct tm){0}));
    return intern(text);
}

static bool open_new_file(output *output, error_info *error) {
    /* The process id keeps runs that start in the same second apart. */
    const char *path =
        interned(RESULTS_FOLDER "/pbench-%s-%d.json", now("%Y%m%d-%H%M%S", localtime_r), getpid());
    return directory_create(RESULTS_FOLDER, error) && output_open(output, path, error);
}

static void add_run(run_state *state, const char *const *typed) {
    const sweep_setup *setup = &state->setup;
    text_list command = COPY_OF(KEYS("pbench"));
    while (*typed)
        APPEND(command, *typed++);
    state->journal.run = results_add_run(
        &state->journal.results,
        (run_info){command, now("%FT%TZ", gmtime_r), interned("%" PRIu64, setup->settings.seed),
                   setup->settings.chosen, describe_build(),
                   .machine = describe_machine(setup->request.devices),
                   .labels = setup->settings.labels, .is_tuned = setup->settings.profile.loaded,
                   .profile = setup->settings.profile.settings});
}

static void print_results(const journal *journal, const arguments *arguments) {
    progress_clear();
    if (journal->output->stream == stdout) { /* there is no table to warn of noise */
        const size_t noisy = results_select(journal->results.all, result_is_noisy).count;
        if (noisy)
            fprintf(stderr, "pbench: warning: %zu of %s %s too noisy to trust\n", noisy,
                    counted(journal->results.all.count, "case"),
                    journal->results.all.count == 1 ? "is" : "are");
        return;
    }
    result_view view = view_new(&journal->results, journal->results.all);
    const char *baseline = argument(arguments, "baseline");
    error_info error;
    if (baseline && !view_set_baseline(&view, baseline, &error))
        fprintf(stderr, "pbench: warning: --baseline: %s\n", error.message);
    tables_print(&view, TABLE_TEXT, stdout);
    fflush(stdout);
    if (!journal->failed && !journal->output->stream && journal->saved)
        fprintf(stderr, "Results: %s\n", journal->output->path);
    if (!journal->failed && journal->output->backup)
        fprintf(stderr, "pbench: nothing was measured, so %s still has the earlier results\n",
                journal->output->path);
}

static void waiting(void *context, const planned_case *next) {
    run_state *state = context;
    journal_save_if_due(&state->journal, next != NULL);
    if (next)
        progress_running(&state->progress, next->id);
}

static bool finished(void *context, result item) {
    run_state *state = context;
    progress_finished(&state->progress, journal_add(&state->journal, item));
    return !state->journal.failed;
}

static bool judge(const result_set *results, error_info *error) {
    size_t counts[CASE_PLANNED + 1] = {0};
    const char *first[CASE_PLANNED + 1] = {NULL};
    FOR_EACH (item, results->all) {
        if (counts[item->status]++ == 0)
            first[item->status] = interned("%s: %s", item->id, item->reason);
    }
    const char *total = counted(results->all.count, "case");
    if (counts[CASE_WRONG])
        return FAIL(error, ERROR_WRONG, "wrong output in %zu of %s, first %s", counts[CASE_WRONG],
                    total, first[CASE_WRONG]);
    if (counts[CASE_ERROR])
        return FAIL(error, ERROR_MACHINE, "%zu of %s failed, first %s", counts[CASE_ERROR], total,
                    first[CASE_ERROR]);
    /* A sweep with more shards than points leaves some of them empty. */
    return counts[CASE_OK] || results->all.count == 0 ||
           FAIL(error, ERROR_MACHINE, "no case could run; skipped %s", first[CASE_SKIPPED]);
}

static bool measure(run_state *state, const arguments *arguments, error_info *error) {
    journal *journal = &state->journal;
    const sweep_setup *setup = &state->setup;
    const bool quiet = argument_given(arguments, "quiet");
    size_t left = 0;
    FOR_EACH_REF (planned, setup->plan)
        left += !planned->done;
    if (left == 0 && journal->results.complete) {
        fprintf(stderr, "pbench: %s is complete already\n", state->output.path);
        if (!quiet)
            print_results(journal, arguments);
        return judge(&journal->results, error);
    }
    if (setup->settings.dump_directory && !directory_create(setup->settings.dump_directory, error))
        return false;
    if (setup->settings.chosen.counters)
        counters_explain();
    add_run(state, arguments->typed);
    journal_start(journal, &setup->plan);
    state->progress = progress_start(left, quiet);
    const int signal =
        sweep_run(&setup->plan, &setup->settings, (sweep_observer){state, waiting, finished});
    const bool saved = journal_finish(journal, signal == 0, error);
    print_results(journal, arguments);
    if (signal) {
        fprintf(stderr, "pbench: interrupted after %s%s%s\n",
                counted(journal->results.all.count, "case"), saved ? "" : "; ",
                saved ? "" : error->message);
        output_release_claims();
        _exit(128 + signal);
    }
    return saved && judge(&journal->results, error);
}

static bool list_plan(run_state *state, const arguments *arguments, error_info *error) {
    const plan *plan = &state->setup.plan;
    output *output = &state->output;
    const bool writes = output->path && !output->backup;
    add_run(state, arguments->typed);
    FOR_EACH_REF (next, *plan) {
        if (writes)
            results_add(&state->journal.results, state->journal.run,
                        record_case(next, CASE_PLANNED, "dry run"));
        if (output->stream != stdout)
            puts(next->id);
    }
    if (output->path && !writes)
        fprintf(stderr, "pbench: %s is left as it is: a dry run never replaces results\n",
                output->path);
    state->journal.results.complete = false;
    return !writes || results_write(&state->journal.results, output, error);
}

static bool open_for_resuming(const arguments *arguments, output *output, error_info *error) {
    if (argument_given(arguments, "dry-run"))
        return FAIL(error, ERROR_INPUT, "--resume cannot go with --dry-run");
    output->backup = NULL; /* its results are carried on */
    return (output->path && !output->stream) ||
           FAIL(error, ERROR_INPUT, "--resume needs -o and a file to continue");
}

/* A mistyped name must not cost a sweep. */
static bool check_baseline(const plan *plan, const char *name, error_info *error) {
    lookup seen = {0};
    const char *listed = "";
    for (const planned_case *next = plan->items; name && next < plan->items + plan->count; next++) {
        const pbench_impl *impl = &next->contender->impl;
        const char *own = joined(impl->name, "/", backend_names[impl->backend]);
        if (baseline_names(name, impl->name, backend_names[impl->backend]))
            return true;
        listed = joined(listed, ", ", lookup_is_new(&seen, own) ? own : "");
    }
    return !seen.count || FAIL(error, ERROR_INPUT,
                               "--baseline: '%s' is not in this sweep, which has %s", name, listed);
}

static bool run(const arguments *arguments, error_info *error) {
    const bool dry = argument_given(arguments, "dry-run");
    const bool resumes = argument_given(arguments, "resume");
    run_state state = {.journal = {.output = &state.output}};
    signal(SIGPIPE, SIG_IGN); /* a closed pipe or a size limit must not cost the results */
    signal(SIGXFSZ, SIG_IGN);
    return open_output(&state.output, arguments, "output", RESULTS_FORMAT, error) &&
           (!resumes || open_for_resuming(arguments, &state.output, error)) &&
           setup_sweep(&state.setup, arguments, error) &&
           check_baseline(&state.setup.plan, argument(arguments, "baseline"), error) &&
           (dry || state.output.path || open_new_file(&state.output, error)) &&
           (!resumes || resume(&state.journal.results, &state.setup, state.output.path, error)) &&
           (dry ? list_plan(&state, arguments, error) : measure(&state, arguments, error));
}

static const command_option options[] = {
    {"algo", "NAME,…", .help = "algorithms, families or all; `pbench list` shows them"},
    {"preset", "NAME", .help = "a study's sweep, listed below; other options override it"},
    {"backend", "NAME,…", .help = "seq, omp, ocl or cuda (all)"},
    {"threads", "N,…", .help = "thread counts for omp (OMP_NUM_THREADS, or the CPUs allowed)"},
    {"device", "WHICH",
     .help = "an OpenCL device's index, part of its name, or all (the first GPU)"},
    {"isa", "NAME", .help = "a cap: scalar, avx2, avx512, neon, avx2-nogfni or avx512-nogfni"},
    {"shape", "gpu|cpu", .help = "the shape of OpenCL kernels (by device type)"},
    {"warps", "ptx|amdgcn|subgroups|local", .help = "the GPU shape's warps (the device's best)"},
    {"profile", "FILE", .help = "the library's settings, from `pbench tune` (its defaults)"},
    {"seed", "N", "for generated input", .fallback = "1"},
    {"reps", "N", .help = "take exactly N samples"},
    {"max-time", "SECONDS", "each case's sampling budget", .fallback = "0.5"},
    {"skip-over", "SECONDS", "skip a case whose repetition would take longer; 0 for never",
     .fallback = "10"},
    {"timeout", "SECONDS", "end a case that gives no answer for so long; 0 for never",
     .fallback = DEFAULT_TIMEOUT},
    {"cache", "warm|cold", "cold evicts the caches before each repetition", .fallback = "warm"},
    {"case", "ID", .help = "run only this case of the sweep; repeatable", .repeatable = true},
    {"input", "FILE…", .help = "measure on files instead of generated input; - is standard input",
     .repeatable = true, .takes_files = true},
    {"counters", .help = "count cycles, instructions and misses, and show each kernel's time"},
    {"label", "KEY=VALUE",
     .help = "keep a note with the run; machine=NAME names the machine; repeatable",
     .repeatable = true},
    {"plugin", "FILE", .help = "load more implementations; repeatable", .repeatable = true},
    {"dump", "DIR", .help = "write each case's input and output under DIR/N/"},
    {"dry-run", .help = "list the cases and run nothing"},
    {"resume", .help = "continue the file that -o names"},
    {"shard", "I/N", .help = "run part I of N, from 1; `pbench merge` joins the parts"},
    {"baseline", "ALGO[/BACKEND]", .help = "show speed-ups over this algorithm"},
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
