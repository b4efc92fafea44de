#include "cli/commands/tune/areas.h"
#include "cli/commands/tune/knobs.h"
#include "cli/commands/tune/outcome.h"
#include "cli/commands/tune/profile_file.h"
#include "cli/commands/tune/schedule.h"
#include "cli/commands/tune/status.h"
#include "cli/machine/capacity.h"
#include "datasets/support/clock.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

static bool read_budget(tuner *tuner, const arguments *arguments, error_info *error) {
    double seconds = 0;
    if (!argument_seconds(arguments, "budget", &seconds, error))
        return false;
    tuner->budget_ns = seconds * 1e9;
    return seconds > 0 || FAIL(error, ERROR_INPUT, "--budget must be more than 0 seconds");
}

/* It may replace the profile that it starts from, which is then kept as FILE.old. */
static bool open_profile(tuner *tuner, const arguments *typed, error_info *error) {
    if (!argument_given(typed, "output"))
        return FAIL(error, ERROR_INPUT, "say where the profile goes, as in -o this.profile");
    const char *start = argument(typed, "profile");
    if (start && same_file(start, argument(typed, "output")) &&
        !profile_read(&(profile){0}, start, error)) /* its fault says more than a refusal would */
        return false;
    arguments others = *typed;
    others.options = WHERE(option, typed->options, strcmp(option.name, "profile") != 0);
    return open_output(&tuner->output, &others, "output", PROFILE_FORMAT, error);
}

static bool could_run_any(const tuner *tuner) {
    FOR_EACH (area, tuner->areas) {
        if (WHERE(job, area->jobs, !job->has_failed).count)
            return true;
    }
    return false;
}

static void say_where(const tuner *tuner, const char *backup) {
    const output *output = &tuner->output;
    if (output->backup)
        fprintf(stderr, "pbench: nothing had changed yet, so %s is as it was\n", output->path);
    else if (!output->stream)
        fprintf(stderr, "Profile: %s%s\n", output->path,
                backup ? interned(" (the earlier one is now %s)", backup) : "");
}

static bool conclude(tuner *tuner, const outcome *found, const char *backup, error_info *error) {
    const bool saved = save_profile(tuner, true);
    print_outcome(tuner, found, tuner->output.stream == stdout ? stderr : stdout);
    if (saved)
        say_where(tuner, backup);
    *error = saved ? tuner->failure : tuner->unsaved;
    const int signal = tuner->watch.signals.interruption;
    if (signal) {
        fprintf(stderr, "pbench: %s\n", joined("interrupted", "; ", saved ? "" : error->message));
        output_release_claims();
        _exit(128 + signal);
    }
    if (saved && *error->message)
        return FAIL_WITHIN(error, "a job failed");
    return saved && (could_run_any(tuner) || FAIL(error, ERROR_MACHINE, "no job could run"));
}

static bool tune(const arguments *arguments, error_info *error) {
    tuner *tuner = pool_new(1, sizeof *tuner);
    tuner->started = clock_ns();
    tuner->cpus = default_threads();
    tuner->quiet = argument_given(arguments, "quiet");
    signal(SIGPIPE, SIG_IGN); /* a closed pipe or a size limit must not cost the profile */
    signal(SIGXFSZ, SIG_IGN);
    if (!read_budget(tuner, arguments, error) || !open_profile(tuner, arguments, error) ||
        !plan_areas(tuner, arguments, error))
        return false;
    plan_knobs(tuner);
    if (!start_settings(tuner, arguments, error))
        return false;
    const char *backup = tuner->output.backup;
    if (backup && !argument_given(arguments, "profile"))
        status_say(tuner, "this starts from the defaults; to build on %s, add it as --profile",
                   tuner->output.path);
    tuner->watch = stopwatch_new(&tuner->setup.settings);
    if (!save_profile(tuner, false)) {
        *error = tuner->unsaved;
        return false;
    }
    tune_areas(tuner);
    const outcome found = time_outcome(tuner);
    stopwatch_stop(&tuner->watch);
    return conclude(tuner, &found, backup, error);
}

static const command_option options[] = {
    {"output", "FILE", .help = "the profile to write; - for standard output", .letter = 'o'},
    {"budget", "SECONDS", "the most that the whole command takes", .fallback = "300"},
    {"profile", "FILE", .help = "a profile to start from (the defaults)"},
    {"algo", "FAMILY,…", .help = "the families to tune, or algorithms of theirs (all)"},
    {"backend", "NAME,…", .help = "seq, omp or ocl (all)"},
    {"threads", "N,…", .help = "thread counts for omp (OMP_NUM_THREADS, or the CPUs allowed)"},
    {"device", "WHICH", .help = "an OpenCL device's index, or part of its name (the first GPU)"},
    {"shape", "gpu|cpu", .help = "the shape of OpenCL kernels (by device type)"},
    {"warps", "ptx|amdgcn|subgroups|local", .help = "the GPU shape's warps (the device's best)"},
    {"isa", "NAME", .help = "a cap: scalar, avx2, avx512, neon, avx2-nogfni or avx512-nogfni"},
    {"input", "FILE…", .help = "tune one family on your own files; - is standard input",
     .repeatable = true, .takes_files = true},
    {"seed", "N", "for generated input", .fallback = "1"},
    {"quiet", .help = "show no progress"},
    {0},
};

const command tune_command = {
    .name = "tune",
    .summary = "fit the library's settings to this machine, and write them as a profile",
    .usage = "-o FILE [OPTION]…",
    .examples =
        "  pbench tune -o this.profile\n"
        "  pbench tune --algo crs --code 17+3 --shard-size 4K --stripes 512 -o store.profile\n"
        "  pbench tune --algo sort,segsort --backend ocl --budget 600 -o gpu.profile\n"
        "  pbench run --algo crs --profile this.profile\n",
    .options = options,
    .takes_axes = true,
    .run = tune,
};
