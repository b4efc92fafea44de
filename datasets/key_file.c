#include "datasets/key_file.h"

#include "datasets/input/archives.h"
#include "datasets/input/foreign.h"
#include "datasets/input/npy.h"
#include "datasets/input/unpack.h"
#include "datasets/key_formats/formats.h"
#include "datasets/support/text.h"

#include <stdlib.h>

#define MAX_TEXT_BYTES (16384 * MIB)
enum { TEXT_SAMPLE_BYTES = 4096, LEAST_TEXT_BYTES = 32 };

static const char *format_name(key_file_format format) {
    return key_format_names[format - KEYS_TEXT];
}

/* Raw keys may start with any bytes, so only a name such as keys.bin.gz gets them unpacked. */
static bool is_bare_keys(const file_content *content, const void *context) {
    const key_file_format format = *(const key_file_format *)context;
    if (format == KEYS_RAW)
        return !content_has_suffix(content, PACKED_SUFFIXES);
    if (format == KEYS_DETECT && content_has_suffix(content, "bin"))
        return true;
    return (format == KEYS_DETECT || format == KEYS_SOSD) && sosd_key_bytes(content);
}

/* SOSD's files are named like books_200M_uint32. */
static bool is_named_as_sosd(const file_content *content) {
    const slice name = slice_of(content->name);
    return (slice_ends(name, "_uint32") || slice_ends(name, "_uint64")) &&
           strlen(content->bytes) < min_size(content->size, sizeof(uint64_t));
}

static bool detect_format(const file_content *content, key_file_format *format, error_info *error) {
    const bool named_raw = content_has_suffix(content, "bin");
    const size_t mark = content_mark_bytes(content);
    const line_reader lines = {.next = content->bytes + mark, .start = content->bytes};
    /* Raw keys from n - 1 down to 0 also start with a count of the rest. */
    if (named_raw && sosd_key_bytes(content) && !sosd_is_sorted(content))
        return FAIL(
            error, ERROR_INPUT,
            "its first 8 bytes count the keys after them, so they may be a SOSD header; say "
            "which with --format sosd or raw");
    *format = content_is_npy(content)                                ? KEYS_NPY
              : sosd_key_bytes(content) || is_named_as_sosd(content) ? KEYS_SOSD
              : is_pbbs_sequence(lines)                              ? KEYS_PBBS
              : named_raw                                            ? KEYS_RAW
                                                                     : KEYS_TEXT;
    return true;
}

static bool prepare_text(file_content *content, error_info *error) {
    if (content->size > MAX_TEXT_BYTES)
        return FAIL(error, ERROR_INPUT, "its text is larger than the limit of %zu MiB",
                    MAX_TEXT_BYTES / MIB);
    if (content_is_npy(content))
        return FAIL(error, ERROR_INPUT, "its format is npy, which --format contradicts");
    if (!content_to_text(content, error)) {
        const error_info cause = *error;
        return refuse_by_syntax(content, error) &&
               FAIL(error, cause.kind, "%s; --format raw reads bare binary keys", cause.message);
    }
    line_reader lines = content_lines(content);
    slice first = slice_of("");
    line_next_filled(&lines, "", &first);
    if (slice_ends(first, "AdjacencyGraph") || slice_ends(first, "EdgeArray") ||
        slice_starts(first, "%%MatrixMarket") || slice_starts(first, "*Vertices"))
        return FAIL(error, ERROR_INPUT, "this is a graph or a matrix ('%.*s'), not a list of keys",
                    SLICE_TEXT(first));
    return true;
}

static void note_what_raw_keys_resemble(key_parser *parser) {
    const file_content *content = parser->content;
    char start[TEXT_SAMPLE_BYTES + 1] = "";
    const size_t sampled = min_size(content->size, TEXT_SAMPLE_BYTES);
    memcpy(start, content->bytes, sampled);
    if (sampled >= LEAST_TEXT_BYTES && strspn(start, "0123456789+-.eE \t\r\n") == sampled)
        text_append(&parser->notes, "; it looks like text (--format text reads that)");
    else if (content_is_npy(content))
        text_append(&parser->notes, "; its .npy header counts as keys");
    else if (content_looks_packed(content))
        text_append(&parser->notes, "; it starts like a packed file, but was not unpacked");
}

static bool parse_as(key_parser *parser, file_content *content, key_file_format format,
                     error_info *error) {
    const key_reading reading = parser->reading;
    const bool is_flat = format != KEYS_TEXT && format != KEYS_NPY;
    if (is_flat && reading.segmented)
        return FAIL(error, ERROR_INPUT,
                    "%s keys have no segments; use text with one to a line, or a 2-D .npy array",
                    format_name(format));
    if (is_flat && reading.column)
        return FAIL(error, ERROR_INPUT, "--column: %s keys have no columns", format_name(format));
    switch (format) {
    case KEYS_RAW:
        note_what_raw_keys_resemble(parser);
        return parse_raw_keys(parser, error);
    case KEYS_NPY:
        return parse_npy_keys(parser, error);
    case KEYS_SOSD:
        return parse_sosd_keys(parser, error);
    case KEYS_PBBS:
        return prepare_text(content, error) && parse_pbbs_sequence(parser, error);
    default:
        return prepare_text(content, error) &&
               (reading.format == KEYS_TEXT || refuse_by_syntax(content, error)) &&
               parse_key_text(parser, error);
    }
}

static char *describe(const key_parser *parser, key_file_format format) {
    const key_list *list = parser->list;
    char *text = content_describe(parser->content, format_name(format));
    text_append(&text, ", %zu %s keys", list->count, key_type_names[list->type]);
    if (parser->reading.segmented)
        text_append(&text, " in %zu segments", list->segments);
    size_t empty = 0;
    for (size_t i = 0; i < list->segments; i++)
        empty += list->offsets[i] == list->offsets[i + 1];
    if (empty)
        text_append(&text, ", %zu of them empty", empty);
    text_append(&text, "%s", parser->notes ? parser->notes : "");
    return text_flatten(text);
}

bool keys_parse(key_list *list, file_content *content, key_reading reading, error_info *error) {
    *list = (key_list){.type = reading.type};
    key_parser parser = {.content = content, .reading = reading, .list = list};
    key_file_format format = reading.format;
    const bool ok =
        content_unpack(content, is_bare_keys, &format, error) &&
        (format == KEYS_RAW ? refuse_failed_download : refuse_by_signature)(content, error) &&
        (format != KEYS_DETECT || detect_format(content, &format, error)) &&
        parse_as(&parser, content, format, error) &&
        (!reading.segmented || list->segments > 0 ||
         FAIL(error, ERROR_INPUT, "it has no lines, and so no segments"));
    list->description = ok ? describe(&parser, format) : NULL;
    free(parser.notes);
    return ok;
}

bool keys_read(key_list *list, const char *path, key_reading reading, error_info *error) {
    *list = (key_list){0};
    file_content content;
    const bool ok =
        content_open(&content, path, error) &&
        (keys_parse(list, &content, reading, error) || content_failed(&content, path, error));
    content_free(&content);
    return ok;
}

void keys_free(key_list *list) {
    free(list->keys);
    free(list->offsets);
    free(list->description);
}
