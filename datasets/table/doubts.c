/* First rows that may be either a header or data. The user is asked about them. */
#include "datasets/table/judge.h"

#include "datasets/input/numbers.h"

enum { FIRST_YEAR = 1800, LAST_YEAR = 2100 };

#define SAY_WHICH "say which with --header yes or no"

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

static size_t count_words_above_values(const table_layout *table, const table_sample *sample,
                                       size_t header, slice *first) {
    size_t words = 0;
    for (size_t column = 0; column < sampled_width(sample, header); column++) {
        if (table->value_columns >> column & 1 && sample->kinds[header][column] == CELL_WORD &&
            words++ == 0)
            *first = sample->cells[header][column];
    }
    return words;
}

/* As in "9,oops" above "7,12". Numbers that are years, or stand beside a chosen name, are names. */
static bool has_numbers_as_data_does(const table_layout *table, const table_sample *sample,
                                     size_t header) {
    const table_request *request = &table->request;
    if (!slice_is_empty(request->chosen[1]) ||
        header_has_name(sample->rows[header], request->chosen[0]))
        return false;
    for (size_t column = 0; column < sampled_width(sample, header); column++) {
        if (sample->kinds[header][column] == CELL_NUMBER &&
            (table->value_columns >> column & 1 || request->purpose == TABLE_OF_LISTS) &&
            (column == 0 || !is_year(sample->cells[header][column])))
            return true;
    }
    return false;
}

static bool names_a_vertex(const table_sample *sample, size_t header) {
    for (size_t column = 0; column < 2; column++) {
        if (sample->kinds[header][column] == CELL_WORD &&
            recurs_below(sample, header, sample->cells[header][column]))
            return true;
    }
    return false;
}

/* The row right above is as wide, and does not read as a sentence or a label. */
static bool is_below_its_like(const table_layout *table, const table_sample *sample,
                              size_t header) {
    if (!follows_directly(sample, header) || table->separator == SEPARATOR_BLANKS ||
        sample->widths[header - 1] != sample->widths[header])
        return false;
    const slice above = sample->rows[header - 1].text;
    return sample->widths[header] > 1 || !(strchr(":=", above.end[-1]) || slice_has(above, ' '));
}

/* A word above values may be a bad value, if the rest of its row is like data. Returns the word, or
 * nothing. */
static slice doubtful_word(const table_layout *table, const table_sample *sample, size_t header) {
    slice word = slice_of("");
    const bool is_alone = count_words_above_values(table, sample, header, &word) == 1;
    const bool is_like_data =
        has_numbers_as_data_does(table, sample, header) ||
        (sample->widths[header] == 1 && slice_looks_numeric(word)) ||
        (is_alone && is_below_its_like(table, sample, header)) ||
        (is_alone && table->request.purpose == TABLE_OF_EDGES && names_a_vertex(sample, header));
    return is_like_data ? word : slice_of("");
}

bool rule_out_doubt(const table_layout *table, const table_sample *sample, table_head head,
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
