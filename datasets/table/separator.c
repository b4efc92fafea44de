/* What parts a table's columns. */
#include "datasets/table/judge.h"

#include "datasets/input/dates.h"
#include "datasets/input/numbers.h"

/* Two numbers count for more than any two cells, and blanks and colons are also found in names. */
static size_t score_row(const table_sample *sample, size_t row, char separator) {
    const slice *cells = sample->cells[row];
    if (sample->widths[row] < 2)
        return 0;
    uint64_t ignored = 0;
    /* pandas leaves the first cell of its header empty. */
    const size_t first = slice_is_empty(cells[0]);
    if (slice_to_count(cells[first], &ignored) && slice_to_count(cells[first + 1], &ignored))
        return 3;
    const bool around_arrow =
        cell_is_arrow(cells[1]) && (sample->widths[row] == 3 || slice_is_number(cells[3]));
    return separator == ':' || (separator == SEPARATOR_BLANKS && !around_arrow) ? 1 : 2;
}

/* Nearly every row has as many cells as the last, and so has one that starts with a word. Other
 * separators are then within cells. */
static bool is_regular(const table_sample *sample, char separator) {
    const size_t width = sample->count ? row_full_width(sample->rows[sample->count - 1]) : 0;
    size_t regular = 0;
    bool has_name = false;
    for (size_t row = 0; row < sample->count; row++) {
        const bool fits = row_full_width(sample->rows[row]) == width && sample->widths[row] > 1;
        has_name |= fits && regular == 0 && !slice_looks_numeric(sample->cells[row][0]) &&
                    !slice_looks_numeric(sample->cells[row][1]);
        regular += fits;
    }
    /* Of three tabbed columns the middle one may be empty, which blanks would not show. */
    if (separator == '\t' && width > 2)
        return 2 * regular > sample->count &&
               (has_name || !slice_has(sample->cells[sample->count - 1][0], ' '));
    return has_name && regular == sample->count;
}

char choose_separator(table_sample *sample, line_reader lines, text_reading reading) {
    char best = SEPARATOR_BLANKS;
    size_t best_score = 0;
    for (const char *candidate = "\t;,| :>"; *candidate; candidate++) {
        sample_take(sample, lines, reading, *candidate);
        if (strchr("\t;,|", *candidate) && is_regular(sample, *candidate))
            return *candidate;
        size_t score = 0;
        for (size_t row = 0; row < sample->count; row++)
            score += score_row(sample, row, *candidate);
        if (score > best_score) {
            best = *candidate;
            best_score = score;
        }
    }
    sample_take(sample, lines, reading, best);
    return best;
}

/* A date or an amount shows that it is one value. "1,5" and "1 234" do not. */
static bool is_plainly_one_value(slice text) {
    written_number number;
    return slice_is_date(text) || ((number_read(text, DECIMAL_POINT, &number) ||
                                    number_read(text, DECIMAL_COMMA, &number)) &&
                                   !slice_is_empty(number.unit));
}

bool is_one_column(const table_layout *table, const table_sample *sample) {
    size_t rows = 0;
    size_t values = 0;
    size_t split = 0;
    size_t plain = 0;
    size_t padded = 0;
    size_t wide = 0;
    for (size_t row = 0; row < sample->count; row++) {
        if (sample->after[row].number <= table->body.number)
            continue;
        const slice whole = row_cell(row_of(sample->rows[row].text, SEPARATOR_NONE), 0);
        const bool is_value = slice_is_number(whole) || slice_is_date(whole);
        rows += cell_kind_of(whole) != CELL_ABSENT;
        values += is_value;
        split += sample->widths[row] > 1 && is_value;
        plain += sample->widths[row] > 1 && is_plainly_one_value(whole);
        padded += slice_has(sample->rows[row].text, table->separator);
        wide += sample->widths[row] > 1;
    }
    const size_t names = row_width(table->header);
    const slice chosen = table->request.chosen[0];
    if (2 * values < rows || (rows == 0 && names > 1))
        return false;
    if (split == 0)
        return table->width <= 1 && (padded == 0 || (names <= 1 && (wide == 0 || wide == padded)));
    if (!slice_is_empty(chosen) && !slice_is(chosen, "1") && (names == 0 || names == table->width))
        return false;
    if (plain == split)
        return true;
    const bool is_told = table->request.reading.decimal != DECIMAL_AUTO;
    return names == 1
               ? is_told || !(table->may_be_numbered || table->unnamed || slice_is(chosen, "1"))
               : is_told && (names == 0 || table->separator == SEPARATOR_BLANKS);
}
