#include "datasets/file.h"

#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>
#include <zlib.h>

/* A pipe can be read only once, so its bytes, or the failure to get them, outlast the call. */
typedef struct saved_pipe {
    char *path;
    int descriptor; /* of a file in memory; -1 after a failure */
    error_info failure;
    struct saved_pipe *next;
} saved_pipe;

static saved_pipe *saved_pipes;

const char *file_label(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

size_t file_memory_limit(void) {
    return (size_t)sysconf(_SC_PHYS_PAGES) / 2 * (size_t)sysconf(_SC_PAGESIZE);
}

static bool cannot_read(const char *path, error_info *error) {
    return FAIL(error, ERROR_INPUT, "cannot read %s: %s", file_label(path), strerror(errno));
}

static bool copy_stream(const char *path, int from, bool is_device, int to, error_info *error) {
    char chunk[64 * KIB];
    const size_t limit = file_memory_limit();
    for (size_t total = 0; total <= limit;) {
        const ssize_t got = read(from, chunk, sizeof chunk);
        if (got <= 0)
            return got == 0 || cannot_read(path, error);
        if (is_device)
            return FAIL(error, ERROR_INPUT, "%s is a device, not a file or a pipe",
                        file_label(path));
        if (write(to, chunk, (size_t)got) != got)
            return FAIL(error, ERROR_CAPACITY, "out of memory while reading %s", file_label(path));
        total += (size_t)got;
    }
    return FAIL(error, ERROR_INPUT, "%s is longer than the limit of %zu MiB, half of the memory",
                file_label(path), limit / MIB);
}

static const saved_pipe *save_pipe(const char *path, int from, mode_t mode) {
    saved_pipe *saved = array_new(1, sizeof *saved);
    *saved = (saved_pipe){.path = text_new("%s", path),
                          .descriptor = memfd_create("input", MFD_CLOEXEC),
                          .next = saved_pipes};
    const bool is_device = (S_ISCHR(mode) || S_ISBLK(mode)) && !isatty(from);
    if (saved->descriptor < 0) {
        cannot_read(path, &saved->failure);
    } else if (!copy_stream(path, from, is_device, saved->descriptor, &saved->failure)) {
        close(saved->descriptor);
        saved->descriptor = -1;
    }
    return saved_pipes = saved;
}

/* A descriptor of a regular file with the path's bytes, or -1. Its position is not to be used. */
static int open_regular(const char *path, error_info *error) {
    const saved_pipe *saved = saved_pipes;
    while (saved && strcmp(saved->path, path) != 0)
        saved = saved->next;
    if (!saved) {
        const int file = strcmp(path, "-") ? open(path, O_RDONLY | O_CLOEXEC) : dup(STDIN_FILENO);
        struct stat status;
        if (file < 0 || fstat(file, &status) != 0) {
            cannot_read(path, error);
            return -1;
        }
        if (S_ISREG(status.st_mode) && lseek(file, 0, SEEK_CUR) == 0)
            return file;
        if (S_ISDIR(status.st_mode))
            error_set(error, ERROR_INPUT, "%s is a directory", file_label(path));
        else
            saved = save_pipe(path, file, status.st_mode);
        close(file);
    }
    if (saved && saved->descriptor < 0)
        *error = saved->failure;
    return saved && saved->descriptor >= 0 ? dup(saved->descriptor) : -1;
}

bool file_map(const char *path, file_mapping *mapping, error_info *error) {
    *mapping = (file_mapping){0};
    const int file = open_regular(path, error);
    struct stat status;
    if (file < 0)
        return false;
    const size_t size = fstat(file, &status) == 0 ? (size_t)status.st_size : 0;
    /* The file is laid over zeros that are a byte longer. */
    char *bytes = mmap(NULL, size + 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (bytes != MAP_FAILED)
        *mapping = (file_mapping){bytes, size};
    const bool ok =
        (mapping->bytes &&
         (size == 0 || mmap(bytes, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, file, 0) == bytes)) ||
        cannot_read(path, error);
    close(file);
    if (!ok)
        file_unmap(mapping);
    return ok;
}

void file_unmap(file_mapping *mapping) {
    if (mapping->bytes)
        munmap((void *)mapping->bytes, mapping->size + 1);
    *mapping = (file_mapping){0};
}

bool file_size(const char *path, size_t *bytes, error_info *error) {
    const int file = open_regular(path, error);
    struct stat status;
    if (file < 0)
        return false;
    const bool ok = fstat(file, &status) == 0 || cannot_read(path, error);
    *bytes = ok ? (size_t)status.st_size : 0;
    close(file);
    return ok;
}

bool file_read(const char *path, void *to, size_t bytes, error_info *error) {
    file_mapping file;
    const bool ok =
        file_map(path, &file, error) &&
        (file.size == bytes ||
         FAIL(error, ERROR_MACHINE, "cannot read %s: its size changed", file_label(path)));
    if (ok)
        memcpy(to, file.bytes, bytes);
    file_unmap(&file);
    return ok;
}

uint64_t file_fingerprint(const char *path) {
    file_mapping file;
    if (!file_map(path, &file, &(error_info){0}))
        return 0;
    const Bytef *bytes = (const Bytef *)file.bytes;
    const size_t end = min_size(file.size, 64 * KIB);
    const uint64_t sum =
        file.size << 32 | crc32_z(crc32_z(0, bytes, end), bytes + file.size - end, end);
    file_unmap(&file);
    return sum;
}

uint64_t file_hash(const char *path) {
    file_mapping file;
    if (!file_map(path, &file, &(error_info){0}))
        return 0;
    const Bytef *bytes = (const Bytef *)file.bytes;
    const uint64_t sum =
        (uint64_t)crc32_z(0, bytes, file.size) << 32 | adler32_z(1, bytes, file.size);
    file_unmap(&file);
    return sum;
}

bool file_print(const char *directory, const char *name,
                void (*print)(FILE *file, const void *context), const void *context,
                error_info *error) {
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
                error_info *error) {
    return file_print(directory, name, print_bytes, &(struct iovec){(void *)from, bytes}, error);
}

bool directory_create(const char *path, error_info *error) {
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
