#include "cli/commands/gate/side.h"

#include "cli/base/values.h"
#include "cli/commands/gate/process.h"
#include "datasets/support/text.h"

#include <elf.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_BAD_USAGE = 2, EXIT_WRONG_OUTPUT = 3 };

/* With this, the dynamic linker names each shared object that a process loads, at any time and
 * behind any script, in a line "PID:\tcalling init: PATH" on standard error. */
#define TRACING "LD_DEBUG=files"
#define LOADED ":\tcalling init: "

#define OWN_MESSAGE "pbench: "

/* A plug-in is a shared object that names no interpreter. Loading it to find out could crash. */
static side_kind kind_of(FILE *file) {
    Elf64_Ehdr header;
    if (fread(&header, sizeof header, 1, file) != 1 || memcmp(header.e_ident, ELFMAG, SELFMAG) != 0)
        return SIDE_SCRIPT;
    if (header.e_type != ET_DYN || fseeko(file, (off_t)header.e_phoff, SEEK_SET) != 0)
        return SIDE_EXECUTABLE;
    Elf64_Phdr segment;
    for (size_t i = 0; i < header.e_phnum && fread(&segment, sizeof segment, 1, file) == 1; i++) {
        if (segment.p_type == PT_INTERP)
            return SIDE_EXECUTABLE;
    }
    return SIDE_PLUGIN;
}

bool side_open(side *side, const char *role, const char *path, error_info *error) {
    if (!path)
        return FAIL(error, ERROR_INPUT, "--%s is missing: name a pbench executable or a plug-in",
                    role);
    FILE *file = fopen(path, "rbe");
    if (!file)
        return FAIL(error, ERROR_INPUT, "--%s: cannot read %s: %s", role, path, strerror(errno));
    *side = (struct side){role, path, .kind = kind_of(file)};
    const bool readable = !ferror(file);
    fclose(file);
    return side->kind == SIDE_PLUGIN || (readable && access(path, X_OK) == 0) ||
           FAIL(error, ERROR_INPUT, "--%s: %s is neither an executable nor a plug-in", role, path);
}

/* The gate judges noise itself, and is what gives some options twice. */
static void note_warning(side *side, const char *line) {
    if (!strstr(line, "too noisy to trust") && !strstr(line, "was given twice") &&
        !WHERE(known, side->warnings, strcmp(known, line) == 0).count)
        APPEND(side->warnings, intern(line));
}

/* Notes the libraries and warnings in the messages, and returns the side's own last line. After a
 * failure, that is its cause and no warning. */
static const char *read_messages(side *side, char *messages, bool failed) {
    const char *last = "no message";
    const char *warning = NULL;
    for (const char *line; (line = strsep(&messages, "\n"));) {
        const char *after_pid = line + strspn(line, " 0123456789");
        if (starts_with(after_pid, LOADED)) {
            APPEND(side->libraries, intern(after_pid + strlen(LOADED)));
        } else if (*line && !starts_with(after_pid, ":\t")) {
            if (warning)
                note_warning(side, warning);
            warning = starts_with(line, OWN_MESSAGE) ? line + strlen(OWN_MESSAGE) : NULL;
            last = warning ? warning : line;
        }
    }
    if (warning && !failed)
        note_warning(side, warning);
    return last;
}

static bool read_outcome(side *side, const process_outcome *outcome, double timeout_ns,
                         result_set *results, error_info *error) {
    const char *message = read_messages(side, outcome->messages, outcome->status != 0);
    const int status = WEXITSTATUS(outcome->status);
    if (outcome->start_error)
        return FAIL(error, ERROR_MACHINE, "the %s side cannot start: %s", side->role,
                    strerror(outcome->start_error));
    if (outcome->timed_out)
        return FAIL(error, ERROR_MACHINE,
                    "the %s side timed out: it finished no case in %.3g s (--timeout)", side->role,
                    timeout_ns / 1e9);
    if (WIFSIGNALED(outcome->status))
        return FAIL(error, ERROR_MACHINE, "the %s side crashed: %s (%s)", side->role,
                    strsignal(WTERMSIG(outcome->status)), message);
    if (status == EXIT_BAD_USAGE)
        return FAIL(error, ERROR_INPUT, "the %s side refused to run: %s", side->role, message);

    /* A wrapper script may print lines of its own around the results. */
    const char *json = *outcome->output == '{' ? outcome->output : strstr(outcome->output, "\n{");
    error_info invalid = {.message = "it printed no results"};
    return (status <= EXIT_WRONG_OUTPUT && json && results_parse(results, json, &invalid)) ||
           FAIL(error, status == EXIT_WRONG_OUTPUT ? ERROR_WRONG : ERROR_MACHINE,
                "the %s side crashed or failed with status %d: %s", side->role, status,
                status ? message : invalid.message);
}

bool side_run(side *side, text_list options, bool traced, double timeout_ns, result_set *results,
              error_info *error) {
    text_list line = {0};
    APPEND(line, side->kind == SIDE_PLUGIN ? "/proc/self/exe" : side->path);
    list_add_parts(&line, "run -o -", " ");
    if (side->kind == SIDE_PLUGIN) {
        APPEND(line, "--plugin");
        APPEND(line, side->path);
    }
    FOR_EACH (word, options)
        APPEND(line, word);
    APPEND(line, NULL);
    const process_outcome outcome =
        process_run((char *const *)line.items, traced ? TRACING : NULL, timeout_ns);
    const bool ok = read_outcome(side, &outcome, timeout_ns, results, error);
    if (ok && !side->run_json && results->runs.count)
        side->run_json = results->runs.items[0]->json;
    free(outcome.output);
    free(outcome.messages);
    return ok;
}
