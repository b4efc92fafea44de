/* What stands above a table's rows: titles, counts, the header and a row of units. */
#include "datasets/input/table_sample.h"

#include "datasets/input/numbers.h"

#include <stdio.h>

enum { MAX_TITLE_ROWS = 16, FIRST_YEAR = 1800, LAST_YEAR = 2100 };

#define SAY_WHICH "say which with --header yes or no"

typedef struct {
    size_t rows;     /* of titles and the header */
    bool has_header; /* as the last of them */
    bool is_guess;   /* only the cells below show that it is a header */
} table_head;

static bool is_value(cell_kind kind) {
    return kind == CELL_NUMBER || kind == CELL_DATE;
}

static size_t sampled_width(const table_sample *sample, size_t row) {
    return min_size(sample->widths[row], SAMPLE_COLUMNS);
}

static bool follows_directly(const table_sample *sample, size_t row) {
    return row > 0 && row < sample->count &&
           sample->after[row - 1].number + 1 == sample->after[row].number;
}

/* The header that pandas writes for unnamed columns: an empty name, and then 0, 1, 2 … */
static bool numbers_columns(table_row row) {
    char expected[24] = "";
    size_t column = 0;
    for (; !row_is_done(row); column++) {
        if (!slice_is(row_take(&row), expected))
            return false;
        snprintf(expected, sizeof expected, "%zu", column);
    }
    return column > 1;
}

/* A number is a name only if it can number no column: a year, or the 0 of pandas' "0,1,2". */
static bool has_chosen_names(table_row row, bool is_first, const table_request *request) {
    bool named = false;
    for (size_t i = 0; i < COUNT_OF(request->chosen) && !slice_is_empty(request->chosen[i]); i++) {
        uint64_t number = 0;
        const bool is_count = slice_to_count(request->chosen[i], &number);
        if (is_count && number > 0 && number <= row_width(row))
            continue;
        if (!header_has_name(row, request->chosen[i]) || (is_count && !is_first) ||
            (is_count && number == 0 &&
             (row.separator == SEPARATOR_BLANKS || !slice_is(row_cell(row, 0), "0"))))
            return false;
        named = true;
    }
    return named;
}

/* pandas and R leave the name above their row numbers empty. */
static bool heads_row_numbers(const table_sample *sample, size_t row) {
    return row + 1 < sample->count && slice_is_empty(sample->cells[row][0]) &&
           sample->kinds[row][1] == CELL_WORD && sample->kinds[row + 1][0] == CELL_NUMBER;
}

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

static bool is_data(const table_sample *sample, size_t row, table_purpose purpose) {
    return sample_starts_with_counts(sample, row) ||
           (purpose != TABLE_OF_EDGES && sample->widths[row] == 1 &&
            is_value(sample->kinds[row][0]));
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
        if (!may_be_header(sample, row, request->purpose))
            continue;
        if (request->is_header && request->is_header(&sample->rows[row], sample->count - row - 1))
            return (table_head){row + 1, true, false};
        if (heads_values(sample, row) && (row >= titles || request->purpose == TABLE_OF_EDGES))
            return (table_head){row + 1, true, true};
        /* Below a row that has values, a word is a bad one. */
        if (row >= titles && sample->widths[row] == sample_usual_width(sample, row) &&
            sample->widths[row] > 1 && is_value(sample->kinds[row][sampled_width(sample, row) - 1]))
            break;
    }
    return (table_head){titles, false, false};
}

/* What pandas and R call the column of row numbers. */
static bool names_index(slice name) {
    return slice_is_empty(name) || slice_is_among(name, "index level_0 ...1") ||
           slice_starts(name, "Unnamed: ");
}

/* Whether the rows below the header all have one more cell than it, which tells them apart. */
static bool has_unnamed_index(const table_sample *sample, size_t header, bool marked,
                              table_purpose purpose) {
    const size_t names = sample->widths[header];
    if (names < (size_t)purpose || header + 1 == sample->count)
        return false;
    uint64_t previous = 0;
    for (size_t row = header + 1; row < sample->count; row++) {
        const slice *cells = sample->cells[row];
        uint64_t number = 0;
        const bool is_count = slice_to_count(cells[0], &number);
        const bool ends_in_weight = purpose == TABLE_OF_EDGES && names == 2 &&
                                    slice_is_number(cells[2]) &&
                                    !slice_to_id(cells[2], &(uint64_t){0});
        if ((purpose != TABLE_OF_LISTS && sample->widths[row] != names + 1) || ends_in_weight ||
            (!is_count && !(marked && purpose == TABLE_OF_KEYS)) ||
            (!marked && row > header + 1 && number <= previous))
            return false;
        for (size_t before = header + 1; before < row; before++) {
            if (slices_equal(sample->cells[before][0], cells[0]))
                return false;
        }
        previous = number;
    }
    return true;
}

