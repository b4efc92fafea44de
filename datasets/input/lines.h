/* Text a line and a field at a time, for the readers of keys and graphs. */
#ifndef DATASETS_INPUT_LINES_H
#define DATASETS_INPUT_LINES_H

#include "datasets/input/tally.h"
#include "datasets/input/text_reading.h"
#include "datasets/support/error.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct {
    const char *begin, *end;
} slice;

/* For "%.*s". Long text is cut short. */
#define SLICE_TEXT(text) (int)min_size((size_t)((text).end - (text).begin), 60), (text).begin

/* What may wrap a field and keep its separators. Any is also apostrophes and "(0, 1)". */
typedef enum { QUOTING_NONE, QUOTING_DOUBLE, QUOTING_ANY } quoting;

typedef struct {
    const char *next;
    size_t number; /* of the last line read, from 1 */
    const char *start;
    line_tally tally; /* of the lines up to there */
    slice doubtful;   /* the last line read, if it stopped a table */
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

/* The next line that is neither blank nor a comment. Those go into the tally. */
bool line_next_filled(line_reader *reader, const char *marks, slice *line);

/* Takes the next field off `line`, trimmed and without its quotes, and the separator after it. The
 * separators are the letters of `separators`; a space among them stands for any run of blanks. */
slice field_take(slice *line, const char *separators, quoting quoting);

static inline slice field_next(slice *line, const char *separators) {
    return field_take(line, separators, QUOTING_ANY);
}

/* Whether it starts with one of `marks`, or with two of one that is doubled there, as in "#//".
 * A spreadsheet's #N/A or #DIV/0! is a bad value instead. */
bool line_is_comment(slice line, const char *marks);

#endif
