#include "cli/model/safekeeping.h"

#include "cli/base/json.h"
#include "cli/base/json_codec.h"
#include "datasets/support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pbench/algos.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    bool is_empty;
    const char *format; /* "" unless it is JSON that names one */
    bool is_measured;   /* and not only a list of cases that were planned or skipped */
    error_info unreadable;
} holding;

static void read_holding(json_codec *c, void *target) {
    holding *held = target;
    field_text(c, "format", SPARSE, &held->format);
    held->is_measured = strcmp(held->format, RESULTS_FORMAT) != 0;
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, json_get(c->object, "cases"))
        held->is_measured |=
            !IS_ONE_OF(cJSON_GetStringValue(json_get(item, "status")), "planned", "skipped");
}

static holding look_into(const char *path) {
    struct stat status;
    holding held = {stat(path, &status) != 0 || (S_ISREG(status.st_mode) && status.st_size == 0),
                    .format = ""};
    if (held.is_empty || !S_ISREG(status.st_mode))
        return held;
    pb_profile *profile = NULL;
    if (pb_profile_load(path, &profile) == PB_OK)
        held = (holding){.format = PROFILE_FORMAT, .is_measured = true};
    else
        json_decode_file(read_holding, path, &held, &held.unreadable);
    pb_profile_free(profile);
    return held;
}

/* ---- The output itself is replaced at every save, so the lock is a file beside it. ---- */

static text_list lock_paths;
static pid_t lock_owner;

void output_release_claims(void) {
    FOR_EACH (path, getpid() == lock_owner ? lock_paths : (text_list){0})
        unlink(path);
    lock_paths = (text_list){0};
}

/* A POSIX lock ends with its process, does not pass to children, and works over NFS. False only if
 * another process has it: a file system without locks must not stop a run. */
static bool take_lock(const char *path) {
    for (;;) {
        const int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, DEFFILEMODE);
        if (lock < 0)
            return true;
        if (lockf(lock, F_TLOCK, 0) != 0 && (errno == EACCES || errno == EAGAIN)) {
            close(lock);
            return false;
        }
        struct stat status;
        if (fstat(lock, &status) != 0 || status.st_nlink > 0)
            break;
        close(lock); /* its last owner has removed it in the meantime */
    }
    if (!lock_owner)
        atexit(output_release_claims);
    lock_owner = getpid();
    APPEND(lock_paths, path);
    return true;
}

static bool may_replace(const char *path, holding held, const char *format, error_info *error) {
    const char *cause = IS_ONE_OF(format, PROFILE_FORMAT) ? "" : held.unreadable.message;
    return held.is_empty || strcmp(held.format, format) == 0 ||
           FAIL(error, ERROR_INPUT,
                "%s would be lost, since it is neither empty nor a %s file%s; move it, or choose "
                "another name",
                path, format, *cause ? interned(" (%s)", cause) : "");
}

bool output_claim(output *output, const char *format, error_info *error) {
    const char *path = output->path;
    if (!path || output->stream)
        return true;
    const char *name = basename(path);
    if (!take_lock(
            interned("%.*s.pbench-%016" PRIx64 ".lock", (int)(name - path), path, text_hash(name))))
        return FAIL(error, ERROR_INPUT, "another pbench is writing %s; give each run its own file",
                    path);
    const holding held = look_into(path);
    if (!may_replace(path, held, format, error))
        return false;
    if (!held.is_measured)
        return true;
    const char *old = output->backup = interned("%s.old", path);
    if (access(old, F_OK) != 0 && errno != ENOENT)
        return FAIL(error, ERROR_INPUT, "cannot keep the earlier results as %s: %s", old,
                    strerror(errno));
    return may_replace(old, look_into(old), format, error);
}

bool output_spares_results(const output *output, error_info *error) {
    return !output->path || output->stream ||
           !IS_ONE_OF(look_into(output->path).format, RESULTS_FORMAT, GATE_FORMAT, MAP_FORMAT,
                      PROFILE_FORMAT) ||
           FAIL(error, ERROR_INPUT, "the output would replace the result file %s", output->path);
}
