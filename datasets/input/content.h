/* An input's bytes on their way from the file, through any unpacking, to a reader. */
#ifndef DATASETS_INPUT_CONTENT_H
#define DATASETS_INPUT_CONTENT_H

#include "datasets/file.h"
#include "datasets/input/lines.h"
#include "datasets/support/text.h"

typedef struct {
    const char *bytes; /* a zero byte follows them */
    size_t size;
    char *name;       /* of the file or member, less the suffixes of what was decompressed */
    char *packing;    /* what it came out of, such as "gzip, tar member a/a.mtx"; or NULL */
    size_t file_size; /* before any unpacking */
    file_mapping mapping;
    char *block; /* holds the bytes if the mapping does not */
} file_content;

/* Free the content either way. */
bool content_open(file_content *content, const char *path, error_info *error);

/* Takes over `block`, which has a zero byte after its `size` bytes, in place of the old bytes. */
void content_replace(file_content *content, char *block, size_t size);

void content_free(file_content *content);

/* Makes the content UTF-8 text without a byte-order mark. Fails if it is binary. */
bool content_to_text(file_content *content, error_info *error);

/* Spaces part the `suffixes`, which have no dots. */
bool content_has_suffix(const file_content *content, const char *suffixes);

/* How every description starts, such as "read as mtx (from gzip)". Free it. */
char *content_describe(const file_content *content, const char *format);

/* Puts the file's name, and its packing, before the error's message. Returns false. */
bool content_failed(const file_content *content, const char *path, error_info *error);

static inline line_reader content_lines(const file_content *content) {
    return (line_reader){.next = content->bytes, .start = content->bytes};
}

static inline bool content_starts(const file_content *content, const char *start) {
    return starts_with(content->bytes, start);
}

/* The length of its UTF-8 byte-order mark, or 0. */
static inline size_t content_mark_bytes(const file_content *content) {
    return content_starts(content, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
}

/* The little-endian number of `width` bytes, up to 8, at any alignment. */
static inline uint64_t little_endian_at(const char *bytes, size_t width) {
    uint64_t number = 0;
    memcpy(&number, bytes, width);
    return number;
}

#endif
