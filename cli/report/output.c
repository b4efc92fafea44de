#include "cli/report/output.h"

#include "cli/measure/json.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

bool same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* NAME in the folder that holds `path`. */
static char *sibling(const char *path, const char *name) {
    return text_new("%.*s%s", (int)(basename(path) - path), path, name);
}

/* Unlike realpath(), this follows a link to a file that does not exist yet. */
static char *follow_links(const char *start) {
    char *path = must(strdup(start));
    for (uint32_t links = 0; links < MAX_LINKS; links++) {
        char target[PATH_MAX] = "";
        if (readlink(path, target, sizeof target - 1) < 0)
            break;
        char *next = sibling(*target == '/' ? "" : path, target);
        free(path);
        path = next;
    }
    return path;
}

/* A new file beside the output, with the permissions that the output has or would get. */
static FILE *open_draft(const output *output, char **draft) {
    *draft = sibling(output->path, ".pbench-XXXXXX");
    const int descriptor = mkostemp(*draft, O_CLOEXEC);
    if (descriptor < 0)
        return NULL;
    struct stat old;
    if (stat(output->path, &old) != 0) {
        const mode_t mask = umask(0);
        umask(mask);
        old.st_mode = DEFFILEMODE & ~mask;
    }
    fchmod(descriptor, old.st_mode & ACCESSPERMS);
    return must(fdopen(descriptor, "w"));
}

static bool can_replace(const output *output) {
    if (access(output->path, W_OK) != 0 && (errno != ENOENT || !*basename(output->path)))
        return false;
    char *draft = NULL;
    FILE *file = open_draft(output, &draft);
    if (file) {
        fclose(file);
        unlink(draft);
    }
    free(draft);
    return file != NULL;
}

bool output_open(output *output, const char *path, pb_error *error) {
    *output = (struct output){.path = follow_links(path)};
    struct stat status;
    const bool special = stat(path, &status) == 0 && !S_ISREG(status.st_mode);
    if (strcmp(path, "-") == 0 || (same_file(path, "/dev/stdout") && !same_file(path, "/dev/null")))
        output->stream = stdout;
    else if (special)
        output->stream = fopen(path, "we");
    return output->stream || (!special && can_replace(output)) ||
           FAIL(error, ERROR_INPUT, "cannot write '%s': %s", path, strerror(errno));
}

static bool replace(const output *output, const char *text) {
    char *draft = NULL;
    FILE *file = open_draft(output, &draft);
    bool ok = file && fputs(text, file) >= 0 && fflush(file) == 0 && fsync(fileno(file)) == 0 &&
              rename(draft, output->path) == 0;
    const int cause = errno;
    if (file)
        fclose(file);
    if (file && !ok)
        unlink(draft);
    free(draft);
    errno = cause;
    return ok;
}

bool output_write(const output *output, const char *text, pb_error *error) {
    const bool ok = output->stream ? fputs(text, output->stream) >= 0 && fflush(output->stream) == 0
                                   : replace(output, text);
    return ok || FAIL(error, ERROR_MACHINE, "cannot write '%s': %s", output->path, strerror(errno));
}

bool output_write_json(const output *output, const cJSON *document, pb_error *error) {
    char *text = json_print(document);
    const bool ok = output_write(output, text, error);
    free(text);
    return ok;
}

void output_close(output *output) {
    if (output->stream && output->stream != stdout)
        fclose(output->stream);
    free(output->path);
}
