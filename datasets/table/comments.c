/* Whether a line that starts with #, % or // is a comment, or a row that starts with a hashtag, an
 * escaped letter or an address. */
#include "datasets/table/judge.h"

#include "datasets/input/numbers.h"

typedef struct {
    bool has_values, has_words; /* where the other rows have values, past the first column */
} value_cells;

static value_cells value_cells_of(const table_layout *table, table_row row) {
    value_cells found = {false, false};
    for (size_t column = 0; column < SAMPLE_COLUMNS && !row_is_done(row); column++) {
        const slice cell = row_take(&row);
        if (column == 0 || !(table->value_columns >> column & 1))
            continue;
        const cell_kind kind = cell_kind_of(cell);
        found.has_words |= kind == CELL_WORD;
        found.has_values |= kind == CELL_NUMBER || kind == CELL_DATE;
    }
    return found;
}

/* As in "# a note" or "% change,5". Only a line that would pass for a row in full is in doubt. */
static marked_line judge_spaced(const table_layout *table, table_row row) {
    const size_t width = row_width(row);
    if (row.separator == SEPARATOR_BLANKS || table->value_columns & 1 || width < 2 ||
        width > table->full_width || row_full_width(row) < table->width)
        return MARKED_COMMENT;
    const value_cells cells = value_cells_of(table, row);
    if (cells.has_words || !(table->header_line || cells.has_values))
        return MARKED_COMMENT;
    return table->header_line && *row.text.begin == '%' ? MARKED_ROW : MARKED_DOUBTFUL;
}

marked_line judge_marked_line(const table_layout *table, table_row row) {
    const bool starts_with_value = table->value_columns & 1;
    const bool by_blanks = row.separator == SEPARATOR_BLANKS;
    if (table->request.reading.comments)
        return MARKED_COMMENT;
    if (table->request.purpose == TABLE_OF_LISTS)
        return starts_with_value || mark_stands_apart(row) ? MARKED_COMMENT : MARKED_DOUBTFUL;
    if (mark_stands_apart(row))
        return judge_spaced(table, row);
    if (table->full_width < 2 ||
        (by_blanks ? row_width(row) != table->width : row_full_width(row) < 2))
        return MARKED_COMMENT;
    const bool has_words = value_cells_of(table, row).has_words;
    if (starts_with_value) {
        const bool may_be_label = table->header_line || table->request.purpose == TABLE_OF_KEYS;
        return may_be_label && !has_words && !by_blanks ? MARKED_DOUBTFUL : MARKED_COMMENT;
    }
    if (has_words && (by_blanks || !table->header_line))
        return MARKED_COMMENT;
    return table->header_line ? MARKED_ROW : MARKED_DOUBTFUL;
}

/* A title or a note has numbers or colons where a header has names. */
static bool names_columns(const table_layout *table, table_row row, bool is_apart) {
    if (row_width(row) < table->width || (row_width(row) > table->width && is_apart))
        return false;
    while (!row_is_done(row)) {
        const slice name = row_take(&row);
        if (slice_looks_numeric(without_comment_mark(name)) || slice_ends(name, ":"))
            return false;
    }
    return true;
}

/* As in "#,team,points". */
static bool has_mark_for_name(const table_layout *table, table_row row) {
    return table->separator != SEPARATOR_BLANKS && row_width(row) >= table->width &&
           slice_is_empty(without_comment_mark(row_cell(row, 0)));
}

static bool has_expected_names(const table_layout *table, const table_sample *sample,
                               table_row row) {
    table_row rows[SAMPLE_ROWS + 1] = {row};
    memcpy(rows + 1, sample->rows, sample->count * sizeof *rows);
    return has_chosen_names(row, true, &table->request) ||
           (table->request.is_header && table->request.is_header(rows, sample->count));
}

void find_marked_header(table_layout *table, const table_sample *sample) {
    const text_reading reading = table->request.reading;
    line_reader lines = table->body;
    slice line;
    while (line_next_filled(&lines, "", &line) && line_is_comment(line, comment_marks(reading))) {
        table_row row = row_of(line, table->separator);
        const bool is_apart = mark_stands_apart(row);
        const table_row bare = row_of(slice_trim(without_comment_mark(line)), table->separator);
        if (strchr(" \t", table->separator) && row_width(bare) == table->width)
            row = bare;
        const bool has_names = names_columns(table, row, is_apart);
        const bool is_header = !reading.comments && !is_apart && table->width > 1 &&
                               (has_mark_for_name(table, row) ||
                                (has_names && has_expected_names(table, sample, row)));
        table->header = has_names || is_header ? row : row_of(slice_of(""), table->separator);
        lines.tally.skipped[is_header ? LINE_HEADER : LINE_COMMENT]++;
        if (is_header) {
            table->header_line = lines.number;
            table->body = lines;
            return;
        }
    }
}
