/* JSON files that name their format and version. */
#ifndef CLI_REPORT_DOCUMENT_H
#define CLI_REPORT_DOCUMENT_H

#include "cli/measure/json.h"
#include "datasets/support/error.h"

typedef struct {
    const char *format; /* what its "format" field holds */
    uint32_t version;   /* the newest that can be read */
    const char *title;  /* for people */
    bool (*read)(cJSON *document, void *target, pb_error *error);
} document_kind;

/* An object that has only "format" and "version". */
cJSON *document_new(const document_kind *kind);

/* These fail with ERROR_INPUT. In a text, but not in a file, anything may follow the JSON. */
bool document_read(const document_kind *kind, const char *path, void *target, pb_error *error);
bool document_parse(const document_kind *kind, const char *text, void *target, pb_error *error);

#endif
