/* Text with one key, or one segment, to a line. */
#include "datasets/key_formats/formats.h"

#include "datasets/key_formats/tokens.h"
#include "datasets/support/text.h"

#include <ctype.h>

enum { MAX_HEADER_ROWS = 4, LEAST_COUNTED_KEYS = 8 };

/* Spreadsheets pad short rows with separators. */
static slice without_padding(slice line) {
    while (line.begin < line.end && strchr(KEY_SEPARATORS "\t", line.end[-1]))
        line.end--;
    return line;
}

static bool next_content(line_reader *reader, slice *line) {
    while (line_next(reader, line)) {
        *line = without_padding(*line);
        if (!slice_is_empty(*line) && !line_is_comment(*line, KEY_COMMENT_MARKS))
            return true;
    }
    return false;
}

static bool starts_numeric(slice line) {
    return slice_looks_numeric(field_next(&line, KEY_SEPARATORS));
}

static bool has_number(slice line) {
    while (!slice_is_empty(line)) {
        if (slice_looks_numeric(field_next(&line, KEY_SEPARATORS)))
            return true;
    }
    return false;
}

/* A header has a letter. A missing value, or a segment with one bad key, is no header. */
static bool is_words(slice line, bool segmented) {
    bool has_letter = false;
    for (const char *at = line.begin; at < line.end; at++)
        has_letter |= isalpha((uint8_t)*at) || (uint8_t)*at > INT8_MAX;
    slice fields = line;
    const slice first = field_next(&fields, ",;\t");
    return has_letter && *line.begin != '#' && !slice_is_missing(first) &&
           !(segmented ? has_number : starts_numeric)(line);
}

static bool follows_tab(slice line, const char *text) {
    return line.begin > text && line.begin[-1] == '\t';
}

/* As pandas writes them, above a row numbered 0. */
static bool heads_unnamed_columns(slice line, line_reader after) {
    const bool tabs = follows_tab(line, after.start);
    slice below;
    return line_numbers_columns((slice){line.begin - tabs, line.end}, tabs ? "\t" : ",;") &&
           next_content(&after, &below) && slice_is(field_next(&below, KEY_SEPARATORS), "0");
}

/* The rows of words at the top. */
typedef struct {
    size_t count;
    slice rows[MAX_HEADER_ROWS];
    size_t numbers[MAX_HEADER_ROWS];
    line_reader after;
} head_rows;

static head_rows find_head(const key_parser *parser) {
    const key_reading reading = parser->reading;
    head_rows head = {.after = content_lines(parser->content)};
    line_reader lines = head.after;
    slice line;
    while (reading.header != HEADER_NO && head.count < MAX_HEADER_ROWS &&
           next_content(&lines, &line)) {
        if (slice_is(line, "\"\"")) /* an empty row below a title */
            continue;
        const bool is_head =
            is_words(line, reading.segmented) ||
            (head.count > 0 ? token_is_unit(line)
                            : reading.header == HEADER_YES || heads_unnamed_columns(line, lines));
        if (!is_head)
            break;
        head.rows[head.count] = line;
        head.numbers[head.count++] = lines.number;
        head.after = lines;
    }
    /* Words with nothing below them head nothing. */
    lines = head.after;
    if (reading.header == HEADER_AUTO && !next_content(&lines, &line))
        return (head_rows){.after = content_lines(parser->content)};
    return head;
}

/* One word right below another may be a header below a title, or a bad key below a header. */
static bool may_end_in_bad_key(const head_rows *head) {
    if (head->count < 2)
        return false;
    const size_t last = head->count - 1;
    const slice above = head->rows[last - 1];
    const bool above_is_title = head->numbers[last - 1] + 1 < head->numbers[last] ||
                                strchr(":=", above.end[-1]) || slice_has(above, ' ');
    return !above_is_title && !token_is_unit(head->rows[last]) &&
           row_width(head->rows[last], ",;\t") == 1;
}

/* pandas and R write each row's number first. Its name is empty, or R leaves it out and quotes it.
 */
