/* What stands above a table's rows: titles, counts, the header and a row of units. */
#include "datasets/table/judge.h"

#include "datasets/input/numbers.h"

enum { MAX_TITLE_ROWS = 16 };

/* Whether some column has its last word in this row and values below, or a date above numbers. */
static bool heads_values(const table_sample *sample, size_t row) {
    if (row + 1 == sample->count ||
        (sample->kinds[row][0] == CELL_NUMBER && sample->kinds[row][1] == CELL_NUMBER))
        return false;
    for (size_t column = 0; column < sampled_width(sample, row); column++) {
        const cell_kind kind = sample->kinds[row][column];
        const bool is_last = sample->kinds[row + 1][column] != CELL_WORD ||
                             (slice_is_unit(sample->cells[row + 1][column]) &&
                              sample->widths[row] >= sample->widths[row + 1]);
        const cell_kind below = sample_column_kind(sample, row + 1, column);
        if (is_last && ((kind == CELL_WORD && is_value(below)) ||
                        (kind == CELL_DATE && column > 0 && below == CELL_NUMBER)))
            return true;
    }
    return false;
}

/* Leading rows of one word. Above keys, also narrow rows such as "Exported,today" and a gap. */
static size_t count_titles(const table_sample *sample, table_purpose purpose) {
    const size_t width = sample_usual_width(sample, 0);
    size_t titles = 0;
    for (size_t row = 0;
         purpose != TABLE_OF_LISTS && row + 1 < min_size(sample->count, MAX_TITLE_ROWS) &&
         sample->widths[row] < width && sample->kinds[row][0] == CELL_WORD;
         row++) {
        if ((titles == row && sample->widths[row] == 1) ||
            (purpose == TABLE_OF_KEYS && !follows_directly(sample, row + 1)))
            titles = row + 1;
    }
    return titles;
}

/* Rows above a header are titles only if they are narrower than it, or it plainly heads data. */
static bool may_be_header(const table_sample *sample, size_t row, table_purpose purpose) {
    bool has_its_like_above = false;
    for (size_t above = 0; above < row; above++)
        has_its_like_above |= sample->widths[above] == sample->widths[row];
    return !has_its_like_above ||
           (row + 1 < sample->count && heads_values(sample, row) &&
            (purpose != TABLE_OF_EDGES ||
             (sample_starts_with_counts(sample, row + 1) && 2 * row < sample->count)));
}

/* A spreadsheet may name groups of columns above the header, as in "Route,,Cost,". */
static bool is_below_groups(const table_sample *sample, size_t row) {
    return row == 1 && (slice_is_empty(sample->cells[0][0]) || slice_is_empty(sample->cells[0][1]));
}

/* Below a first line, "5k" is a bad value and not a second title. */
static bool is_data(const table_sample *sample, size_t row, table_purpose purpose) {
    const slice first = sample->cells[row][0];
    const bool is_bad_value = row > 0 && slice_looks_numeric(first) && !slice_has(first, ' ');
    return sample_starts_with_counts(sample, row) ||
           (purpose != TABLE_OF_EDGES && sample->widths[row] == 1 &&
            (is_value(sample->kinds[row][0]) || is_bad_value));
}

/* A header is narrower than its rows if they are numbered, or have decimal commas. Then it stands
 * right above them, and the user counts no columns beyond it. */
static bool may_be_short(const table_sample *sample, size_t row, const table_request *request) {
    uint64_t column = 0;
    return follows_directly(sample, row + 1) &&
           !(slice_to_count(request->chosen[0], &column) && column > sample->widths[row]);
}

static table_head find_head(const table_sample *sample, const table_request *request) {
    if (request->reading.header == HEADER_NO || sample->count == 0)
        return (table_head){0};
    const size_t titles = count_titles(sample, request->purpose);
    const size_t most = min_size(sample->count, MAX_TITLE_ROWS);
    for (size_t row = 0; row < most; row++) {
        if (has_chosen_names(sample->rows[row], row <= titles, request) ||
            heads_row_numbers(sample, row) ||
            (row <= titles && sample->count > 1 && numbers_columns(sample->rows[row])))
            return (table_head){row + 1, true, false};
        if (is_data(sample, row, request->purpose))
            break;
    }
    for (size_t row = 0; row < most && !is_data(sample, row, request->purpose); row++) {
        const bool may_be = may_be_header(sample, row, request->purpose);
        if ((may_be || is_below_groups(sample, row)) && request->is_header &&
            request->is_header(&sample->rows[row], sample->count - row - 1))
            return (table_head){row + 1, true, false};
        if (!may_be)
            continue;
        if (heads_values(sample, row) &&
            (row >= titles || request->purpose == TABLE_OF_EDGES ||
             (row + 1 == titles && may_be_short(sample, row, request))))
            return (table_head){row + 1, true, true};
        /* Below a row that has values, a word is a bad one. */
        if (row >= titles && sample->widths[row] == sample_usual_width(sample, row) &&
            sample->widths[row] > 1 && is_value(sample->kinds[row][sampled_width(sample, row) - 1]))
            break;
    }
    return (table_head){titles, false, false};
}

