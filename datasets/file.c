#include "datasets/file.h"

#include "datasets/support/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>
#include <zlib.h>

bool file_size(const char *path, size_t *bytes, pb_error *error) {
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0)
        return FAIL(error, ERROR_INPUT, "cannot read %s: %s", path, strerror(errno));
    if (S_ISDIR(status.st_mode))
        return FAIL(error, ERROR_INPUT, "%s is a directory", path);
    if (!S_ISREG(status.st_mode))
        return FAIL(error, ERROR_INPUT, "%s is a pipe or device; save it to a file first", path);
    *bytes = (size_t)status.st_size;
    return true;
}

bool file_read(const char *path, void *to, size_t bytes, pb_error *error) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return FAIL(error, ERROR_INPUT, "cannot read %s: %s", path, strerror(errno));
    const bool whole = fread(to, 1, bytes, file) == bytes && fgetc(file) == EOF;
    if (!whole)
        error_set(error, ERROR_MACHINE, "cannot read %s: %s", path,
                  ferror(file) ? strerror(errno) : "its size changed");
    fclose(file);
    return whole;
}

uint64_t file_digest(const char *path) {
    uint8_t end[64 * KIB];
    size_t bytes = 0;
    FILE *file = file_size(path, &bytes, &(pb_error){0}) ? fopen(path, "rbe") : NULL;
    if (!file)
        return 0;
    uLong sum = crc32(0, end, (uInt)fread(end, 1, sizeof end, file));
    fseeko(file, -(off_t)min_size(bytes, sizeof end), SEEK_END);
    sum = crc32(sum, end, (uInt)fread(end, 1, sizeof end, file));
    fclose(file);
    return bytes << 32 | sum;
}

bool file_print(const char *directory, const char *name,
                void (*print)(FILE *file, const void *context), const void *context,
                pb_error *error) {
    char *path = text_new("%s/%s", directory, name);
    FILE *file = fopen(path, "wb");
    if (file)
        print(file, context);
    bool ok = file && !ferror(file);
    ok = file && fclose(file) == 0 && ok;
    if (!ok)
        error_set(error, ERROR_MACHINE, "cannot write %s: %s", path, strerror(errno));
    free(path);
    return ok;
}

static void print_bytes(FILE *file, const void *context) {
    const struct iovec *bytes = context;
    fwrite(bytes->iov_base, 1, bytes->iov_len, file);
}

bool file_write(const char *directory, const char *name, const void *from, size_t bytes,
                pb_error *error) {
    return file_print(directory, name, print_bytes, &(struct iovec){(void *)from, bytes}, error);
}

bool directory_create(const char *path, pb_error *error) {
    if (!*path)
        return FAIL(error, ERROR_INPUT, "the directory's name is empty");
    char *prefix = text_new("%s/", path);
    int cause = 0;
    for (char *slash = prefix; !cause && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(prefix, 0777) != 0 && errno != EEXIST)
            cause = errno;
        *slash = '/';
    }
    /* The trailing slash makes this fail for anything but a directory. */
    if (!cause && access(prefix, W_OK | X_OK) != 0)
        cause = errno;
    free(prefix);
    return !cause ||
           FAIL(error, ERROR_INPUT, "cannot write to directory %s: %s", path, strerror(cause));
}
