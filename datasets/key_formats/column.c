/* One column of a table. For segments, each of its cells is a list of keys. */
#include "datasets/key_formats/formats.h"

#include "datasets/key_formats/tokens.h"
#include "datasets/support/text.h"

#include <stdlib.h>

enum { SAMPLE_ROWS = 64, MAX_SAMPLED_COLUMNS = 64, MAX_NUMBER_BYTES = 64 };

typedef struct {
    key_parser *parser;
    table_request request;
    table_layout table;
    size_t column;
    size_t width;        /* that no row may exceed */
    bool decimal_commas; /* as in "1,5;2,25" */
} column_reader;

static table_request request_of(key_reading reading) {
    return (table_request){.header = reading.header,
                           .comment_marks = KEY_COMMENT_MARKS,
                           .columns = 1,
                           .chosen = {slice_trim(slice_of(reading.column ? reading.column : ""))}};
}

bool is_key_table(const key_parser *parser) {
    if (parser->reading.column || parser->reading.segmented)
        return parser->reading.column;
    const table_request request = request_of(parser->reading);
    table_layout table = table_detect(content_lines(parser->content), &request);
    slice row;
    /* The rows' last cells may be empty. */
    return table.width > 1 ||
           (table.header_line && *table.separator != ' ' &&
            row_width(table.header, table.separator) > 1 &&
            row_next(&table.body, KEY_COMMENT_MARKS, &row) && slice_has(row, *table.separator));
}

/* Finds the one column that is neither row numbers nor empty, if there is just one. */
static bool find_only_column(const table_layout *table, size_t *column) {
    line_reader lines = table->body;
    slice row = table->header;
    size_t first = table->unnamed;
    uint64_t filled = 0;
    for (size_t rows = 0; rows < SAMPLE_ROWS; rows++, first = 0) {
        for (size_t i = first; !slice_is_empty(row); i++) {
            if (!slice_is_empty(row_field(&row, table->separator)) && i >= table->index_columns)
                filled |= (uint64_t)1 << min_size(i, MAX_SAMPLED_COLUMNS - 1);
        }
        if (!row_next(&lines, KEY_COMMENT_MARKS, &row))
            break;
    }
    *column = filled ? lowest_bit(filled) : 0;
    return count_bits(filled) == 1 && *column < MAX_SAMPLED_COLUMNS - 1;
}

static bool choose_column(column_reader *reader, pb_error *error) {
    const table_layout *table = &reader->table;
    if (reader->parser->reading.column)
        return table_find_columns(table, &reader->request, &reader->column, error) ||
               FAIL_WITHIN(error, "--column");
    if (find_only_column(table, &reader->column))
        return true;
    line_reader lines = table->body;
    slice row = slice_of("");
    row_next(&lines, KEY_COMMENT_MARKS, &row);
    char *columns = table_list_columns(table, KEY_COMMENT_MARKS);
    if (row_width(table->header, table->separator) > 1)
        error_set(error, ERROR_INPUT, "it is a table; choose the keys with --column (%s)", columns);
    else
        error_set(error, ERROR_INPUT,
                  "line %zu: '%.*s' is not one number; choose a column with --column N, or write "
                  "one key to a line, with a decimal point and no digit grouping",
                  lines.number, SLICE_TEXT(row));
    free(columns);
    return false;
}

/* A comma before other than three digits cannot group them. */
static bool has_decimal_commas(const column_reader *reader) {
    const table_layout *table = &reader->table;
    line_reader lines = table->body;
    slice row;
    for (size_t i = 0; i < SAMPLE_ROWS && row_next(&lines, KEY_COMMENT_MARKS, &row); i++) {
        const slice cell = row_field_at(row, table->separator, reader->column);
        const char *comma = memchr(cell.begin, ',', slice_length(cell));
        if (comma && slice_is_number(cell) && strspn(comma + 1, "0123456789") != 3)
            return strchr(";\t", *table->separator) && !reader->parser->reading.segmented;
    }
    return false;
}

static bool add_with_decimal_comma(key_list *list, slice cell, pb_error *error) {
    char number[MAX_NUMBER_BYTES];
    if (slice_has(cell, '.') || slice_length(cell) >= sizeof number)
        return FAIL(error, ERROR_INPUT, "'%.*s' stands among numbers with decimal commas",
                    SLICE_TEXT(cell));
    snprintf(number, sizeof number, "%.*s", (int)slice_length(cell), cell.begin);
    char *comma = strchr(number, ',');
    if (comma)
        *comma = '.';
    return key_list_add(list, slice_of(number), error);
}

static bool add_cell(const column_reader *reader, slice cell, pb_error *error) {
    key_list *list = reader->parser->list;
    if (!reader->parser->reading.segmented)
        return (reader->decimal_commas ? add_with_decimal_comma : key_list_add)(list, cell, error);
    if (slice_length(cell) > 1 && strchr("[(", *cell.begin) && strchr("])", cell.end[-1]))
        cell = slice_trim((slice){cell.begin + 1, cell.end - 1});
    return key_list_add_segment(list, cell, error);
}

