#include "cli/report/document.h"

#include "datasets/text_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Far beyond the largest plan's results, and refused before any of it is read. */
#define MAX_FILE_BYTES (1024 * MIB)

cJSON *document_new(const document_kind *kind) {
    cJSON *document = cJSON_CreateObject();
    json_set_text(document, "format", kind->format);
    json_set_integer(document, "version", kind->version);
    return document;
}

static bool not_json(const char *text, const char *stop, pb_error *error) {
    if (text[strspn(text, " \t\r\n")] == '\0')
        return FAIL(error, ERROR_INPUT, "the file is empty");
    size_t line = 1;
    for (; text < stop; text++)
        line += *text == '\n';
    return FAIL(error, ERROR_INPUT, "line %zu: not JSON, or cut short", line);
}

static bool has_kind(const cJSON *document, const document_kind *kind, pb_error *error) {
    const double version = json_number(document, "version");
    if (!json_is(document, "format", kind->format))
        return FAIL(error, ERROR_INPUT, "not a %s: \"format\" is not \"%s\"", kind->title,
                    kind->format);
    if (!(version >= 1) || version != floor(version))
        return FAIL(error, ERROR_INPUT, "\"version\" must be a whole number from 1 up");
    return version <= kind->version ||
           FAIL(error, ERROR_INPUT,
                "format version %.0f needs a newer pbench; this one reads up to version %u",
                version, kind->version);
}

static bool parse(const document_kind *kind, const char *text, bool whole, void *target,
                  pb_error *error) {
    const char *stop = text;
    cJSON *document = cJSON_ParseWithOpts(text, &stop, whole);
    const bool ok = document
                        ? has_kind(document, kind, error) && kind->read(document, target, error)
                        : not_json(text, stop, error);
    cJSON_Delete(document);
    return ok;
}

bool document_parse(const document_kind *kind, const char *text, void *target, pb_error *error) {
    return parse(kind, text, false, target, error);
}

bool document_read(const document_kind *kind, const char *path, void *target, pb_error *error) {
    char *text = text_file_read(path, MAX_FILE_BYTES, error);
    const bool ok =
        text && (parse(kind, text, true, target, error) || FAIL_WITHIN(error, "%s", path));
    free(text);
    return ok;
}
