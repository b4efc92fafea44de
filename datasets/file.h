/* Files as plain bytes. Every message names the file. */
#ifndef DATASETS_FILE_H
#define DATASETS_FILE_H

#include "datasets/support/error.h"

#include <stdio.h>

/* The size of a regular file that can be read. */
bool file_size(const char *path, size_t *bytes, pb_error *error);

/* Reads a file that file_size() found to hold `bytes`. */
bool file_read(const char *path, void *to, size_t bytes, pb_error *error);

/* Tells a changed file, by its size and its first and last 64 KiB. 0 for a pipe. */
uint64_t file_digest(const char *path);

/* Writes DIRECTORY/NAME. */
bool file_write(const char *directory, const char *name, const void *from, size_t bytes,
                pb_error *error);

/* The same, with what `print` writes. */
bool file_print(const char *directory, const char *name,
                void (*print)(FILE *file, const void *context), const void *context,
                pb_error *error);

/* Like mkdir -p, and checks that the directory can be written. */
bool directory_create(const char *path, pb_error *error);

#endif
