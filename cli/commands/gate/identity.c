#include "cli/commands/gate/identity.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool same_bytes(const char *a, const char *b) {
    FILE *files[] = {fopen(a, "rbe"), fopen(b, "rbe")};
    bool same = files[0] && files[1];
    for (int letter = same_file(a, b) ? EOF : 0; same && letter != EOF;) {
        letter = getc_unlocked(files[0]);
        same = letter == getc_unlocked(files[1]);
    }
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (files[i])
            fclose(files[i]);
    }
    return same;
}

static bool is_among(const char *path, text_list paths, bool (*same)(const char *, const char *)) {
    FOR_EACH (other, paths) {
        if (same(path, other))
            return true;
    }
    return false;
}

static bool loaded_only_what(const side *a, const side *b) {
    return !WHERE(library, a->libraries, !is_among(library, b->libraries, same_bytes)).count;
}

/* Equal scripts in two folders may well start different programs. */
bool sides_are_identical(const side *a, const side *b) {
    return same_file(a->path, b->path) || (a->kind != SIDE_SCRIPT && same_bytes(a->path, b->path) &&
                                           loaded_only_what(a, b) && loaded_only_what(b, a));
}

/* Absolute, with a final slash. */
static const char *folder_of(const char *path) {
    char real[PATH_MAX] = "";
    const char *folder = interned("%.*s.", (int)(basename(path) - path), path);
    return interned("%s/", realpath(folder, real) ? real : folder);
}

/* Where `side` would keep a library that lies in the other side's tree: old/lib/x.so for
 * new/lib/x.so, if the sides are in old/bin and new/bin. "" for a library that lies elsewhere. */
static const char *mirrored(const side *side, const struct side *other, const char *library) {
    const char *own = folder_of(side->path);
    const char *theirs = folder_of(other->path);
    const char *found = interned("%s%s", folder_of(library), basename(library));
    for (size_t n = strlen(own), m = strlen(theirs); n && m && own[n - 1] == theirs[m - 1];
         n--, m--) {
        if (own[n - 1] == '/' && strncmp(found, theirs, m) == 0)
            return interned("%.*s%s", (int)n, own, found + m);
    }
    return "";
}

/* For a library that both sides loaded. */
static bool check_library(const side *side, const struct side *other, const char *library,
                          error_info *error) {
    const char *beside = interned("%s%s", folder_of(side->path), basename(library));
    FOR_EACH (copy, KEYS(beside, mirrored(side, other, library))) {
        if (access(copy, F_OK) == 0)
            return same_bytes(copy, library) ||
                   FAIL(error, ERROR_INPUT,
                        "both sides load %s, so the %s side's own %s never runs; link it with "
                        "-Wl,-rpath,'$ORIGIN' or statically, and check LD_LIBRARY_PATH",
                        library, side->role, copy);
    }
    return !same_file(folder_of(library), folder_of(other->path)) ||
           FAIL(error, ERROR_INPUT,
                "the %s side loads the %s side's %s; put its own build of that library beside it, "
                "and link it with -Wl,-rpath,'$ORIGIN'",
                side->role, other->role, library);
}

bool sides_ran_own_libraries(const side *a, const side *b, text_list shared, error_info *error) {
    FOR_EACH (library, a->libraries) {
        if (is_among(library, b->libraries, same_file) && !is_among(library, shared, same_file) &&
            !(check_library(a, b, library, error) && check_library(b, a, library, error)))
            return false;
    }
    return true;
}