static bool has_row_numbers(const head_rows *head) {
    line_reader lines = head->after;
    slice row;
    if (head->count == 0 || !next_content(&lines, &row))
        return false;
    slice header = head->rows[head->count - 1];
    const bool quoted = *row.begin == '"';
    field_next(&row, KEY_SEPARATORS);
    return !slice_is_empty(row) &&
           (follows_tab(header, lines.start) ||
            slice_is_empty(field_next(&header, KEY_SEPARATORS)) || (quoted && *row.begin != '"'));
}

static bool take_head(key_parser *parser, const head_rows *head, pb_error *error) {
    if (head->count == 0)
        return true;
    const size_t last = head->count - 1;
    if (parser->reading.header == HEADER_AUTO && may_end_in_bad_key(head))
        return FAIL(error, ERROR_INPUT,
                    "line %zu: '%.*s' may be a bad key or a second row of the header; correct it, "
                    "or drop it with --header yes",
                    head->numbers[last], SLICE_TEXT(head->rows[last]));
    text_append(&parser->notes, "; dropped the header");
    for (size_t i = 0; i < head->count; i++)
        text_append(&parser->notes, "%s '%.*s'", i ? "," : "", SLICE_TEXT(head->rows[i]));
    text_append(&parser->notes, " (--header no keeps it)");
    return true;
}

static bool take_segments(key_parser *parser, line_reader *lines, bool numbered, pb_error *error) {
    if (numbered)
        text_append(&parser->notes, "; dropped the row numbers");
    for (slice line; line_next(lines, &line);) {
        if (line_is_comment(line, KEY_COMMENT_MARKS))
            continue;
        if (numbered)
            field_next(&line, KEY_SEPARATORS);
        if (!key_list_add_segment(parser->list, without_padding(line), error))
            return false;
    }
    return true;
}

static bool take_key(key_list *list, slice line, pb_error *error) {
    slice rest = line;
    const slice token = field_next(&rest, KEY_SEPARATORS);
    if (slice_is_empty(rest))
        return key_list_add(list, token, error);
    return FAIL(error, ERROR_INPUT,
                "'%.*s' is not one number; write one to a line, with a decimal point and no digit "
                "grouping",
                SLICE_TEXT(line));
}

/* A spreadsheet writes an empty cell as a blank line, so those between keys are pointed out. */
static bool take_keys(key_parser *parser, line_reader *lines, pb_error *error) {
    key_list *list = parser->list;
    size_t first_blank = 0;
    size_t keys_above_blank = 0;
    for (slice line;;) {
        if (!key_list_add_plain_lines(list, lines, error))
            return false;
        if (!line_next(lines, &line))
            break;
        line = without_padding(line);
        if (slice_is_empty(line) && !first_blank && (list->count || parser->notes)) {
            first_blank = lines->number;
            keys_above_blank = list->count;
        }
        if (!slice_is_empty(line) && !line_is_comment(line, KEY_COMMENT_MARKS) &&
            !take_key(list, line, error))
            return false;
    }
    if (first_blank && list->count > keys_above_blank)
        text_append(&parser->notes, "; skipped blank lines or empty cells, first on line %zu",
                    first_blank);
    return true;
}

/* A first line may count the keys below it, or be the name 0 that pandas gives a column. */
static void note_possible_header(key_parser *parser) {
    line_reader lines = content_lines(parser->content);
    slice line;
    uint64_t first = 0;
    const size_t count = parser->list->count;
    if (parser->reading.header == HEADER_AUTO && next_content(&lines, &line) &&
        slice_to_count(line, &first) &&
        ((first + 1 == count && count > LEAST_COUNTED_KEYS) ||
         (slice_is(line, "0") && content_has_suffix(parser->content, "csv tsv"))))
        text_append(&parser->notes, "; line %zu, '%.*s', was read as a key (--header yes drops it)",
                    lines.number, SLICE_TEXT(line));
}

bool parse_key_lines(key_parser *parser, pb_error *error) {
    const head_rows head = find_head(parser);
    line_reader lines = head.after;
    if (!take_head(parser, &head, error))
        return false;
    if (!(parser->reading.segmented ? take_segments(parser, &lines, has_row_numbers(&head), error)
                                    : take_keys(parser, &lines, error)))
        return FAIL_WITHIN(error, "line %zu", lines.number);
    if (!parser->reading.segmented)
        note_possible_header(parser);
    return true;
}
