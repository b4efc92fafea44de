#include "datasets/key_file.h"

#include "datasets/file.h"
#include "datasets/support/memory.h"
#include "datasets/text_file.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

#define MAX_TEXT_BYTES (16384 * MIB)
#define SEPARATORS " ,;"
enum { MAX_HEADER_ROWS = 4 };

const char *const key_type_names[] = {"u32", "i32", "f32", "u64", "i64", "f64", NULL};

typedef union {
    uint64_t u64;
    uint32_t u32;
    float f32;
    double f64;
} any_key;

static bool not_a_key(slice token, key_type type, const char *why, pb_error *error) {
    return FAIL(error, ERROR_INPUT, "'%.*s' %s %s", SLICE_TEXT(token), why, key_type_names[type]);
}

static bool parse_float(slice token, key_type type, any_key *key, pb_error *error) {
    char *end = NULL;
    errno = 0;
    if (type == KEY_F32)
        key->f32 = strtof(token.begin, &end);
    else
        key->f64 = strtod(token.begin, &end);
    if (end != token.end)
        return not_a_key(token, type, "is not a number of type", error);
    return errno != ERANGE || !isinf(type == KEY_F32 ? key->f32 : key->f64) ||
           not_a_key(token, type, "is outside the range of", error);
}

/* A long double holds every 64-bit integer, so 1e3 and 5.0 are read exactly too. */
static bool parse_whole(slice token, key_type type, any_key *key, pb_error *error) {
    char *end = NULL;
    const long double number = strtold(token.begin, &end);
    if (end != token.end || !isfinite(number) || number != floorl(number))
        return not_a_key(token, type, "is not a number of type", error);
    if (end - token.begin > 4 && end - token.begin < 8 && *token.begin != '0' &&
        strncmp(end - 4, ".000", 4) == 0)
        return not_a_key(token, type, "may have a point between its thousands; drop it for type",
                         error);
    const long double values = ldexpl(1, 8 * (int32_t)key_bytes(type));
    const long double least = key_is_unsigned(type) ? 0 : -values / 2;
    if (number < least || number >= least + values)
        return not_a_key(token, type, "is outside the range of", error);
    key->u64 = number < 0 ? (uint64_t)(int64_t)number : (uint64_t)number;
    return true;
}

/* Makes room for item number `count`. */
static bool grow(void **items, size_t count, size_t item_bytes, pb_error *error) {
    if (count >= SORT_MAX_COUNT)
        return FAIL(error, ERROR_INPUT, "more than the limit of %zu keys", SORT_MAX_COUNT);
    if (count & (count - 1))
        return true;
    void *larger = reallocarray(*items, max_size(2 * count, 1), item_bytes);
    *items = larger ? larger : *items;
    return larger || FAIL(error, ERROR_CAPACITY, "out of memory");
}

static bool add_key(key_list *list, slice token, key_type type, pb_error *error) {
    any_key key = {0};
    if (slice_is_empty(token))
        return FAIL(error, ERROR_INPUT, "a key is missing between two separators");
    if (!(key_is_float(type) ? parse_float : parse_whole)(token, type, &key, error) ||
        !grow(&list->keys, list->count, key_bytes(type), error))
        return false;
    memcpy((uint8_t *)list->keys + list->count++ * key_bytes(type), &key, key_bytes(type));
    return true;
}

static bool end_segment(key_list *list, size_t index, pb_error *error) {
    if (!grow((void **)&list->offsets, index, sizeof *list->offsets, error))
        return false;
    list->offsets[index] = list->count;
    list->segments = index;
    return true;
}

/* Spreadsheets pad short rows with separators. */
static slice without_padding(slice line) {
    while (line.begin < line.end && strchr(SEPARATORS "\t", line.end[-1]))
        line.end--;
    return line;
}

/* As in "1,5;2,5", or "1,5 2,5" among floats. */
static bool may_have_decimal_commas(slice line, key_type type) {
    if (!slice_has(line, ','))
        return false;
    bool blank_separates = false;
    for (const char *at = line.begin + 1; at + 1 < line.end; at++)
        blank_separates |= strchr(" \t", *at) && !strchr(" \t,", at[-1]) && !strchr(" \t,", at[1]);
    return slice_has(line, ';') || (key_is_float(type) && blank_separates && !slice_has(line, '.'));
}

/* As in "1,234 5,678": blanks part the numbers, and every comma stands before three digits. */
static bool may_group_digits(slice line) {
    if (!slice_has(line, ',') || !(slice_has(line, ' ') || slice_has(line, '\t')))
        return false;
    for (const char *at = line.begin; at < line.end; at++) {
        if (*at == ',' && strspn(at + 1, "0123456789") != 3)
            return false;
    }
    return true;
}

static bool add_line(key_list *list, slice line, key_format format, pb_error *error) {
    const slice whole = line;
    if (format.segmented && may_have_decimal_commas(line, format.type))
        return FAIL(error, ERROR_INPUT,
                    "the commas in '%.*s' may be decimal marks; use points, and one separator",
                    SLICE_TEXT(line));
    if (format.segmented && may_group_digits(line))
        return FAIL(error, ERROR_INPUT,
                    "the commas in '%.*s' may group digits; drop them, or use one separator",
                    SLICE_TEXT(line));
    while (!slice_is_empty(line)) {
        const slice token = field_next(&line, SEPARATORS);
        if (!format.segmented && !slice_is_empty(line))
            return FAIL(error, ERROR_INPUT,
                        "'%.*s' is not one number; write one to a line, with a decimal point and "
                        "no digit grouping",
                        SLICE_TEXT(whole));
        if (!add_key(list, token, format.type, error))
            return false;
    }
    return !format.segmented || end_segment(list, list->segments + 1, error);
}

