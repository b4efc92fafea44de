#include "cli/commands/question.h"

#include "cli/commands/gate/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_THRESHOLD_PERCENT 10
#define NEVER_NS 1e18
/* Processes differ more than samples do, so many short ones say more than a few long ones. */
#define SAMPLING "--max-time 0.02"

/* It names every option, so that a base with other defaults still runs the same cases. */
static const char *const default_suite[][2] = {
    {"copy", "--backend seq --sizes 256K"},
    {"crs-gf,crs-xor", "--backend seq,omp --sizes 1M --code 10+4 --op encode"},
    {"radix,radix-lsd,bitonic,quick", "--backend seq --sizes 128K --type u32 --payload keys"},
    {"seg-fix,seg-merge,seg-binned", "--backend seq --sizes 256K --segments 1K --lengths random"},
    {"bfs-topdown,bfs-hybrid", "--backend seq --scales 13 --graph kron --roots 8"},
};

static bool is_own_option(const char *name) {
    for (const command_option *option = gate_command.options; option->name; option++) {
        if (strcmp(option->name, name) == 0)
            return true;
    }
    return strcmp(name, "algo") == 0;
}

static void forward(word_list *line, const arguments *arguments) {
    for (size_t i = 0; i < arguments->option_count; i++) {
        const given_option option = arguments->options[i];
        if (is_own_option(option.name))
            continue;
        words_add(line, interned("--%s", option.name));
        if (option.value)
            words_add(line, option.value);
    }
}

static bool run_sweep(comparison *gate, const arguments *arguments, const char *algorithms,
                      const char *defaults, pb_error *error) {
    word_list line = {0};
    words_add_split(&line, SAMPLING);
    if (defaults)
        words_add_split(&line, defaults);
    forward(&line, arguments);
    const bool ok = comparison_run(gate, algorithms, &line, error);
    words_free(&line);
    return ok;
}

static bool run_sweeps(comparison *gate, const arguments *arguments, pb_error *error) {
    bool has_axis = false;
    for (size_t i = 0; i < arguments->option_count; i++)
        has_axis |= arguments->options[i].is_axis;
    if (gate->sides[BASE].kind == SIDE_PLUGIN || has_axis || argument_given(arguments, "algo") ||
        argument_given(arguments, "preset") || argument_given(arguments, "case") ||
        argument_given(arguments, "plugin"))
        return run_sweep(gate, arguments, argument(arguments, "algo"), NULL, error);
    for (size_t i = 0; i < COUNT_OF(default_suite); i++) {
        if (!run_sweep(gate, arguments, default_suite[i][0], default_suite[i][1], error))
            return false;
    }
    return true;
}

/* False if any case has this verdict. */
static bool none_is(const comparison *gate, gate_verdict verdict, error_kind kind,
                    pb_error *error) {
    const gate_case *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < gate->count; i++) {
        if (gate->items[i].verdict == verdict && count++ == 0)
            first = &gate->items[i];
    }
    return !first ||
           FAIL(error, kind, "%s in %zu of %zu cases, first %s", gate_verdict_names[verdict], count,
                gate->count, joined(first->id, ": ", first->cause ? first->cause : ""));
}

static bool judge(const comparison *gate, bool strict, pb_error *error) {
    bool compared = false;
    for (size_t i = 0; i < gate->count; i++)
        compared |= !gate->items[i].cause;
    return none_is(gate, GATE_WRONG, ERROR_WRONG, error) &&
           none_is(gate, GATE_LOST, ERROR_REGRESSION, error) &&
           none_is(gate, GATE_SLOWER, ERROR_REGRESSION, error) &&
           none_is(gate, GATE_ERROR, ERROR_MACHINE, error) &&
           (!strict || none_is(gate, GATE_INCONCLUSIVE, ERROR_INCONCLUSIVE, error)) &&
           (compared ||
            FAIL(error, ERROR_MACHINE, "no case ran on both sides, so nothing was compared"));
}

static bool read_settings(comparison *gate, const arguments *arguments, pb_error *error) {
    for (const char *const *name =
             (const char *const[]){"dry-run", "resume", "shard", "dump", "baseline", NULL};
         *name; name++) {
        if (argument_given(arguments, *name))
            return FAIL(error, ERROR_INPUT, "--%s does not apply to the gate", *name);
    }
    gate->threshold = DEFAULT_THRESHOLD_PERCENT / 100.0;
    if (!read_threshold(arguments, &gate->threshold, error))
        return false;
    const char *timeout = argument(arguments, "timeout");
    double seconds = 0;
    if (timeout && !parse_seconds(timeout, &seconds, error))
        return FAIL_WITHIN(error, "--timeout");
    gate->timeout_ns = timeout && seconds == 0 ? NEVER_NS : fmin(seconds * 1e9, NEVER_NS);
    gate->quiet = argument_given(arguments, "quiet");
    size_t place = 0;
    for (const char *path; (path = argument_next(arguments, "plugin", &place));)
        APPEND(gate->plugins, path);
    return side_open(&gate->sides[BASE], "base", argument(arguments, "base"), error) &&
           side_open(&gate->sides[NEW], "new", argument(arguments, "new"), error) &&
           ((gate->sides[BASE].kind == SIDE_PLUGIN) == (gate->sides[NEW].kind == SIDE_PLUGIN) ||
            FAIL(error, ERROR_INPUT,
                 "--base and --new must both be executables, or both plug-ins"));
}

static bool run_gate(const arguments *arguments, pb_error *error) {
    comparison gate = {0};
    output json = {0};
    output summary = {0};
    bool ok = read_settings(&gate, arguments, error) && open_output(&json, arguments, error) &&
              open_output_named(&summary, arguments, "summary", NULL, error);
    if (ok) {
        ok = run_sweeps(&gate, arguments, error) &&
             judge(&gate, argument_given(arguments, "strict"), error);
        if (ok)
            ok = summary_publish(&gate, NULL, &json, &summary, error);
        else if (error->kind != ERROR_INPUT)
            summary_publish(&gate, error, &json, &summary, &(pb_error){0});
    }
    comparison_free(&gate);
    output_close(&json);
    output_close(&summary);
    return ok;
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
            {"threshold", "PERCENT", .help = "the slowdown that fails a case (10)"},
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
