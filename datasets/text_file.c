#include "datasets/text_file.h"

#include "datasets/support/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

#define CHUNK_BYTES (256 * KIB)
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct {
    char *bytes;
    size_t length, capacity;
} growing_text;

static bool too_large(size_t max_bytes, pb_error *error) {
    return FAIL(error, ERROR_INPUT, "larger than the limit of %zu MiB", max_bytes / MIB);
}

static bool make_room(growing_text *text, pb_error *error) {
    if (text->capacity > text->length + CHUNK_BYTES)
        return true;
    text->capacity = 2 * (text->length + CHUNK_BYTES);
    char *larger = realloc(text->bytes, text->capacity);
    if (!larger)
        return FAIL(error, ERROR_CAPACITY, "out of memory after %zu MiB", text->length / MIB);
    text->bytes = larger;
    return true;
}

static bool read_all(gzFile file, growing_text *text, size_t max_bytes, pb_error *error) {
    for (size_t got = 1; got > 0; text->length += got) {
        if (text->length > max_bytes)
            return too_large(max_bytes, error);
        if (!make_room(text, error))
            return false;
        char *end = text->bytes + text->length;
        got = gzfread(end, 1, CHUNK_BYTES, file);
        end[got] = '\0';
        if (memchr(end, 0, got))
            return FAIL(error, ERROR_INPUT,
                        "it holds zero bytes, so it is binary or UTF-16; save it as UTF-8 text");
    }
    int code = Z_OK;
    gzerror(file, &code);
    return code == Z_OK ||
           FAIL(error, ERROR_INPUT, "%s",
                code == Z_ERRNO ? strerror(errno) : "its gzip data is damaged or cut short");
}

char *text_file_read(const char *path, size_t max_bytes, pb_error *error) {
    gzFile file = gzopen(path, "rbe");
    struct stat status;
    growing_text text = {0};
    bool ok = (file && stat(path, &status) == 0) || FAIL(error, ERROR_INPUT, "%s", strerror(errno));
    ok = ok && ((size_t)status.st_size <= max_bytes || too_large(max_bytes, error));
    text.capacity = ok ? (size_t)status.st_size + 2 * CHUNK_BYTES : 0;
    ok = ok && (text.bytes = buffer_new(text.capacity, error)) &&
         read_all(file, &text, max_bytes, error);
    gzclose(file);
    if (!ok) {
        error_prefix(error, "cannot read %s", path);
        free(text.bytes);
        return NULL;
    }
    const size_t mark = strlen(BYTE_ORDER_MARK);
    if (strncmp(text.bytes, BYTE_ORDER_MARK, mark) == 0)
        memmove(text.bytes, text.bytes + mark, text.length - mark + 1);
    return text.bytes;
}
