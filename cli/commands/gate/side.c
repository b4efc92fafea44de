#include "cli/commands/gate/side.h"

#include "cli/report/results.h"
#include "cli/report/validate.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_BAD_USAGE = 2, EXIT_WRONG_OUTPUT = 3 };

/* A shared object that names no interpreter. Loading it to find out could crash the gate. */
static bool is_library(FILE *file) {
    Elf64_Ehdr header;
    if (fread(&header, sizeof header, 1, file) != 1 ||
        memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_type != ET_DYN ||
        fseeko(file, (off_t)header.e_phoff, SEEK_SET) != 0)
        return false;
    Elf64_Phdr segment;
    for (size_t i = 0; i < header.e_phnum && fread(&segment, sizeof segment, 1, file) == 1; i++) {
        if (segment.p_type == PT_INTERP)
            return false;
    }
    return true;
}

bool side_open(side *side, const char *role, const char *path, pb_error *error) {
    if (!path)
        return FAIL(error, ERROR_INPUT, "--%s is missing: name a pbench executable or a plug-in",
                    role);
    FILE *file = fopen(path, "rbe");
    if (!file)
        return FAIL(error, ERROR_INPUT, "--%s: cannot read %s: %s", role, path, strerror(errno));
    *side = (struct side){role, path, is_library(file)};
    const bool readable = !ferror(file);
    fclose(file);
    return side->is_plugin || (readable && access(path, X_OK) == 0) ||
           FAIL(error, ERROR_INPUT, "--%s: %s is neither an executable nor a plug-in", role, path);
}

bool sides_are_identical(const side *a, const side *b) {
    FILE *files[] = {fopen(a->path, "rbe"), fopen(b->path, "rbe")};
    bool same = files[0] && files[1];
    for (int letter = 0; same && letter != EOF;) {
        letter = getc_unlocked(files[0]);
        same = letter == getc_unlocked(files[1]);
    }
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (files[i])
            fclose(files[i]);
    }
    return same;
}

/* What was written to a file in memory, which it closes. */
static char *drain(int descriptor) {
    const size_t bytes = descriptor < 0 ? 0 : (size_t)lseek(descriptor, 0, SEEK_END);
    char *text = array_new(bytes + 1, 1);
    if (pread(descriptor, text, bytes, 0) < 0)
        *text = '\0';
    close(descriptor);
    return text;
}

static bool execute(char *const *words, char **output, char **messages, int *status) {
    const int streams[] = {memfd_create("output", MFD_CLOEXEC),
                           memfd_create("messages", MFD_CLOEXEC)};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, streams[0], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, streams[1], STDERR_FILENO);
    pid_t child = 0;
    const int code = posix_spawn(&child, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    const bool ran = code == 0 && waitpid(child, status, 0) == child;
    *output = drain(streams[0]);
    *messages = drain(streams[1]);
    errno = code;
    return ran;
}

static const char *last_line(char *text) {
    for (char *end = strchr(text, 0); end > text && end[-1] == '\n';)
        *--end = '\0';
    const char *line = strrchr(text, '\n') ? strrchr(text, '\n') + 1 : text;
    return strncmp(line, "pbench: ", 8) == 0 ? line + 8 : *line ? line : "no message";
}

/* A wrapper script may print lines of its own around the results. */
static cJSON *results_in(const char *output, pb_error *error) {
    const char *start = *output == '{' ? output : strstr(output, "\n{");
    cJSON *document = start ? cJSON_Parse(start) : NULL;
    if (document ? validate_results(document, error)
                 : FAIL(error, ERROR_INPUT, "it printed no results"))
        return document;
    cJSON_Delete(document);
    return NULL;
}

cJSON *side_run(const side *side, const word_list *options, pb_error *error) {
    word_list line = {0};
    words_add(&line, side->is_plugin ? "/proc/self/exe" : side->path);
    words_add_split(&line, side->is_plugin ? "run --quiet -o - --plugin" : "run --quiet -o -");
    if (side->is_plugin)
        words_add(&line, side->path);
    words_add_all(&line, options);
    char *output = NULL;
    char *messages = NULL;
    int status = 0;
    cJSON *document = NULL;
    pb_error invalid;
    if (!execute(line.words, &output, &messages, &status))
        error_set(error, ERROR_MACHINE, "the %s side cannot start: %s", side->role,
                  strerror(errno));
    else if (WIFSIGNALED(status))
        error_set(error, ERROR_MACHINE, "the %s side crashed: %s (%s)", side->role,
                  strsignal(WTERMSIG(status)), last_line(messages));
    else if (WEXITSTATUS(status) == EXIT_BAD_USAGE)
        error_set(error, ERROR_INPUT, "the %s side refused to run: %s", side->role,
                  last_line(messages));
    else if (WEXITSTATUS(status) > EXIT_WRONG_OUTPUT || !(document = results_in(output, &invalid)))
        error_set(error, WEXITSTATUS(status) == EXIT_WRONG_OUTPUT ? ERROR_WRONG : ERROR_MACHINE,
                  "the %s side crashed or failed with status %d: %s", side->role,
                  WEXITSTATUS(status), status ? last_line(messages) : invalid.message);
    free(output);
    free(messages);
    words_free(&line);
    return document;
}
