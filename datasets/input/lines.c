#include "datasets/input/lines.h"

#include "datasets/support/text.h"

#define NO_BREAK_SPACE "\xC2\xA0"
enum { MAX_TUPLE_BYTES = 256, MAX_RETURNS = 8 };

static bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

/* Spares the call of strchr() where there is one separator, as is usual. */
static bool separates(char letter, const char *separators) {
    return letter == *separators || (separators[1] && strchr(separators + 1, letter));
}

static const char *skip_blanks(const char *at, const char *end, const char *separators) {
    while (at < end && (*at == ' ' || (*at == '\t' && !separates('\t', separators))))
        at++;
    return at;
}

bool slice_is_among(slice text, const char *words) {
    for (size_t length; (length = strcspn(words, " ")); words += length + (words[length] == ' ')) {
        if (length == slice_length(text) && strncasecmp(text.begin, words, length) == 0)
            return true;
    }
    return false;
}

static bool is_ascii_graphic(char letter) {
    return (int8_t)letter > ' ';
}

slice slice_trim(slice text) {
    if (text.begin < text.end && is_ascii_graphic(*text.begin) && is_ascii_graphic(text.end[-1]))
        return text;
    for (;;) {
        const bool two = text.end - text.begin >= 2;
        if (text.begin < text.end && is_blank(*text.begin))
            text.begin++;
        else if (text.begin < text.end && is_blank(text.end[-1]))
            text.end--;
        else if (two && memcmp(text.begin, NO_BREAK_SPACE, 2) == 0)
            text.begin += 2;
        else if (two && memcmp(text.end - 2, NO_BREAK_SPACE, 2) == 0)
            text.end -= 2;
        else if (slice_length(text) >= 3 && memcmp(text.begin, BYTE_ORDER_MARK, 3) == 0)
            text.begin += 3;
        else
            return text;
    }
}

bool line_next(line_reader *reader, slice *line) {
    if (!*reader->next)
        return false;
    const char *end = reader->next + strcspn(reader->next, "\r\n");
    *line = slice_trim((slice){reader->next, end});
    /* Converting CRLF twice leaves several CRs before the LF. */
    const char *after = end;
    while (*after == '\r' && after < end + MAX_RETURNS)
        after++;
    reader->next = *after == '\n' ? after + 1 : end + (*end != '\0');
    reader->number++;
    return true;
}

bool line_next_filled(line_reader *reader, const char *marks, slice *line) {
    while (line_next(reader, line)) {
        if (!slice_is_empty(*line) && !line_is_comment(*line, marks))
            return true;
        reader->tally.skipped[slice_is_empty(*line) ? LINE_BLANK : LINE_COMMENT]++;
    }
    return false;
}

/* The closing quote of a field that starts with one; a doubled quote stands for itself. */
static const char *closing_quote(slice line, quoting quoting) {
    if (slice_is_empty(line) || quoting == QUOTING_NONE ||
        (*line.begin != '"' && (*line.begin != '\'' || quoting != QUOTING_ANY)))
        return NULL;
    for (const char *at = line.begin + 1; at < line.end; at++) {
        if (*at == *line.begin && (at + 1 == line.end || at[1] != *at))
            return at;
        at += *at == *line.begin;
    }
    return NULL;
}

/* The next letter, or the one after a tuple such as "(0, 1)", which keeps its separators. */
static const char *step_over(const char *at, slice line) {
    const bool opens = *at == '(' && (at == line.begin || at[-1] == ' ');
    const char *close =
        opens ? memchr(at, ')', min_size((size_t)(line.end - at), MAX_TUPLE_BYTES)) : NULL;
    return (close ? close : at) + 1;
}

slice field_take(slice *line, const char *separators, quoting quoting) {
    const bool blanks_separate = separates(' ', separators);
    line->begin = skip_blanks(line->begin, line->end, separators);
    const char *quote = closing_quote(*line, quoting);
    /* A name may start with an apostrophe. */
    if (quote && *quote == '\'' && quote + 1 < line->end && !is_blank(quote[1]) &&
        !separates(quote[1], separators))
        quote = NULL;
    const char *end = quote ? quote + 1 : line->begin;
    while (end < line->end && !separates(*end, separators) && !(blanks_separate && is_blank(*end)))
        end = quoting == QUOTING_ANY ? step_over(end, *line) : end + 1;
    slice field = slice_trim((slice){line->begin, end});
    if (quote && field.end == quote + 1)
        field = slice_trim((slice){field.begin + 1, quote});
    end = skip_blanks(end, line->end, separators);
    line->begin = end + (end < line->end && separates(*end, separators));
    return field;
}

bool line_is_comment(slice line, const char *marks) {
    const char *mark = slice_is_empty(line) ? NULL : strchr(marks, *line.begin);
    if (!mark || (mark[1] == *mark && (slice_length(line) < 2 || line.begin[1] != *mark)))
        return false;
    static const char *const errors[] = {"#N/A",  "#DIV/0!", "#VALUE!", "#REF!", "#NAME?",
                                         "#NUM!", "#NULL!",  "#SPILL!", "#CALC!"};
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        if (starts_with(line.begin, errors[i]))
            return false;
    }
    return true;
}
