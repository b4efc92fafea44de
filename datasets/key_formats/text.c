/* Keys as text: one column of a table, or a segment on each line or in each cell of a column. */
#include "datasets/key_formats/formats.h"

#include "datasets/input/numbers.h"
#include "datasets/key_formats/spelling.h"
#include "datasets/key_formats/totals.h"
#include "datasets/support/text.h"

#include <stdlib.h>

enum { SAMPLE_ROWS = 64, MAX_SAMPLED_COLUMNS = 64, LEAST_COUNTED_KEYS = 8 };

#define NOT_ONE_NUMBER                                                                             \
    "'%.*s' is not one number; choose a column with --column N, or name its decimal mark with "    \
    "--decimal point or comma"

typedef struct {
    table_layout table;
    size_t column;
} key_table;

/* Finds the one column that is neither row numbers nor empty, if there is just one. */
static bool find_only_column(const table_layout *table, size_t *column) {
    line_reader lines = table->body;
    table_row row = table->header;
    size_t first = table->unnamed;
    uint64_t filled = 0;
    for (size_t rows = 0; rows < SAMPLE_ROWS; rows++, first = 0) {
        for (size_t i = first; !row_is_done(row); i++) {
            if (!slice_is_empty(row_take(&row)) && i >= table->index_columns)
                filled |= (uint64_t)1 << min_size(i, MAX_SAMPLED_COLUMNS - 1);
        }
        if (!table_next_row(table, &lines, &row))
            break;
    }
    *column = filled ? lowest_bit(filled) : 0;
    return count_bits(filled) == 1 && *column < MAX_SAMPLED_COLUMNS - 1;
}

static bool choose_column(key_table *keys, error_info *error) {
    const table_layout *table = &keys->table;
    if (!slice_is_empty(table->request.chosen[0]))
        return table_find_columns(table, &keys->column, error) || FAIL_WITHIN(error, "--column");
    if (table->request.purpose == TABLE_OF_LISTS || table->full_width <= 1 ||
        find_only_column(table, &keys->column))
        return true;
    line_reader after;
    const table_row row = table_first_row(table, &after);
    char *columns = table_list_columns(table);
    if (row_width(table->header) > 1)
        error_set(error, ERROR_INPUT, "it is a table; choose the keys with --column (%s)", columns);
    else
        error_set(error, ERROR_INPUT, "line %zu: " NOT_ONE_NUMBER, after.number,
                  SLICE_TEXT(row.text));
    free(columns);
    return false;
}

/* A row of another width has its cells under the wrong names. */
static bool find_cell(const key_table *keys, table_row row, slice *cell, error_info *error) {
    const size_t columns = keys->table.full_width;
    const bool by_blanks = row.separator == SEPARATOR_BLANKS;
    size_t width = 0;
    *cell = (slice){row.text.end, row.text.end};
    table_row rest = row;
    for (size_t column = 0; !row_is_done(rest); column++) {
        const slice next = row_take(&rest);
        *cell = column == keys->column ? next : *cell;
        width = slice_is_empty(next) && !by_blanks ? width : column + 1;
    }
    if (by_blanks ? width == columns : width <= columns)
        return true;
    return columns == 1 ? FAIL(error, ERROR_INPUT, NOT_ONE_NUMBER, SLICE_TEXT(row.text))
                        : FAIL(error, ERROR_INPUT,
                               "'%.*s' has %zu fields, and the table has %zu columns; put quotes "
                               "around cells "
                               "that hold the separator or are empty",
                               SLICE_TEXT(row.text), width, columns);
}

static bool add_cell(key_pass *pass, slice cell, error_info *error) {
    const bool is_empty_list = pass->reading.segmented && slice_is_empty(cell);
    if (pass->reading.skips_missing && !is_empty_list && pass_lacks_key(pass, cell)) {
        pass->lines.tally.skipped[LINE_NO_VALUE]++;
        return true;
    }
    if (!pass->reading.segmented)
        return pass_add_key(pass, cell, error);
    if (slice_length(cell) > 1 && strchr("[(", *cell.begin) && strchr("])", cell.end[-1]))
        cell = slice_trim((slice){cell.begin + 1, cell.end - 1});
    return pass_add_segment(pass, cell, error);
}

