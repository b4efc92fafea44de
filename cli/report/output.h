/* Where a command's output goes. A file is replaced whole or not at all. */
#ifndef CLI_REPORT_OUTPUT_H
#define CLI_REPORT_OUTPUT_H

#include "datasets/support/error.h"

#include <cjson/cJSON.h>
#include <stdio.h>

typedef struct output {
    char *path;   /* with links resolved */
    FILE *stream; /* set for standard output, a pipe or a device, which can be written only once */
} output;

/* Checks that `path` can be written, and leaves an existing file as it is. "-" is standard output.
 * Close it either way. */
bool output_open(output *output, const char *path, pb_error *error);

bool output_write(const output *output, const char *text, pb_error *error);

bool output_write_json(const output *output, const cJSON *document, pb_error *error);

void output_close(output *output);

/* Whether two paths name one existing file. */
bool same_file(const char *a, const char *b);

#endif
