/* Where a command's output goes. A file is replaced whole or not at all. */
#ifndef CLI_BASE_OUTPUT_H
#define CLI_BASE_OUTPUT_H

#include "datasets/support/error.h"

#include <cjson/cJSON.h>
#include <stdio.h>

typedef struct output {
    const char *path; /* with links resolved */
    FILE *stream; /* set for standard output, a pipe or a device, which can be written only once */
    const char *backup; /* where the next write moves the file that is there, or NULL */
} output;

/* Checks that `path` can be written, and leaves an existing file as it is. "-" is standard output.
 */
bool output_open(output *output, const char *path, error_info *error);

/* A text that is printed into memory, so that it can be written whole. */
typedef struct {
    FILE *stream;
    char *bytes;
    size_t size;
} draft;

draft *draft_new(void);

/* Its text, as valid UTF-8. Free it. */
char *draft_close(draft *draft);

/* It closes the draft. */
bool output_write(output *output, draft *draft, error_info *error);

/* It deletes the document. */
bool output_write_json(output *output, cJSON *document, error_info *error);

/* Whether two paths name one existing file. */
bool same_file(const char *a, const char *b);

#endif
