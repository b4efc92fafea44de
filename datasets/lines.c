#include "datasets/lines.h"

#include <ctype.h>

#define NO_BREAK_SPACE "\xC2\xA0"

static bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

static const char *skip_blanks(const char *at, const char *end, const char *separators) {
    const bool tab_separates = strchr(separators, '\t') != NULL;
    while (at < end && is_blank(*at) && !(tab_separates && *at == '\t'))
        at++;
    return at;
}

slice slice_trim(slice text) {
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
    const char *after = end + strspn(end, "\r");
    reader->next = *after == '\n' ? after + 1 : end + (*end != '\0');
    reader->number++;
    return true;
}

/* The closing quote of a field that starts with one; a doubled quote stands for itself. */
static const char *closing_quote(slice line) {
    if (slice_is_empty(line) || (*line.begin != '"' && *line.begin != '\''))
        return NULL;
    for (const char *at = line.begin + 1; at < line.end; at++) {
        if (*at == *line.begin && (at + 1 == line.end || at[1] != *at))
            return at;
        at += *at == *line.begin;
    }
    return NULL;
}

slice field_next(slice *line, const char *separators) {
    const bool blanks_separate = strchr(separators, ' ') != NULL;
    line->begin = skip_blanks(line->begin, line->end, separators);
    const char *quote = closing_quote(*line);
    const char *end = quote ? quote + 1 : line->begin;
    while (end < line->end && !strchr(separators, *end) && !(blanks_separate && is_blank(*end)))
        end++;
    slice field = slice_trim((slice){line->begin, end});
    if (quote && field.end == quote + 1)
        field = slice_trim((slice){field.begin + 1, quote});
    end = skip_blanks(end, line->end, separators);
    line->begin = end + (end < line->end && strchr(separators, *end));
    return field;
}

bool slice_looks_numeric(slice text) {
    while (text.begin < text.end && strchr("+-.", *text.begin))
        text.begin++;
    return (text.begin < text.end && isdigit((uint8_t)*text.begin)) || slice_is(text, "inf") ||
           slice_is(text, "infinity") || slice_is(text, "nan");
}

bool line_is_comment(slice line, const char *marks) {
    if (slice_is_empty(line) || !strchr(marks, *line.begin))
        return false;
    static const char *const errors[] = {"#N/A",   "#DIV/0!", "#VALUE!", "#REF!",
                                         "#NAME?", "#NUM!",   "#NULL!"};
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        if (strncmp(line.begin, errors[i], strlen(errors[i])) == 0)
            return false;
    }
    return true;
}
