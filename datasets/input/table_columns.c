/* A table's columns, by name and by number. */
#include "datasets/input/table.h"

#include "datasets/support/text.h"

#include <stdlib.h>

enum { MAX_LISTED_COLUMNS = 12 };

slice table_column_name(const table_layout *table, size_t column) {
    return slice_is_empty(table->header) || column < table->unnamed
               ? slice_of("")
               : row_field_at(table->header, table->separator, column - table->unnamed);
}

char *table_column_label(const table_layout *table, size_t column) {
    const slice name = table_column_name(table, column);
    return slice_is_empty(name) ? text_new("column %zu", column + 1)
                                : text_new("'%.*s'", SLICE_TEXT(name));
}

static slice first_row(const table_layout *table, const char *comment_marks) {
    line_reader lines = table->body;
    slice row;
    return row_next(&lines, comment_marks, &row) ? row : slice_of("");
}

char *table_list_columns(const table_layout *table, const char *comment_marks) {
    const bool named = !slice_is_empty(table->header);
    slice row = named ? table->header : first_row(table, comment_marks);
    char *list = text_new("%s", named                 ? "the header has"
                                : slice_is_empty(row) ? "it has no rows"
                                                      : "the first row has");
    for (size_t i = 0; i < MAX_LISTED_COLUMNS && !slice_is_empty(row); i++) {
        const slice field = row_field(&row, table->separator);
        text_append(&list, "%s '%.*s'", i ? "," : "", SLICE_TEXT(field));
    }
    text_append(&list, "%s", slice_is_empty(row) ? "" : ", …");
    return list;
}

/* How many fields of the row are `name`. `column` becomes the last of them. */
static size_t count_matches(slice row, const char *separator, slice name,
                            int (*compare)(const char *, const char *, size_t), size_t *column) {
    size_t matches = 0;
    for (size_t i = 0; !slice_is_empty(row); i++) {
        const slice field = row_field(&row, separator);
        if (slice_length(field) == slice_length(name) &&
            compare(field.begin, name.begin, slice_length(name)) == 0) {
            *column = i;
            matches++;
        }
    }
    return matches;
}

static bool find_column(const table_layout *table, const char *comment_marks, slice chosen,
                        size_t *column, pb_error *error) {
    size_t matches = count_matches(table->header, table->separator, chosen, strncmp, column);
    if (matches == 0)
        matches = count_matches(table->header, table->separator, chosen, strncasecmp, column);
    if (matches > 1)
        return FAIL(error, ERROR_INPUT, "%zu columns are named '%.*s'; give its number instead",
                    matches, SLICE_TEXT(chosen));
    if (matches == 1) {
        *column += table->unnamed;
        return !table->may_be_numbered ||
               FAIL(error, ERROR_INPUT,
                    "the header is a name short, so '%.*s' may be column %zu or %zu; give its "
                    "number instead",
                    SLICE_TEXT(chosen), *column + 1, *column + 2);
    }
    uint64_t number = 0;
    const size_t width = max_size(table->width, row_width(table->header, table->separator));
    const bool is_count = slice_to_count(chosen, &number);
    *column = number - 1;
    if (is_count && number > 0 && number <= width)
        return true;
    char *columns = table_list_columns(table, comment_marks);
    error_set(error, ERROR_INPUT, "there is no column '%.*s'%s; %s", SLICE_TEXT(chosen),
              is_count && number == 0 ? ", as columns count from 1" : "", columns);
    free(columns);
    return false;
}

/* pandas names unnamed columns 0, 1, 2, and such a header looks like data. */
static bool may_have_numbers_for_names(const table_layout *table, const table_request *request,
                                       const size_t *columns) {
    if (request->header != HEADER_AUTO || table->header_line || *table->separator == ' ')
        return false;
    uint64_t count = 0;
    for (slice row = first_row(table, request->comment_marks); !slice_is_empty(row); count++) {
        const slice field = row_field(&row, table->separator);
        uint64_t number = 0;
        if (!slice_to_count(field, &number) || number != count || slice_has(field, '.'))
            return false;
    }
    return columns[0] + 1 < count && columns[request->columns - 1] + 1 < count;
}

bool table_find_columns(const table_layout *table, const table_request *request, size_t *columns,
                        pb_error *error) {
    for (size_t i = 0; i < request->columns; i++) {
        if (!find_column(table, request->comment_marks, request->chosen[i], &columns[i], error))
            return false;
    }
    return !may_have_numbers_for_names(table, request, columns) ||
           FAIL(error, ERROR_INPUT,
                "the first row counts up from 0, so it may name the columns, as pandas does; say "
                "which with --header yes or no");
}
