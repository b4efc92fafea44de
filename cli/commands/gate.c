#include "cli/commands/question.h"

#include "cli/commands/gate/summary.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>

#define NEVER_NS 1e18
/* Processes differ more than samples do, so many short ones say more than a few long ones. */
#define SAMPLING "--max-time 0.02"

/* It names every option, so that a base with other defaults still runs the same cases. */
static const char *const default_suite[][2] = {
    {"copy", "--backend seq --sizes 256K"},
    {"crs-gf,crs-xor", "--backend seq,omp --sizes 1M --code 10+4 --op encode"},
    {"radix,radix-lsd,bitonic,quick", "--backend seq --sizes 128K --type u32 --payload keys"},
    {"seg-fix,seg-merge,seg-binned", "--backend seq --sizes 256K --segments 1K --lengths random"},
    {"bfs-topdown,bfs-hybrid", "--backend seq --scales 13 --graph kron,grid --roots 8"},
};

static bool run_sweep(comparison *gate, const arguments *arguments, const char *algorithms,
                      const char *defaults, error_info *error) {
    text_list line = {0};
    list_add_parts(&line, SAMPLING, " ");
    if (defaults)
        list_add_parts(&line, defaults, " ");
    FOR_EACH (option, arguments->options) {
        if (command_option_named(&gate_command, option.name) || strcmp(option.name, "algo") == 0)
            continue;
        APPEND(line, interned("--%s", option.name));
        if (option.value)
            APPEND(line, option.value);
    }
    return comparison_run(gate, algorithms, line, error);
}

static bool run_sweeps(comparison *gate, const arguments *arguments, error_info *error) {
    bool has_sweep = gate->sides[BASE].kind == SIDE_PLUGIN;
    FOR_EACH (option, arguments->options)
        has_sweep |= option.is_axis || IS_ONE_OF(option.name, "algo", "preset", "case", "plugin");
    if (has_sweep)
        return run_sweep(gate, arguments, argument(arguments, "algo"), NULL, error);
    for (size_t i = 0; i < COUNT_OF(default_suite); i++) {
        if (!run_sweep(gate, arguments, default_suite[i][0], default_suite[i][1], error))
            return false;
    }
    return true;
}

/* False if any case has this verdict. */
static bool none_is(const comparison *gate, gate_verdict verdict, error_kind kind,
                    error_info *error) {
    const gate_case_list found = WHERE(item, gate->cases, item.verdict == verdict);
    const gate_case *first = found.items;
    return !first || FAIL(error, kind, "%s in %zu of %s, first %s", gate_verdict_names[verdict],
                          found.count, counted(gate->cases.count, "case"),
                          joined(first->id, ": ", first->cause ? first->cause : ""));
}

static bool judge(const comparison *gate, bool strict, error_info *error) {
    const size_t compared = WHERE(item, gate->cases, !item.cause).count;
    return none_is(gate, GATE_WRONG, ERROR_WRONG, error) &&
           none_is(gate, GATE_LOST, ERROR_REGRESSION, error) &&
           none_is(gate, GATE_SLOWER, ERROR_REGRESSION, error) &&
           none_is(gate, GATE_ERROR, ERROR_MACHINE, error) &&
           (!strict || none_is(gate, GATE_INCONCLUSIVE, ERROR_INCONCLUSIVE, error)) &&
           (compared ||
            FAIL(error, ERROR_MACHINE, "no case ran on both sides, so nothing was compared"));
}

static bool read_settings(comparison *gate, const arguments *arguments, error_info *error) {
    FOR_EACH (name, KEYS("dry-run", "resume", "shard", "dump", "baseline")) {
        if (argument_given(arguments, name))
            return FAIL(error, ERROR_INPUT, "--%s does not apply to the gate", name);
    }
    gate->profile = argument(arguments, "profile");
    struct stat status;
    if (gate->profile && stat(gate->profile, &status) == 0 && !S_ISREG(status.st_mode))
        return FAIL(error, ERROR_INPUT,
                    "--profile: %s must be a plain file, since every run of each side reads it",
                    gate->profile);
    double seconds = -1;
    if (!read_threshold(arguments, &gate->threshold, error) ||
        !argument_seconds(arguments, "timeout", &seconds, error))
        return false;
    gate->timeout_ns = seconds == 0 ? NEVER_NS : fmin(seconds * 1e9, NEVER_NS);
    gate->quiet = argument_given(arguments, "quiet");
    gate->plugins = argument_list(arguments, "plugin");
    return side_open(&gate->sides[BASE], "base", argument(arguments, "base"), error) &&
           side_open(&gate->sides[NEW], "new", argument(arguments, "new"), error) &&
           ((gate->sides[BASE].kind == SIDE_PLUGIN) == (gate->sides[NEW].kind == SIDE_PLUGIN) ||
            FAIL(error, ERROR_INPUT,
                 "--base and --new must both be executables, or both plug-ins"));
}

static bool run_gate(const arguments *arguments, error_info *error) {
    comparison gate = {0};
    output json = {0};
    output summary = {0};
    if (!read_settings(&gate, arguments, error) ||
        !open_output(&json, arguments, "output", GATE_FORMAT, error) ||
        !open_output(&summary, arguments, "summary", NULL, error))
        return false;
    if (json.path && !json.stream && summary.path &&
        (IS_ONE_OF(json.path, summary.path) || same_file(json.path, summary.path)))
        return FAIL(error, ERROR_INPUT, "--summary and -o name the same file");
    if (run_sweeps(&gate, arguments, error) &&
        judge(&gate, argument_given(arguments, "strict"), error))
        return summary_publish(&gate, NULL, &json, &summary, error);
    if (error->kind != ERROR_INPUT)
        summary_publish(&gate, error, &json, &summary, &(error_info){0});
    return false;
}

const command gate_command = {
    .name = "gate",
    .summary = "fail if a new build is slower than a base, on a noisy machine too",
    .usage = "--base OLD --new NEW [OPTION]… [OPTION OF run]…",
    .examples =
        "  pbench gate --base old/pbench --new build/pbench --summary gate.md\n"
        "  pbench gate --base old/mine.so --new mine.so --sizes 32K,1M --threshold 5\n"
        "\nWith executables and no sweep, it runs a short suite that covers every family.\n",
    .options =
        (const command_option[]){
            {"base", "OLD", .help = "a pbench executable, a script around one, or a plug-in"},
            {"new", "NEW", .help = "the same, to be judged"},
            {"threshold", "PERCENT", "the slowdown that fails a case", .fallback = "10"},
            {"timeout", "SECONDS",
             .help = "fail if a side finishes no case for so long; 0 for never"},
            {"strict", .help = "exit 5 if a case stays inconclusive"},
            {"summary", "FILE", .help = "write Markdown for a pull request"},
            {"output", "FILE", .help = "write JSON", .letter = 'o'},
            {"quiet", .help = "show no progress"},
            {0}},
    .borrows = &run_command,
    .takes_axes = true,
    .run = run_gate,
};
