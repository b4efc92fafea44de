#include "datasets/input/rows.h"

#include <stdlib.h>

enum { MAX_ROW_LINES = 32 };
#define EXACT_DOUBLES 0x1p53

/* Whether a field opens with a double quote that the row does not close. */
static bool ends_inside_quotes(slice row) {
    bool inside = false;
    for (const char *at = memchr(row.begin, '"', slice_length(row)); at && at < row.end; at++) {
        if (*at == '"' && (inside || at == row.begin || strchr(" \t,;|\"", at[-1])))
            inside = !inside;
    }
    return inside;
}

/* NetworkX ends each row with a Python dictionary, whose commas and colons are no separators. */
static slice without_attributes(slice row) {
    const char *brace =
        row.end[-1] == '}' ? memchr(row.begin, '{', (size_t)(row.end - row.begin)) : NULL;
    if (brace && brace > row.begin && strchr(" \t", brace[-1]) && strchr("'}", brace[1]))
        row.end = brace - 1;
    return row;
}

/* Excel's "sep=;". */
static bool names_separator(slice row) {
    return slice_length(row) <= strlen("sep=;") && slice_starts(row, "sep=");
}

bool row_next(line_reader *lines, const char *comment_marks, slice *row) {
    while (line_next_filled(lines, comment_marks, row)) {
        if (row->begin + strspn(row->begin, " \t,;|\"") >= row->end ||
            strncmp(row->begin, "//", 2) == 0 || names_separator(*row))
            continue;
        /* A leading tab may be an empty first column. */
        while (row->begin > lines->start && row->begin[-1] == '\t')
            row->begin--;
        line_reader ahead = *lines;
        slice whole = *row;
        for (slice more; ends_inside_quotes(whole) &&
                         ahead.number < lines->number + MAX_ROW_LINES && line_next(&ahead, &more);)
            whole.end = more.end;
        if (!ends_inside_quotes(whole)) {
            *row = whole;
            *lines = ahead;
        }
        *row = without_attributes(*row);
        return true;
    }
    return false;
}

slice row_field(slice *row, const char *separator) {
    slice field = field_next(row, separator);
    if (*separator != '>' || slice_is_empty(field))
        return field;
    field.end -= field.end[-1] == '-';
    slice words = field;
    const slice first = field_next(&words, " ");
    return slice_to_count(first, &(uint64_t){0}) ? first : field_next(&field, "\t");
}

slice row_field_at(slice row, const char *separator, size_t column) {
    for (size_t i = 0; i < column && !slice_is_empty(row); i++)
        row_field(&row, separator);
    return row_field(&row, separator);
}

size_t row_width(slice row, const char *separator) {
    size_t width = 0;
    for (size_t column = 1; !slice_is_empty(row); column++)
        width = slice_is_empty(row_field(&row, separator)) ? width : column;
    return width;
}

bool row_is_total(slice row, const char *separator) {
    const slice label = row_field(&row, separator);
    return slice_is_among(label, "total totals total: sum mean average") ||
           slice_is(label, "grand total");
}

bool field_whole_number(slice field, uint64_t *number) {
    const char *digits = field.begin;
    if (!scan_number(&digits, number))
        return false;
    if (!slice_has(field, '+'))
        return slice_to_count(field, number);
    char *end = NULL;
    const double value = strtod(field.begin, &end);
    *number = value < EXACT_DOUBLES ? (uint64_t)value : 0;
    return end == field.end && (double)*number == value;
}

bool field_is_arrow(slice field) {
    return slice_is(field, "->") || slice_is(field, "--") || slice_is(field, "-");
}
