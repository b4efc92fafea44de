#include "datasets/table/sample.h"

#include "datasets/input/dates.h"
#include "datasets/input/numbers.h"

#include <ctype.h>

cell_kind cell_kind_of(slice cell) {
    bool has_letter = false;
    bool has_digit = false;
    for (const char *at = cell.begin; at < cell.end; at++) {
        has_letter |= isalpha((uint8_t)*at) || (uint8_t)*at > INT8_MAX;
        has_digit |= is_digit(*at);
    }
    if (!has_digit)
        return !has_letter || slice_is_missing(cell) ? CELL_ABSENT
               : slice_looks_numeric(cell)           ? CELL_NUMBER
                                                     : CELL_WORD;
    if (slice_is_number(cell))
        return CELL_NUMBER;
    if (slice_is_date(cell))
        return CELL_DATE;
    const bool is_hexadecimal = slice_starts(cell, "0x");
    return slice_looks_numeric(cell) && (!has_letter || is_hexadecimal) ? CELL_NUMBER : CELL_WORD;
}

/* Below the first row, a line such as "#tea,5" is evidence too, whatever it proves to be. */
static bool may_be_row(slice line, text_reading reading, char separator, bool is_first) {
    return !line_is_comment(line, comment_marks(reading)) ||
           (!reading.comments && !is_first && separator != SEPARATOR_BLANKS &&
            slice_has(line, separator) && !mark_stands_apart(row_of(line, separator)));
}

void sample_take(table_sample *sample, line_reader lines, text_reading reading, char separator) {
    size_t count = 0;
    for (slice line; count < SAMPLE_ROWS && line_next(&lines, &line);) {
        if (skip_empty_line(line, &lines))
            continue;
        if (!may_be_row(line, reading, separator, count == 0)) {
            lines.tally.skipped[LINE_COMMENT]++;
            continue;
        }
        table_row row =
            row_starting(line, &lines, separator, count ? sample->widths[count - 1] : 0);
        sample->rows[count] = row;
        sample->after[count] = lines;
        sample->widths[count] = row_width(row);
        for (size_t column = 0; column < SAMPLE_COLUMNS; column++)
            sample->cells[count][column] = row_take(&row);
        count++;
    }
    sample->count = count;
}

void sample_classify(table_sample *sample) {
    for (size_t row = 0; row < sample->count; row++) {
        for (size_t column = 0; column < SAMPLE_COLUMNS; column++)
            sample->kinds[row][column] = cell_kind_of(sample->cells[row][column]);
    }
}

bool sample_starts_with_counts(const table_sample *sample, size_t row) {
    uint64_t ignored = 0;
    return slice_to_count(sample->cells[row][0], &ignored) &&
           slice_to_count(sample->cells[row][1], &ignored);
}

/* Of equally common widths, the later: titles come first. */
size_t sample_usual_width(const table_sample *sample, size_t first) {
    size_t width = 0;
    size_t most = 0;
    for (size_t row = first; row < sample->count; row++) {
        size_t same = 0;
        for (size_t other = first; other < sample->count; other++)
            same += sample->widths[other] == sample->widths[row];
        width = same >= most ? sample->widths[row] : width;
        most = max_size(most, same);
    }
    return width;
}

/* A stray word or two is a bad value, and does not make a column of words. */
cell_kind sample_column_kind(const table_sample *sample, size_t first, size_t column) {
    size_t seen[CELL_DATE + 1] = {0};
    for (size_t row = first; row < sample->count; row++) {
        if (column > 0 || !line_is_comment(sample->rows[row].text, USUAL_COMMENT_MARKS))
            seen[sample->kinds[row][column]]++;
    }
    const size_t values = seen[CELL_NUMBER] + seen[CELL_DATE];
    if (values == 0 || seen[CELL_WORD] > 1 + values / 8)
        return seen[CELL_WORD] ? CELL_WORD : CELL_ABSENT;
    return seen[CELL_DATE] > seen[CELL_NUMBER] ? CELL_DATE : CELL_NUMBER;
}
