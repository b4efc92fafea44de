/* Whether a line that starts with #, % or // is a comment, or a row that starts with a hashtag, an
 * escaped letter or an address. */
#include "datasets/input/table_sample.h"

slice without_comment_mark(slice text) {
    if (line_is_comment(text, USUAL_COMMENT_MARKS)) {
        for (const char mark = *text.begin; text.begin < text.end && *text.begin == mark;)
            text.begin++;
    }
    return text;
}

bool mark_stands_apart(table_row row) {
    const slice rest = without_comment_mark(slice_trim(row.text));
    return slice_is_empty(rest) || *rest.begin == ' ' ||
           (*rest.begin == '\t' && row.separator != '\t');
}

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