static bool take_column(const key_table *keys, key_pass *pass, error_info *error) {
    const bool is_list = keys->table.full_width == 1 && !pass->reading.segmented;
    table_row last = row_of(slice_of(""), SEPARATOR_NONE);
    size_t last_line = 0;
    for (slice cell;; last_line = pass->lines.number) {
        if (is_list && !pass_add_plain_lines(pass, error))
            return false;
        table_row row;
        if (!table_next_row(&keys->table, &pass->lines, &row))
            break;
        if (!find_cell(keys, row, &cell, error) || !add_cell(pass, cell, error))
            return false;
        last = row;
    }
    if (!table_is_read(&pass->lines, error))
        return false;
    if (rule_out_totals(&pass->list, last, keys->column, pass->reading.text.header, error))
        return true;
    pass->lines.number = last_line;
    return false;
}

static bool take_lists(const table_layout *table, key_pass *pass, error_info *error) {
    for (table_row row; table_next_row(table, &pass->lines, &row);) {
        for (size_t i = 0; i < table->index_columns; i++)
            row_take(&row);
        /* Spreadsheets pad short rows with separators. */
        while (!row_is_done(row) && strchr(" \t,;", row.text.end[-1]))
            row.text.end--;
        if (!pass_add_segment(pass, row.text, error))
            return false;
    }
    return table_is_read(&pass->lines, error);
}

static bool take_keys(const key_table *keys, key_pass *pass, error_info *error) {
    const bool ok = keys->table.request.purpose == TABLE_OF_LISTS
                        ? take_lists(&keys->table, pass, error)
                        : take_column(keys, pass, error);
    return ok || FAIL_WITHIN(error, "line %zu", pass->lines.number);
}

/* Any one key may show which reading is meant, so the file is read the other way too where the
 * first way fails or leaves a doubt. The reading that gets further is the right one. */
static bool settle_reading(const key_table *keys, key_pass *pass, error_info *error) {
    bool ok = take_keys(keys, pass, error);
    if (ok ? !pass->doubt_line : !pass->other_may_fit)
        return ok && pass_finish(pass, error);
    key_pass other = pass_other(&keys->table, pass);
    error_info other_error;
    const bool other_ok = take_keys(keys, &other, &other_error);
    if (ok) {
        ok = !other_ok || pass_refuse_doubt(pass, error);
        pass->doubt_line = 0;
    } else if (other_ok || other.lines.number > pass->lines.number) {
        const key_pass first = *pass;
        *pass = other;
        other = first;
        ok = other_ok;
        if (!ok)
            *error = other_error;
    }
    pass_free(&other);
    return ok && pass_finish(pass, error);
}

/* A first line may count the keys below it, or be the name 0 that pandas gives a column. */
static void note_possible_header(key_parser *parser, const table_layout *table) {
    line_reader after;
    const slice line = table_first_row(table, &after).text;
    uint64_t first = 0;
    const size_t count = parser->list->count;
    if (parser->reading.text.header == HEADER_AUTO && slice_to_count(line, &first) &&
        ((first + 1 == count && count > LEAST_COUNTED_KEYS) ||
         (slice_is(line, "0") && content_has_suffix(parser->content, "csv tsv"))))
        text_append(&parser->notes, "; line %zu, '%.*s', was read as a key (--header yes drops it)",
                    after.number, SLICE_TEXT(line));
}

static void describe(key_parser *parser, const key_table *keys, const key_pass *pass) {
    const table_layout *table = &keys->table;
    if (table->request.purpose == TABLE_OF_KEYS && (table->header_line || table->full_width > 1)) {
        char *label = table_column_label(table, keys->column);
        text_append(&parser->notes, "; took %s", label);
        free(label);
    } else if (table->index_columns) {
        text_append(&parser->notes, "; dropped the row numbers");
    } else if (!parser->reading.segmented) {
        note_possible_header(parser, table);
    }
    pass_describe(pass, &parser->notes);
    tally_describe(&pass->lines.tally, &parser->notes);
}

bool parse_key_text(key_parser *parser, error_info *error) {
    const key_reading reading = parser->reading;
    const table_request request = {
        .purpose = reading.segmented && !reading.column ? TABLE_OF_LISTS : TABLE_OF_KEYS,
        .reading = reading.text,
        .chosen = {slice_trim(slice_of(reading.column ? reading.column : ""))}};
    key_table keys = {0};
    line_reader lines = content_lines(parser->content);
    if (!table_detect(&keys.table, &lines, request, error))
        return FAIL_WITHIN(error, "line %zu", lines.number);
    if (!choose_column(&keys, error))
        return false;
    key_pass pass = pass_first(&keys.table, reading);
    const bool ok = settle_reading(&keys, &pass, error);
    *parser->list = pass.list;
    if (ok)
        describe(parser, &keys, &pass);
    return ok &&
           (!reading.segmented || !reading.column || pass.list.count > pass.list.segments ||
            FAIL(error, ERROR_INPUT,
                 "--column: for segments, each cell must be a list of keys, such as \"3 1 2\""));
}