/* Units that pbench does not know show by standing above several columns of values. A dash stands
 * for no unit. */
static bool holds_units(const table_sample *sample, size_t row, table_purpose purpose) {
    size_t units = 0;
    size_t words = 0;
    size_t dashes = 0;
    for (size_t column = 0; row + 1 < sample->count && column < sampled_width(sample, row);
         column++) {
        const bool heads = is_value(sample_column_kind(sample, row + 1, column));
        const bool is_unit = slice_is_unit(sample->cells[row][column]);
        const cell_kind kind = sample->kinds[row][column];
        if (is_value(kind) || (purpose == TABLE_OF_EDGES && kind == CELL_WORD && !is_unit))
            return false;
        units += heads && is_unit;
        words += heads && kind == CELL_WORD;
        dashes += slice_is(sample->cells[row][column], "-");
    }
    return units > 0 || words > 1 || (dashes > 1 && dashes == sample->widths[row]);
}

/* A number alone on its line can be no edge. */
static size_t take_counts(table_layout *table, const table_sample *sample) {
    size_t rows = 0;
    while (table->request.purpose == TABLE_OF_EDGES && table->request.reading.header != HEADER_NO &&
           rows < MAX_COUNT_LINES && rows + 1 < sample->count && sample->widths[rows] == 1 &&
           slice_to_count(sample->cells[rows][0], &table->counts[rows]))
        rows++;
    return rows && sample->widths[rows] > 1 ? rows : 0;
}

static void find_columns(table_layout *table, const table_sample *sample, size_t first) {
    table->width = sample_usual_width(sample, first);
    table->value_columns = 0;
    for (size_t column = 0; column < SAMPLE_COLUMNS; column++)
        table->value_columns |= (uint32_t)is_value(sample_column_kind(sample, first, column))
                                << column;
}

static bool has_comment_next(line_reader *lines, text_reading reading) {
    slice line;
    lines->tally.skipped[LINE_COMMENT]++;
    return line_next(lines, &line) && line_is_comment(line, comment_marks(reading));
}

bool find_header(table_layout *table, const table_sample *sample, line_reader *lines,
                 error_info *error) {
    const table_request *request = &table->request;
    const size_t counts = take_counts(table, sample);
    table_head head = counts ? (table_head){counts, false, false} : find_head(sample, request);
    table->body = *lines;
    table->header = row_of(slice_of(""), table->separator);
    find_columns(table, sample, head.rows);
    if (head.rows == 0 && request->reading.header != HEADER_NO &&
        request->purpose != TABLE_OF_LISTS)
        find_marked_header(table, sample);
    /* NetworkX's first line is "#script.py". */
    for (line_reader ahead = *lines;
         request->purpose == TABLE_OF_LISTS && has_comment_next(&ahead, request->reading);)
        table->body = ahead;
    if (request->reading.header == HEADER_YES && !head.has_header && !counts &&
        !table->header_line && sample->count)
        head = (table_head){head.rows + 1, true, false};
    const bool has_units = head.has_header && head.rows < sample->count &&
                           holds_units(sample, head.rows, request->purpose);
    const size_t first = head.rows + has_units;
    if (first > 0) {
        table->body = sample->after[first - 1];
        table->body.tally.skipped[counts ? LINE_COUNTS : LINE_TITLE] += head.rows - head.has_header;
        table->body.tally.skipped[LINE_HEADER] += head.has_header;
        table->body.tally.skipped[LINE_UNITS] += has_units;
        find_columns(table, sample, first);
    }
    if (head.has_header) {
        table->header = sample->rows[head.rows - 1];
        table->header_line = sample->after[head.rows - 1].number;
        find_row_numbers(table, sample, head.rows - 1);
    }
    for (table_row rest = table->header; table->header_line && !row_is_done(rest);)
        table->header_has_words |= cell_kind_of(row_take(&rest)) == CELL_WORD;
    const size_t names = table->may_be_numbered ? 0 : row_width(table->header);
    table->full_width = names ? names + table->unnamed
                        : first < sample->count
                            ? max_size(table->width, row_full_width(sample->rows[first]))
                            : 0;
    return request->reading.header != HEADER_AUTO || counts ||
           rule_out_doubt(table, sample, head, lines, error);
}