/* A row of another width has its cells under the wrong names. */
static bool take_row(const column_reader *reader, slice row, pb_error *error) {
    const char *separator = reader->table.separator;
    slice cell = slice_of("");
    size_t width = 0;
    slice rest = row;
    for (size_t column = 0; !slice_is_empty(rest); column++) {
        const slice field = row_field(&rest, separator);
        cell = column == reader->column ? field : cell;
        width = slice_is_empty(field) && *separator != ' ' ? width : column + 1;
    }
    if (width > reader->width || (*separator == ' ' && width < reader->width))
        return FAIL(error, ERROR_INPUT,
                    "'%.*s' has %zu fields, and the table has %zu columns; put quotes around cells "
                    "that hold the separator or are empty",
                    SLICE_TEXT(row), width, reader->width);
    return add_cell(reader, cell, error);
}

/* Rows that are hidden as comments, or that sum up the others. */
static bool rule_out_odd_rows(const column_reader *reader, slice last_row, line_reader *lines,
                              pb_error *error) {
    const table_layout *table = &reader->table;
    if (row_is_total(last_row, table->separator))
        return FAIL(error, ERROR_INPUT, "'%.*s' looks like a row of totals; remove it",
                    SLICE_TEXT(last_row));
    *lines = table->body;
    const bool has_marks = strchr(lines->next, '#');
    for (slice row; has_marks && line_next(lines, &row);) {
        if (slice_length(row) > 1 && line_is_comment(row, "#") && !strchr(" \t#", row.begin[1]) &&
            row_width(row, table->separator) == reader->width)
            return FAIL(error, ERROR_INPUT,
                        "'%.*s' may be a row or a comment; quote its first cell, or put a space "
                        "after the #",
                        SLICE_TEXT(row));
    }
    return true;
}

static bool take_rows(const column_reader *reader, line_reader *lines, pb_error *error) {
    const table_layout *table = &reader->table;
    slice last_row = slice_of("");
    line_reader after_last = *lines;
    for (slice row; row_next(lines, KEY_COMMENT_MARKS, &row);) {
        /* The header comes again where files were joined. */
        if (table->header_line && slices_equal(row, table->header))
            continue;
        const bool is_first = slice_is_empty(last_row);
        if (is_first && table->header_line && !reader->parser->reading.segmented &&
            token_is_unit(row_field_at(row, table->separator, reader->column)))
            text_append(&reader->parser->notes, "; dropped the units on line %zu", lines->number);
        else if (!take_row(reader, row, error))
            return false;
        last_row = row;
        after_last = *lines;
    }
    *lines = after_last;
    return rule_out_odd_rows(reader, last_row, lines, error);
}

/* What was taken for a header may be a row whose key is bad, if its other cells are like data. */
static bool rule_out_bad_first_key(const column_reader *reader, pb_error *error) {
    const table_layout *table = &reader->table;
    const slice name = table_column_name(table, reader->column);
    const bool is_doubtful = table->header_line && reader->request.header == HEADER_AUTO &&
                             !token_is_unit(name) &&
                             (slice_is_empty(reader->request.chosen[0]) ||
                              slice_looks_numeric(reader->request.chosen[0])) &&
                             !slice_looks_numeric(name) &&
                             ((!slice_is_empty(table->above) && *table->separator != ' ') ||
                              slice_is_number(row_field_at(table->header, table->separator, 0)));
    return !is_doubtful ||
           FAIL(error, ERROR_INPUT,
                "line %zu: '%.*s' may be a bad key or a column's name; correct it, or drop its row "
                "with --header yes",
                table->header_line, SLICE_TEXT(name));
}

static size_t first_row_width(const table_layout *table) {
    line_reader lines = table->body;
    size_t width = table->width;
    slice row;
    /* Last cells may be empty, so rows are as wide as their separators say. */
    if (*table->separator != ' ' && row_next(&lines, KEY_COMMENT_MARKS, &row)) {
        size_t fields = row.end[-1] == *table->separator;
        for (; !slice_is_empty(row); fields++)
            row_field(&row, table->separator);
        width = max_size(width, fields);
    }
    return width;
}

bool parse_key_column(key_parser *parser, pb_error *error) {
    column_reader reader = {.parser = parser, .request = request_of(parser->reading)};
    reader.table = table_detect(content_lines(parser->content), &reader.request);
    const table_layout *table = &reader.table;
    if (!choose_column(&reader, error) || !rule_out_bad_first_key(&reader, error))
        return false;
    const size_t names = row_width(table->header, table->separator);
    reader.width =
        names && !table->may_be_numbered ? names + table->unnamed : first_row_width(table);
    reader.decimal_commas = has_decimal_commas(&reader);
    char *label = table_column_label(table, reader.column);
    text_append(&parser->notes, "; took %s%s", label,
                reader.decimal_commas ? ", which has decimal commas" : "");
    free(label);
    if (table->header_line)
        text_append(&parser->notes, "; dropped the header up to line %zu (--header no keeps it)",
                    table->header_line);
    line_reader lines = table->body;
    if (!take_rows(&reader, &lines, error))
        return FAIL_WITHIN(error, "line %zu", lines.number);
    return !parser->reading.segmented || parser->list->count > parser->list->segments ||
           FAIL(error, ERROR_INPUT,
                "--column: for segments, each cell must be a list of keys, such as \"3 1 2\"");
}
