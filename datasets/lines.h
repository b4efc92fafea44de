/* Text a line and a field at a time, for the readers of keys and graphs. */
#ifndef DATASETS_LINES_H
#define DATASETS_LINES_H

#include "datasets/support/error.h"

#include <string.h>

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

static inline bool slice_is_empty(slice text) {
    return text.begin == text.end;
}

static inline bool slice_has(slice text, char letter) {
    return memchr(text.begin, letter, (size_t)(text.end - text.begin)) != NULL;
}

/* In any letter case. */
static inline bool slice_is(slice text, const char *word) {
    return (size_t)(text.end - text.begin) == strlen(word) &&
           strncasecmp(text.begin, word, strlen(word)) == 0;
}

/* Without the spaces, tabs and no-break spaces at its ends. */
slice slice_trim(slice text);

/* The next line, trimmed. Lines end in LF, CRLF or CR. False at the end of the text. */
bool line_next(line_reader *reader, slice *line);

/* Takes the next field off `line`, trimmed and without its quotes, and the separator after it. The
 * separators are the letters of `separators`; a space among them stands for any run of blanks. */
slice field_next(slice *line, const char *separators);

/* Whether it starts as a number would. */
bool slice_looks_numeric(slice text);

/* Whether it starts with one of `marks`. A spreadsheet's #N/A or #DIV/0! is a bad value instead. */
bool line_is_comment(slice line, const char *marks);

/* NA, null and the like. */
bool slice_is_missing(slice field);

/* The header that pandas writes for unnamed columns: an empty name, and then 0, 1, 2 … */
bool line_numbers_columns(slice line, const char *separators);

#endif
