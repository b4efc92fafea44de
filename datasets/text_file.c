#include "datasets/text_file.h"

#include "datasets/input/archives.h"
#include "datasets/support/memory.h"

static bool fits(const file_content *content, size_t max_bytes, error_info *error) {
    return content->size <= max_bytes ||
           FAIL(error, ERROR_INPUT, "larger than the limit of %zu MiB", max_bytes / MIB);
}

char *text_file_read(const char *path, size_t max_bytes, error_info *error) {
    file_content content;
    char *text = NULL;
    if (content_open(&content, path, error)) {
        if (content_decompress(&content, &(bool){false}, error) &&
            fits(&content, max_bytes, error) && content_to_text(&content, error) &&
            (text = buffer_new(content.size + 1, error)))
            memcpy(text, content.bytes, content.size + 1);
        else
            error_prefix(error, "cannot read %s", file_label(path));
    }
    content_free(&content);
    return text;
}
