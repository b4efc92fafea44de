/* Files as plain bytes. Every message names the file.
 *
 * A path that is read may be a pipe, or "-" for standard input. The first call reads it into
 * memory, and later calls, also in a forked child, see the same bytes. Read from one thread only.
 */
#ifndef DATASETS_FILE_H
#define DATASETS_FILE_H

#include "datasets/support/error.h"

#include <stdio.h>

typedef struct {
    const char *bytes; /* a zero byte follows them */
    size_t size;
} file_mapping;

/* What messages call the path. */
const char *file_label(const char *path);

/* The most that a pipe, or an unpacked file, may hold. */
size_t file_memory_limit(void);

bool file_map(const char *path, file_mapping *mapping, error_info *error);
void file_unmap(file_mapping *mapping);

bool file_size(const char *path, size_t *bytes, error_info *error);

/* Reads a file that file_size() found to hold `bytes`. */
bool file_read(const char *path, void *to, size_t bytes, error_info *error);

/* Tells a changed file, by its size and its first and last 64 KiB. 0 if it cannot be read. */
uint64_t file_fingerprint(const char *path);

/* The same, from all of its bytes. */
uint64_t file_hash(const char *path);

/* Writes DIRECTORY/NAME. */
bool file_write(const char *directory, const char *name, const void *from, size_t bytes,
                error_info *error);

/* The same, with what `print` writes. */
bool file_print(const char *directory, const char *name,
                void (*print)(FILE *file, const void *context), const void *context,
                error_info *error);

/* Like mkdir -p, and checks that the directory can be written. */
bool directory_create(const char *path, error_info *error);

#endif
