/* The row numbers that pandas and R write before a table's own columns. */
#include "datasets/table/judge.h"

#include "datasets/input/numbers.h"

#include <stdio.h>

bool numbers_columns(table_row row) {
    char expected[24] = "";
    size_t column = 0;
    for (; !row_is_done(row); column++) {
        if (!slice_is(row_take(&row), expected))
            return false;
        snprintf(expected, sizeof expected, "%zu", column);
    }
    return column > 1;
}

bool heads_row_numbers(const table_sample *sample, size_t row) {
    return row + 1 < sample->count && slice_is_empty(sample->cells[row][0]) &&
           sample->kinds[row][1] == CELL_WORD && sample->kinds[row + 1][0] == CELL_NUMBER;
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

void find_row_numbers(table_layout *table, const table_sample *sample, size_t header) {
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
