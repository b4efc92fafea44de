/* Text a line and a field at a time, for the readers of keys and graphs. */
#ifndef DATASETS_INPUT_LINES_H
#define DATASETS_INPUT_LINES_H

#include "datasets/support/error.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct {
    const char *begin, *end;
} slice;

/* For "%.*s". Long text is cut short. */
#define SLICE_TEXT(text) (int)min_size((size_t)((text).end - (text).begin), 60), (text).begin

/* --header */
typedef enum { HEADER_AUTO, HEADER_YES, HEADER_NO } header_rule;

typedef struct {
    const char *next;
    size_t number; /* of the last line read, from 1 */
    const char *start;
} line_reader;

static inline slice slice_of(const char *text) {
    return (slice){text, text + strlen(text)};
}

static inline size_t slice_length(slice text) {
    return (size_t)(text.end - text.begin);
}

static inline bool slice_is_empty(slice text) {
    return text.begin == text.end;
}

static inline bool slice_has(slice text, char letter) {
    return memchr(text.begin, letter, slice_length(text)) != NULL;
}

static inline bool slices_equal(slice a, slice b) {
    return slice_length(a) == slice_length(b) &&
           (slice_is_empty(a) || memcmp(a.begin, b.begin, slice_length(a)) == 0);
}

/* These four ignore letter case. */
static inline bool slice_starts(slice text, const char *start) {
    return slice_length(text) >= strlen(start) &&
           strncasecmp(text.begin, start, strlen(start)) == 0;
}

static inline bool slice_is(slice text, const char *word) {
    return slice_length(text) == strlen(word) && slice_starts(text, word);
}

static inline bool slice_ends(slice text, const char *end) {
    return slice_length(text) >= strlen(end) &&
           slice_is((slice){text.end - strlen(end), text.end}, end);
}

/* Spaces part the `words`. */
bool slice_is_among(slice text, const char *words);

/* Without the spaces, tabs and no-break spaces at its ends, or a joined file's byte-order mark. */
slice slice_trim(slice text);

/* The next line, trimmed. Lines end in LF, CRLF or CR. False at the end of the text. */
bool line_next(line_reader *reader, slice *line);

/* The next line that is not blank and starts with none of `comment_marks`. */
bool line_next_filled(line_reader *reader, const char *comment_marks, slice *line);

/* Takes the next field off `line`, trimmed and without its quotes, and the separator after it. The
 * separators are the letters of `separators`; a space among them stands for any run of blanks. */
slice field_next(slice *line, const char *separators);

/* Whether it starts as a number would. */
bool slice_looks_numeric(slice text);

/* Whether all of it is a number, with any decimal mark or grouping. */
bool slice_is_number(slice text);

/* A whole number, which may be written as +5, 05 or 5.0. */
bool slice_to_count(slice text, uint64_t *count);

/* Whether it starts with one of `marks`. A spreadsheet's #N/A or #DIV/0! is a bad value instead. */
bool line_is_comment(slice line, const char *marks);

/* NA, null and the like. */
bool slice_is_missing(slice field);

/* The header that pandas writes for unnamed columns: an empty name, and then 0, 1, 2 … */
bool line_numbers_columns(slice line, const char *separators);

/* Reads digits at `*at`, if they are a number's usual form and at most 18, and moves past them. */
ALWAYS_INLINE bool scan_number(const char **at, uint64_t *number) {
    const char *next = *at;
    uint64_t value = 0;
    for (uint32_t digit; (digit = (uint32_t)(uint8_t)*next - '0') <= 9; next++)
        value = 10 * value + digit;
    if ((size_t)(next - *at) - 1 >= 18 || (**at == '0' && next - *at > 1))
        return false;
    *at = next;
    *number = value;
    return true;
}

#endif