static void find_row_numbers(table_layout *table, const table_sample *sample, size_t header) {
    const table_purpose purpose = table->request.purpose;
    while (table->index_columns + max_size(purpose, 1) < sampled_width(sample, header) &&
           names_index(sample->cells[header][table->index_columns]))
        table->index_columns++;
    /* R quotes its row names and not its numbers, and pandas leaves a gap above its row numbers. */
    const char *begin = sample->rows[header].text.begin;
    const slice below = sample->rows[min_size(header + 1, sample->count - 1)].text;
    const bool marked = purpose == TABLE_OF_LISTS
                            ? *begin == '"' && *below.begin == '"' && below.end[-1] != '"'
                            : (*begin == '"' && *below.begin == '"') ||
                                  (begin > table->body.start && begin[-1] == ' ');
    if (!has_unnamed_index(sample, header, marked, purpose))
        return;
    table->unnamed = marked;
    table->index_columns += marked;
    table->may_be_numbered = !marked && sample->count - header > 2;
}

/* Units that pbench does not know show by standing above several columns of values. */
static bool holds_units(const table_sample *sample, size_t row, table_purpose purpose) {
    size_t units = 0;
    size_t words = 0;
    for (size_t column = 0; row + 1 < sample->count && column < sampled_width(sample, row);
         column++) {
        const bool heads = is_value(sample_column_kind(sample, row + 1, column));
        const bool is_unit = slice_is_unit(sample->cells[row][column]);
        const cell_kind kind = sample->kinds[row][column];
        if (is_value(kind) || (purpose == TABLE_OF_EDGES && kind == CELL_WORD && !is_unit))
            return false;
        units += heads && is_unit;
        words += heads && kind == CELL_WORD;
    }
    return units > 0 || words > 1;
}

/* NumPy and SNAP put the names in the last comment above the rows, and a header may itself start
 * with a mark, as "#,team,points" does. */
static void find_marked_header(table_layout *table, const table_sample *sample) {
    const table_request *request = &table->request;
    line_reader lines = table->body;
    for (slice line; line_next_filled(&lines, "", &line) &&
                     line_is_comment(line, comment_marks(request->reading));) {
        table_row rows[SAMPLE_ROWS + 1] = {row_of(line, table->separator)};
        const bool is_apart = mark_stands_apart(rows[0]);
        const table_row bare = row_of(slice_trim(without_comment_mark(line)), table->separator);
        if (strchr(" \t", table->separator) && row_width(bare) == table->width)
            rows[0] = bare;
        bool has_names =
            row_width(rows[0]) >= table->width && (row_width(rows[0]) == table->width || !is_apart);
        for (table_row rest = rows[0]; has_names && !row_is_done(rest);) {
            const slice name = row_take(&rest);
            has_names = !slice_looks_numeric(without_comment_mark(name)) && !slice_ends(name, ":");
        }
        memcpy(rows + 1, sample->rows, sample->count * sizeof *rows);
        const bool is_header =
            !request->reading.comments && !is_apart && table->width > 1 &&
            ((table->separator != SEPARATOR_BLANKS &&
              slice_is_empty(without_comment_mark(row_cell(rows[0], 0))) &&
              row_width(rows[0]) >= table->width) ||
             (has_names && (has_chosen_names(rows[0], true, request) ||
                            (request->is_header && request->is_header(rows, sample->count)))));
        table->header = has_names || is_header ? rows[0] : row_of(slice_of(""), table->separator);
        lines.tally.skipped[is_header ? LINE_HEADER : LINE_COMMENT]++;
        if (is_header) {
            table->header_line = lines.number;
            table->body = lines;
            return;
        }
    }
}

