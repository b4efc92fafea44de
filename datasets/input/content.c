#include "datasets/input/content.h"

#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <iconv.h>
#include <stdlib.h>

#define MAX_FILE_BYTES (65536 * MIB)

bool content_open(file_content *content, const char *path, error_info *error) {
    *content = (file_content){.name = text_new("%s", path)};
    if (!file_map(path, &content->mapping, error))
        return false;
    content->bytes = content->mapping.bytes;
    content->file_size = content->size = content->mapping.size;
    return content->size <= MAX_FILE_BYTES ||
           FAIL(error, ERROR_INPUT, "%s is larger than the limit of %zu MiB", file_label(path),
                MAX_FILE_BYTES / MIB);
}

void content_replace(file_content *content, char *block, size_t size) {
    file_unmap(&content->mapping);
    free(content->block);
    content->bytes = content->block = block;
    content->size = size;
}

void content_free(file_content *content) {
    content_replace(content, NULL, 0);
    free(content->name);
    free(content->packing);
    *content = (file_content){0};
}

static bool convert_utf16(file_content *content, error_info *error) {
    size_t left = content->size;
    size_t room = left / 2 * 3;
    char *text = buffer_new(room + 1, error);
    if (!text)
        return false;
    char *end = text;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    iconv(converter, &(char *){(char *)content->bytes}, &left, &end, &room);
    iconv_close(converter);
    *end = '\0';
    content_replace(content, text, (size_t)(end - text));
    return left == 0 || FAIL(error, ERROR_INPUT, "its UTF-16 text is damaged or cut short");
}

bool content_to_text(file_content *content, error_info *error) {
    if ((content_starts(content, "\xFF\xFE") || content_starts(content, "\xFE\xFF")) &&
        !convert_utf16(content, error))
        return false;
    const size_t mark = content_mark_bytes(content);
    content->bytes += mark;
    content->size -= mark;
    const size_t length = strlen(content->bytes);
    return length == content->size ||
           FAIL(error, ERROR_INPUT,
                "byte %zu is zero, so it is binary, damaged, or UTF-16 with no byte-order mark",
                mark + length);
}

bool content_has_suffix(const file_content *content, const char *suffixes) {
    const char *dot = strrchr(content->name, '.');
    return dot && slice_is_among(slice_of(dot + 1), suffixes);
}

char *content_describe(const file_content *content, const char *format) {
    return content->packing ? text_new("read as %s (from %s)", format, content->packing)
                            : text_new("read as %s", format);
}

bool content_failed(const file_content *content, const char *path, error_info *error) {
    return content->packing ? FAIL_WITHIN(error, "%s (%s)", file_label(path), content->packing)
                            : FAIL_WITHIN(error, "%s", file_label(path));
}
