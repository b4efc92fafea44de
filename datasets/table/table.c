#include "datasets/table/table.h"

#include "datasets/input/numbers.h"
#include "datasets/support/memory.h"
#include "datasets/table/judge.h"

#include <ctype.h>
#include <stdlib.h>

/* The mark that some column can only have, if no other column says otherwise. */
static decimal_mark shown_decimal_mark(const table_layout *table, const table_sample *sample) {
    bool shows[DECIMAL_COMMA + 1] = {false};
    for (size_t column = 0; column < SAMPLE_COLUMNS; column++) {
        bool fits[DECIMAL_COMMA + 1] = {false, true, true};
        for (size_t row = 0; row < sample->count; row++) {
            if (sample->after[row].number <= table->body.number ||
                sample->kinds[row][column] == CELL_ABSENT)
                continue;
            for (decimal_mark mark = DECIMAL_POINT; mark <= DECIMAL_COMMA; mark++)
                fits[mark] &= number_read(sample->cells[row][column], mark, &(written_number){0});
        }
        if (fits[DECIMAL_POINT] != fits[DECIMAL_COMMA])
            shows[fits[DECIMAL_POINT] ? DECIMAL_POINT : DECIMAL_COMMA] = true;
    }
    return shows[DECIMAL_POINT] == shows[DECIMAL_COMMA] ? DECIMAL_AUTO
           : shows[DECIMAL_POINT]                       ? DECIMAL_POINT
                                                        : DECIMAL_COMMA;
}

static bool lay_out(table_layout *table, table_sample *sample, line_reader *lines,
                    error_info *error) {
    sample_classify(sample);
    const bool ok = find_header(table, sample, lines, error);
    table->decimal = shown_decimal_mark(table, sample);
    const decimal_mark given = table->request.reading.decimal;
    table->known_decimal = given || table->separator != ';' ? given : table->decimal;
    return ok;
}

bool table_detect(table_layout *table, line_reader *lines, table_request request,
                  error_info *error) {
    table_sample *sample = array_new(1, sizeof *sample);
    const line_reader top = *lines;
    *table = (table_layout){.request = request,
                            .separator = choose_separator(sample, top, request.reading)};
    bool ok = lay_out(table, sample, lines, error);
    if (request.purpose == TABLE_OF_KEYS && sample->count && is_one_column(table, sample)) {
        *table = (table_layout){.request = request, .separator = SEPARATOR_NONE};
        *lines = top;
        sample_take(sample, top, request.reading, SEPARATOR_NONE);
        ok = lay_out(table, sample, lines, error);
    }
    free(sample);
    return ok;
}

/* Spares most rows the tests for other kinds of line. */
static bool starts_as_data(slice line) {
    const char *first = line.begin + (slice_length(line) > 1 && *line.begin == '"');
    return !slice_is_empty(line) && isalnum((uint8_t)*first) &&
           !(*first == 's' && slice_starts(line, "sep="));
}

/* An empty list is data. So is the "" with which pandas writes a single column's missing value. */
static bool is_empty_data(const table_layout *table, slice line) {
    return table->request.purpose == TABLE_OF_LISTS
               ? is_blank_row(line)
               : table->separator == SEPARATOR_NONE && slice_is(line, "\"\"");
}

/* As it does where files were joined. */
static bool repeats_header(const table_layout *table, slice text) {
    return table->header_has_words && slices_equal(text, table->header.text);
}

bool table_next_row(const table_layout *table, line_reader *lines, table_row *row) {
    const char *marks = comment_marks(table->request.reading);
    for (slice line; line_next(lines, &line);) {
        if (!starts_as_data(line) && !is_empty_data(table, line) && skip_empty_line(line, lines))
            continue;
        if (line_is_comment(line, marks) && !repeats_header(table, line)) {
            line_reader ahead = *lines;
            const marked_line judged = judge_marked_line(
                table, row_starting(line, &ahead, table->separator, table->full_width));
            lines->tally.skipped[LINE_COMMENT] += judged == MARKED_COMMENT;
            lines->tally.marked_rows += judged == MARKED_ROW;
            if (judged == MARKED_COMMENT)
                continue;
            if (judged == MARKED_DOUBTFUL) {
                lines->doubtful = line;
                return false;
            }
        }
        *row = table->request.purpose == TABLE_OF_LISTS
                   ? row_of(line, table->separator)
                   : row_starting(line, lines, table->separator, table->full_width);
        if (!repeats_header(table, row->text))
            return true;
        lines->tally.skipped[LINE_HEADER]++;
    }
    return false;
}

bool table_is_read(const line_reader *lines, error_info *error) {
    return !lines->doubtful.begin || FAIL(error, ERROR_INPUT,
                                          "'%.*s' may be a row or a comment; say which with "
                                          "--comments none or --comments '%c'",
                                          SLICE_TEXT(lines->doubtful), *lines->doubtful.begin);
}

table_row table_first_row(const table_layout *table, line_reader *after) {
    line_reader lines = table->body;
    table_row row;
    if (!table_next_row(table, &lines, &row))
        row = row_of(slice_of(""), table->separator);
    if (after)
        *after = lines;
    return row;
}
