#include "cli/commands/command.h"

#include "cli/commands/gate/account.h"

#include <stdlib.h>

#define DEFAULT_THRESHOLD_PERCENT 10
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

static void forward(word_list *line, const cJSON *options) {
    const cJSON *option = NULL;
    cJSON_ArrayForEach (option, options) {
        const bool several = cJSON_IsArray(option);
        for (const cJSON *value = several ? option->child : option;
             value && !is_own_option(option->string); value = several ? value->next : NULL) {
            char flag[64];
            snprintf(flag, sizeof flag, "--%s", option->string);
            words_add(line, flag);
            if (cJSON_IsString(value))
                words_add(line, value->valuestring);
        }
    }
}

static bool run_sweep(contest *contest, const arguments *arguments, const char *algorithms,
                      const char *defaults, pb_error *error) {
    word_list line = {0};
    words_add_split(&line, SAMPLING);
    if (defaults)
        words_add_split(&line, defaults);
    forward(&line, arguments->options);
    forward(&line, arguments->axes);
    const bool ok = contest_run(contest, algorithms, &line, error);
    words_free(&line);
    return ok;
}

static bool run_sweeps(contest *contest, const arguments *arguments, pb_error *error) {
    if (contest->sides[0].is_plugin || arguments->axes->child ||
        argument_given(arguments, "algo") || argument_given(arguments, "preset") ||
        argument_given(arguments, "case") || argument_given(arguments, "plugin"))
        return run_sweep(contest, arguments, argument(arguments, "algo"), NULL, error);
    for (size_t i = 0; i < COUNT_OF(default_suite); i++) {
        if (!run_sweep(contest, arguments, default_suite[i][0], default_suite[i][1], error))
            return false;
    }
    return true;
}

/* False if any case has this verdict. */
static bool none_is(const contest *contest, const char *verdict, error_kind kind, pb_error *error) {
    const gate_case *first = NULL;
    size_t count = 0;
    for (const gate_case *item = contest->cases; item < contest->cases + contest->count; item++) {
        if (strcmp(gate_case_verdict(item), verdict) == 0 && count++ == 0)
            first = item;
    }
    return !first ||
           FAIL(error, kind, "%s in %zu of %zu cases, first %s%s%s", verdict, count, contest->count,
                first->id, first->cause ? ": " : "", first->cause ? first->cause : "");
}

static bool judge(const contest *contest, bool strict, pb_error *error) {
    bool compared = false;
    for (size_t i = 0; i < contest->count; i++)
        compared |= contest->cases[i].fate == FATE_COMPARED;
    return none_is(contest, "wrong", ERROR_WRONG, error) &&
           none_is(contest, "lost", ERROR_REGRESSION, error) &&
           none_is(contest, "slower", ERROR_REGRESSION, error) &&
           (!strict || none_is(contest, "inconclusive", ERROR_INCONCLUSIVE, error)) &&
           (compared ||
            FAIL(error, ERROR_MACHINE, "no case ran on both sides, so nothing was compared"));
}

static bool read_contest(contest *contest, const arguments *arguments, pb_error *error) {
    for (const char *const *name =
             (const char *const[]){"dry-run", "resume", "shard", "dump", NULL};
         *name; name++) {
        if (argument_given(arguments, *name))
            return FAIL(error, ERROR_INPUT, "--%s does not apply to the gate", *name);
    }
    const char *typed = argument(arguments, "threshold");
    char *end = "";
    contest->threshold = (typed ? strtod(typed, &end) : DEFAULT_THRESHOLD_PERCENT) / 100;
    if ((*end && strcmp(end, "%") != 0) || !(contest->threshold > 0 && contest->threshold <= 100))
        return FAIL(error, ERROR_INPUT,
                    "--threshold: '%s' is not a percentage above 0, up to 10000", typed);
    contest->quiet = argument_given(arguments, "quiet");
    return side_open(&contest->sides[0], "base", argument(arguments, "base"), error) &&
           side_open(&contest->sides[1], "new", argument(arguments, "new"), error) &&
           (contest->sides[0].is_plugin == contest->sides[1].is_plugin ||
            FAIL(error, ERROR_INPUT,
                 "--base and --new must both be executables, or both plug-ins"));
}

static bool publish(const cJSON *account, const output *json, const output *summary,
                    pb_error *error) {
    account_print(account, json->stream == stdout || summary->stream == stdout ? stderr : stdout);
    char *markdown = account_markdown(account);
    const bool ok = (!json->path || output_write_json(json, account, error)) &&
                    (!summary->path || output_write(summary, markdown, error));
    free(markdown);
    return ok;
}

static bool gate(const arguments *arguments, pb_error *error) {
    contest contest = {0};
    output json = {0};
    output summary = {0};
    bool ok = read_contest(&contest, arguments, error) && open_output(&json, arguments, error) &&
              open_output_named(&summary, arguments, "summary", NULL, error);
    if (ok) {
        ok = run_sweeps(&contest, arguments, error) &&
             judge(&contest, argument_given(arguments, "strict"), error);
        cJSON *account = account_build(&contest, ok ? NULL : error);
        if (ok || error->kind != ERROR_INPUT)
            ok = publish(account, &json, &summary, ok ? error : &(pb_error){0}) && ok;
        cJSON_Delete(account);
    }
    contest_free(&contest);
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
            {"strict", .help = "exit 5 if a case stays inconclusive"},
            {"summary", "FILE", .help = "write Markdown for a pull request"},
            {"output", "FILE", .help = "write JSON", .letter = 'o'},
            {"quiet", .help = "show no progress"},
            {0}},
    .borrows = &run_command,
    .takes_axes = true,
    .run = gate,
};