static bool next_content(line_reader *reader, slice *line) {
    while (line_next(reader, line)) {
        *line = without_padding(*line);
        if (!slice_is_empty(*line) && !line_is_comment(*line, "#"))
            return true;
    }
    return false;
}

static bool starts_numeric(slice line) {
    return slice_looks_numeric(field_next(&line, SEPARATORS));
}

static bool has_number(slice line) {
    while (!slice_is_empty(line)) {
        if (slice_looks_numeric(field_next(&line, SEPARATORS)))
            return true;
    }
    return false;
}

static bool is_words(slice line, key_format format) {
    return *line.begin != '#' && !slice_is_missing(line) &&
           !(format.segmented ? has_number : starts_numeric)(line);
}

static bool follows_tab(slice line, const char *text) {
    return line.begin > text && line.begin[-1] == '\t';
}

/* As pandas writes them, above a row numbered 0. */
static bool heads_unnamed_columns(slice line, line_reader after) {
    const bool tabs = follows_tab(line, after.start);
    slice below;
    return line_numbers_columns((slice){line.begin - tabs, line.end}, tabs ? "\t" : ",;") &&
           next_content(&after, &below) && slice_is(field_next(&below, SEPARATORS), "0");
}

/* A reader just past any titles and header. A segment with one bad key is no header. */
static line_reader skip_header(const char *text, key_format format) {
    const line_reader start = {text, 0, text};
    line_reader after = start;
    slice line;
    if (format.header == HEADER_NO || !next_content(&after, &line))
        return start;
    const line_reader second = after;
    if (heads_unnamed_columns(line, after))
        return second;
    for (size_t rows = 0; rows < MAX_HEADER_ROWS && is_words(line, format); rows++) {
        line_reader ahead = after;
        if (!next_content(&ahead, &line))
            break;
        if (starts_numeric(line))
            return after;
        after = ahead;
    }
    return format.header == HEADER_YES ? second : start;
}

/* pandas and R write each row's number first. Its name is empty, or R leaves it out and quotes it.
 */
static bool has_row_numbers(const line_reader *body) {
    line_reader lines = {body->start, 0, body->start};
    slice header = {0};
    slice row;
    while (lines.number < body->number)
        line_next(&lines, &header);
    if (slice_is_empty(header) || !next_content(&lines, &row))
        return false;
    const bool quoted = *row.begin == '"';
    field_next(&row, SEPARATORS);
    return !slice_is_empty(row) &&
           (follows_tab(header, body->start) || slice_is_empty(field_next(&header, SEPARATORS)) ||
            (quoted && *row.begin != '"'));
}

bool keys_parse(key_list *list, const char *text, key_format format, pb_error *error) {
    line_reader reader = skip_header(text, format);
    *list = (key_list){.header_line = reader.number, .numbered = has_row_numbers(&reader)};
    if (format.segmented && !end_segment(list, 0, error))
        return false;
    for (slice line; line_next(&reader, &line);) {
        if (line_is_comment(line, "#"))
            continue;
        if (list->numbered)
            field_next(&line, SEPARATORS);
        if (!add_line(list, without_padding(line), format, error))
            return FAIL_WITHIN(error, "line %zu", reader.number);
    }
    return !format.segmented || list->segments > 0 ||
           FAIL(error, ERROR_INPUT, "it has no lines, and so no segments");
}

bool keys_file_is_raw(const char *path) {
    const char *suffix = strrchr(path, '.');
    return suffix && strcasecmp(suffix, ".bin") == 0;
}

bool keys_count_raw(const char *path, key_type type, size_t *count, pb_error *error) {
    size_t bytes = 0;
    if (!file_size(path, &bytes, error))
        return false;
    *count = bytes / key_bytes(type);
    if (bytes % key_bytes(type))
        return FAIL(error, ERROR_INPUT,
                    "%s: its %zu bytes are not a whole number of %zu-byte %s keys", path, bytes,
                    key_bytes(type), key_type_names[type]);
    return *count <= SORT_MAX_COUNT ||
           FAIL(error, ERROR_INPUT, "%s: more than the limit of %zu keys", path, SORT_MAX_COUNT);
}

bool keys_read(key_list *list, const char *path, key_format format, pb_error *error) {
    *list = (key_list){0};
    if (keys_file_is_raw(path) && format.segmented)
        return FAIL(error, ERROR_INPUT, "%s: raw keys have no segments; use text, one to a line",
                    path);
    if (keys_file_is_raw(path))
        return keys_count_raw(path, format.type, &list->count, error) &&
               (list->keys = buffer_new(list->count * key_bytes(format.type), error)) &&
               file_read(path, list->keys, list->count * key_bytes(format.type), error);
    char *text =
        file_size(path, &(size_t){0}, error) ? text_file_read(path, MAX_TEXT_BYTES, error) : NULL;
    const bool ok =
        text && (keys_parse(list, text, format, error) || FAIL_WITHIN(error, "%s", path));
    free(text);
    return ok;
}

void keys_free(key_list *list) {
    free(list->keys);
    free(list->offsets);
}
