#include "cli/base/output.h"

#include "cli/base/json.h"
#include "cli/base/lookup.h"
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
static const char *sibling(const char *path, const char *name) {
    return interned("%.*s%s", (int)(basename(path) - path), path, name);
}

/* Unlike realpath(), this follows a link to a file that does not exist yet. */
static const char *follow_links(const char *path) {
    for (uint32_t links = 0; links < MAX_LINKS; links++) {
        char target[PATH_MAX] = "";
        if (readlink(path, target, sizeof target - 1) < 0)
            break;
        path = sibling(*target == '/' ? "" : path, target);
    }
    return path;
}

/* A new file beside the output, with the permissions that the output has or would get. */
static FILE *open_temporary(const output *output, char name[PATH_MAX]) {
    snprintf(name, PATH_MAX, "%s", sibling(output->path, ".pbench-XXXXXX"));
    const int descriptor = mkostemp(name, O_CLOEXEC);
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
    char name[PATH_MAX];
    FILE *file = open_temporary(output, name);
    if (file) {
        fclose(file);
        unlink(name);
    }
    return file != NULL;
}

bool output_open(output *output, const char *path, error_info *error) {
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

static bool take_place(output *output, const char *name) {
    if (output->backup && rename(output->path, output->backup) != 0 && errno != ENOENT)
        return false;
    output->backup = NULL;
    return rename(name, output->path) == 0;
}

static bool replace(output *output, const char *text) {
    char name[PATH_MAX];
    FILE *file = open_temporary(output, name);
    bool ok = file && fputs(text, file) >= 0 && fflush(file) == 0 && fsync(fileno(file)) == 0 &&
              take_place(output, name);
    const int cause = errno;
    if (file)
        fclose(file);
    if (file && !ok)
        unlink(name);
    errno = cause;
    return ok;
}

draft *draft_new(void) {
    draft *made = pool_new(1, sizeof *made);
    made->stream = must(open_memstream(&made->bytes, &made->size));
    return made;
}

char *draft_close(draft *draft) {
    const bool whole = !ferror(draft->stream);
    char *text = text_valid_utf8(must(fclose(draft->stream) == 0 && whole ? draft->bytes : NULL));
    free(draft->bytes);
    return text;
}

bool output_write(output *output, draft *draft, error_info *error) {
    char *text = draft_close(draft);
    const bool ok =
        (output->stream ? fputs(text, output->stream) >= 0 && fflush(output->stream) == 0
                        : replace(output, text)) ||
        FAIL(error, ERROR_MACHINE, "cannot write '%s': %s", output->path, strerror(errno));
    free(text);
    return ok;
}

bool output_write_json(output *output, cJSON *document, error_info *error) {
    draft *draft = draft_new();
    json_print(document, draft->stream);
    return output_write(output, draft, error);
}
