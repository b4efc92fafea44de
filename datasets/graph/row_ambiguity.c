/* Single rows that may not be one edge. */
#include "datasets/graph/ambiguity.h"

#include <ctype.h>

/* Such as "2,3,4" or "[2, 3]", but not "1,234" or "1 234", whose digits may be grouped. */
static bool is_list_of_numbers(slice field) {
    const bool bracketed = *field.begin == '[';
    const size_t first = strspn(field.begin, "0123456789");
    if (first >= slice_length(field) ||
        field.begin + strspn(field.begin, "0123456789,; []") < field.end)
        return false;
    bool grouped = first <= 3;
    for (const char *at = field.begin + first; grouped && at < field.end; at += 4)
        grouped = strspn(at + 1, "0123456789") == 3;
    return bracketed || !grouped;
}

bool rule_out_neighbour_list(table_row row, const slice ends[2], error_info *error) {
    const char separator = row.separator;
    const bool is_list = (separator != ':' && ends[0].end[-1] == ':' &&
                          (separator == ' ' || row.text.end[-1] == ':')) ||
                         (separator == ' ' && slice_is(ends[1], ":")) ||
                         (separator == ',' && is_digit(*ends[0].begin) &&
                          memmem(ends[0].begin, slice_length(ends[0]), ": ", 2)) ||
                         (slice_to_count(ends[0], &(uint64_t){0}) && is_list_of_numbers(ends[1]));
    return !is_list ||
           FAIL(error, ERROR_INPUT,
                "'%.*s' looks like an adjacency list; read it with --format adjlist, or "
                "as an edge with --columns 1,2",
                SLICE_TEXT(row.text));
}

/* Up to the last one that is no number, and before any comment. */
static size_t count_words(table_row rest) {
    size_t words = 0;
    for (size_t fields = 1; !row_is_done(rest) && !strchr("#%", *rest.text.begin); fields++) {
        const slice field = row_take(&rest);
        const bool is_word =
            !slice_is_empty(field) && !slice_looks_numeric(field) && !slice_is_missing(field);
        words = is_word ? fields : words;
    }
    return words;
}

bool rule_out_split_names(const edge_table *table, table_row row, table_row rest,
                          word_counts *words, error_info *error) {
    const char separator = table->layout.separator;
    const size_t header_width = words->header_width;
    const size_t taken = max_size(table->ends[0], table->ends[1]) + 1 - table->layout.unnamed;
    if (table->ends_by == ENDS_CHOSEN && !header_width)
        return true;
    const size_t count = count_words(rest);
    /* A last column of free text may hold the separator without harm to the ends. */
    if (header_width && count > 0 && taken + row_width(rest) > header_width &&
        (header_width == taken || separator == ' ' || isdigit((uint8_t)rest.text.end[-1])))
        return FAIL(error, ERROR_INPUT,
                    "'%.*s' has more fields than the header; put quotes around names that hold the "
                    "separator, or read lists of neighbours with --format adjlist",
                    SLICE_TEXT(row.text));
    if (separator != ' ' || table->ends_by == ENDS_CHOSEN)
        return true;
    const bool before_attributes = count > 0 && row.text.end[0] == ' ' && row.text.end[1] == '{';
    words->count = words->rows++ ? words->count : count;
    return (count == words->count && !before_attributes) ||
           FAIL(error, ERROR_INPUT,
                "'%.*s' may hold names with spaces, as the rows do not all have two words; part "
                "names with tabs or quote them, take the first two with --columns 1,2, or read "
                "lists of neighbours with --format adjlist",
                SLICE_TEXT(row.text));
}
