/* A table's columns, by name and by number. */
#include "datasets/table/judge.h"

#include "datasets/input/numbers.h"
#include "datasets/support/text.h"
#include "datasets/table/table.h"

#include <stdlib.h>

enum { MAX_LISTED_COLUMNS = 12 };

typedef int comparison(const char *a, const char *b, size_t length);

slice table_column_name(const table_layout *table, size_t column) {
    return column < table->unnamed ? slice_of("")
                                   : row_cell(table->header, column - table->unnamed);
}

char *table_column_label(const table_layout *table, size_t column) {
    const slice name = table_column_name(table, column);
    return slice_is_empty(name) ? text_new("column %zu", column + 1)
                                : text_new("'%.*s'", SLICE_TEXT(name));
}

char *table_list_columns(const table_layout *table) {
    const bool named = !row_is_done(table->header);
    table_row row = named ? table->header : table_first_row(table, NULL);
    char *list = text_new("%s", named              ? "the header has"
                                : row_is_done(row) ? "it has no rows"
                                                   : "the first row has");
    for (size_t i = 0; i < MAX_LISTED_COLUMNS && !row_is_done(row); i++) {
        const slice cell = row_take(&row);
        text_append(&list, "%s '%.*s'", i ? "," : "", SLICE_TEXT(cell));
    }
    text_append(&list, "%s", row_is_done(row) ? "" : ", …");
    return list;
}

static bool is_name(slice cell, slice name, comparison *compare) {
    return slice_length(cell) == slice_length(name) &&
           compare(cell.begin, name.begin, slice_length(name)) == 0;
}

/* How many cells of the header are `name`. `column` becomes the last of them. */
static size_t count_matches(table_row header, slice name, comparison *compare, size_t *column) {
    size_t matches = 0;
    table_row rest = header;
    for (size_t i = 0; !row_is_done(rest) && !slice_is_empty(name); i++) {
        const slice cell = row_take(&rest);
        char *unescaped = cell_unescaped(header, cell);
        if (is_name(unescaped ? slice_of(unescaped) : cell, name, compare) ||
            (i == 0 && is_name(slice_trim(without_comment_mark(cell)), name, compare))) {
            *column = i;
            matches++;
        }
        free(unescaped);
    }
    return matches;
}

bool header_has_name(table_row header, slice name) {
    return count_matches(header, name, strncasecmp, &(size_t){0}) > 0;
}

/* A number is a name only if it can number no column: a year, or the 0 of pandas' "0,1,2". */
bool has_chosen_names(table_row row, bool is_first, const table_request *request) {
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

static bool find_column(const table_layout *table, slice chosen, size_t *column,
                        error_info *error) {
    size_t matches = count_matches(table->header, chosen, strncmp, column);
    if (matches == 0)
        matches = count_matches(table->header, chosen, strncasecmp, column);
    if (matches > 1)
        return FAIL(error, ERROR_INPUT, "%zu columns are named '%.*s'; give its number instead",
                    matches, SLICE_TEXT(chosen));
    if (matches == 1) {
        *column += table->unnamed;
        return !table->may_be_numbered ||
               FAIL(error, ERROR_INPUT,
                    "the header is a name short, so '%.*s' may be column %zu or %zu; give its "
                    "number instead%s",
                    SLICE_TEXT(chosen), *column + 1, *column + 2,
                    table->width == 2 && table->separator == ','
                        ? ", or --decimal comma if each row is one number"
                        : "");
    }
    uint64_t number = 0;
    const bool is_count = slice_to_count(chosen, &number);
    *column = number - 1;
    if (is_count && number > 0 && number <= max_size(table->width, table->full_width))
        return true;
    char *columns = table_list_columns(table);
    error_set(error, ERROR_INPUT, "there is no column '%.*s'%s; %s", SLICE_TEXT(chosen),
              is_count && number == 0 ? ", as columns count from 1" : "", columns);
    free(columns);
    return false;
}

/* pandas names unnamed columns 0, 1, 2, and such a header looks like data. */
static bool may_have_numbers_for_names(const table_layout *table, size_t last_column) {
    if (table->request.reading.header != HEADER_AUTO || table->header_line ||
        table->separator == SEPARATOR_BLANKS)
        return false;
    uint64_t count = 0;
    for (table_row row = table_first_row(table, NULL); !row_is_done(row); count++) {
        const slice cell = row_take(&row);
        uint64_t number = 0;
        if (!slice_to_count(cell, &number) || number != count || slice_has(cell, '.'))
            return false;
    }
    return last_column + 1 < count;
}

bool table_find_columns(const table_layout *table, size_t *columns, error_info *error) {
    size_t last = 0;
    for (size_t i = 0; i < (table->request.purpose == TABLE_OF_EDGES ? 2U : 1U); i++) {
        if (!find_column(table, table->request.chosen[i], &columns[i], error))
            return false;
        last = max_size(last, columns[i]);
    }
    return !may_have_numbers_for_names(table, last) ||
           FAIL(error, ERROR_INPUT,
                "the first row counts up from 0, so it may name the columns, as pandas does; say "
                "which with --header yes or no");
}