static bool is_year(slice cell) {
    uint64_t year = 0;
    return slice_length(cell) == 4 && slice_to_count(cell, &year) && year >= FIRST_YEAR &&
           year <= LAST_YEAR;
}

/* As in "country,2019,2020": its only values are years, and those below them are not. */
static bool may_name_years(const table_sample *sample, size_t row) {
    size_t years = 0;
    size_t alike = 0;
    size_t as_long = 0;
    for (size_t column = 0; column < sampled_width(sample, row); column++) {
        if (!is_value(sample->kinds[row][column]))
            continue;
        if (!is_year(sample->cells[row][column]))
            return false;
        years++;
        for (size_t below = row + 1; below < sample->count; below++) {
            alike += is_year(sample->cells[below][column]);
            as_long += slice_length(sample->cells[below][column]) == 4;
        }
    }
    return 2 * alike < years * (sample->count - row - 1) &&
           (years > 1 || 4 * as_long < sample->count - row);
}

static bool recurs_below(const table_sample *sample, size_t header, slice name) {
    for (size_t row = header + 1; row < sample->count && !slice_is_empty(name); row++) {
        if (!slices_equal(sample->rows[row].text, sample->rows[header].text) &&
            (slices_equal(sample->cells[row][0], name) ||
             slices_equal(sample->cells[row][1], name)))
            return true;
    }
    return false;
}

/* A word above values may be a bad value, if the rest of its row is like data, or if a row like it
 * stands right above. Returns the word, or nothing. */
static slice doubtful_word(const table_layout *table, const table_sample *sample, size_t header) {
    const table_request *request = &table->request;
    slice word = slice_of("");
    size_t words = 0;
    bool is_like_data = false;
    for (size_t column = 0; column < sampled_width(sample, header); column++) {
        const slice cell = sample->cells[header][column];
        const cell_kind kind = sample->kinds[header][column];
        const bool heads = table->value_columns >> column & 1;
        word = heads && kind == CELL_WORD && words++ == 0 ? cell : word;
        is_like_data |= kind == CELL_NUMBER && (heads || request->purpose == TABLE_OF_LISTS) &&
                        (column == 0 || !is_year(cell)) && slice_is_empty(request->chosen[1]) &&
                        !header_has_name(sample->rows[header], request->chosen[0]);
        is_like_data |=
            heads && kind == CELL_WORD && sample->widths[header] == 1 && slice_looks_numeric(cell);
        is_like_data |= request->purpose == TABLE_OF_EDGES && column < 2 && kind == CELL_WORD &&
                        recurs_below(sample, header, cell);
    }
    const slice above = sample->rows[header - (header > 0)].text;
    const bool is_below_title =
        sample->widths[header] == 1 && (strchr(":=", above.end[-1]) || slice_has(above, ' '));
    const bool is_below_its_like = follows_directly(sample, header) && words == 1 &&
                                   !is_below_title && table->separator != SEPARATOR_BLANKS &&
                                   sample->widths[header - 1] == sample->widths[header];
    return is_like_data || is_below_its_like ? word : slice_of("");
}

static bool rule_out_doubt(const table_layout *table, const table_sample *sample, table_head head,
                           line_reader *lines, error_info *error) {
    const slice word = head.is_guess ? doubtful_word(table, sample, head.rows - 1) : slice_of("");
    if (!slice_is_empty(word)) {
        *lines = sample->after[head.rows - 1];
        return FAIL(error, ERROR_INPUT,
                    "'%.*s' may be a value or a column's name; correct it, or " SAY_WHICH,
                    SLICE_TEXT(word));
    }
    if (!row_is_done(table->header) || head.rows == sample->count)
        return true;
    /* A title that is padded with separators is also a row with no values. */
    const bool is_padded = follows_directly(sample, head.rows) &&
                           table->separator != SEPARATOR_BLANKS &&
                           slice_has(sample->rows[head.rows - 1].text, table->separator);
    const bool takes_column =
        table->request.purpose == TABLE_OF_KEYS || !slice_is_empty(table->request.chosen[0]);
    if (!is_padded && !(takes_column && table->width > 1 && may_name_years(sample, head.rows)))
        return true;
    *lines = sample->after[head.rows - is_padded];
    return FAIL(error, ERROR_INPUT, "'%.*s' may be a row or a header; " SAY_WHICH,
                SLICE_TEXT(sample->rows[head.rows - is_padded].text));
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
