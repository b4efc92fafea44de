#include "datasets/graph/ambiguity.h"

#include "datasets/graph/column_profile.h"
#include "datasets/support/memory.h"

#include <stdlib.h>

enum {
    LEAST_MATRIX_SIDE = 3,
    /* Rows of edges differ by a weight and a time at most. */
    MOST_OPTIONAL_COLUMNS = 2,
    ADJACENCY_SAMPLE_ROWS = 64,
};

#define ONE_TO_A_LINE "; write one edge to a line, or read it as edges with --format edges"
#define MAY_BE_LISTS "this looks like an adjacency list; say which with --format adjlist or edges"

static void point_at_first_row(graph_parser *parser, const table_layout *layout) {
    table_first_row(layout, &parser->lines);
}

typedef struct {
    size_t width;
    bool all_bits, all_counts, zero_diagonal;
} row_summary;

static row_summary summarise(table_row row, size_t labels, size_t diagonal) {
    row_summary summary = {0, true, true, false};
    for (size_t i = 0; i < labels; i++)
        row_take(&row);
    while (!row_is_done(row) && row.text.end[-1] == row.separator)
        row.text.end--;
    for (; !row_is_done(row); summary.width++) {
        uint64_t value = 0;
        const bool whole = slice_to_id(row_take(&row), &value);
        summary.all_counts &= whole;
        summary.all_bits &= whole && value <= 1;
        summary.zero_diagonal |= summary.width == diagonal && whole && value == 0;
    }
    return summary;
}

/* Square, but for `labels` leading columns, and either all 0 and 1 or without self-loops. */
static bool is_matrix(const table_layout *layout, size_t labels) {
    line_reader lines = layout->body;
    size_t side = 0;
    size_t rows = 0;
    for (table_row row; table_next_row(layout, &lines, &row); rows++) {
        const row_summary summary = summarise(row, labels, rows);
        side = rows ? side : summary.width;
        if (summary.width != side || rows == side || !(summary.all_bits || summary.zero_diagonal))
            return false;
    }
    return rows == side && side >= LEAST_MATRIX_SIDE;
}

/* All the sources in one row, and all the targets in another. */
static bool is_transposed(const table_layout *layout) {
    line_reader lines = layout->body;
    size_t rows = 0;
    for (table_row row; rows <= 2 && table_next_row(layout, &lines, &row); rows++) {
        const row_summary summary = summarise(row, 0, 0);
        if (!summary.all_counts || summary.width <= 2 + MOST_OPTIONAL_COLUMNS)
            return false;
    }
    return rows == 2;
}

/* How far the widths of the first rows differ. With `numeric`, 0 if any field is no whole number.
 */
static size_t width_spread(const table_layout *layout, size_t rows, bool numeric) {
    const bool arrows = layout->separator == '>';
    line_reader lines = layout->body;
    size_t least = SIZE_MAX;
    size_t most = 0;
    table_row row;
    for (size_t i = 0; i < rows && table_next_row(layout, &lines, &row); i++) {
        const char *arrow =
            arrows ? memmem(row.text.begin, slice_length(row.text), " -> ", 4) : NULL;
        const row_summary summary =
            arrow ? summarise(row_of((slice){arrow + 4, row.text.end}, SEPARATOR_BLANKS), 0, 0)
                  : summarise(row, 0, 0);
        if (numeric && !summary.all_counts)
            return 0;
        least = min_size(least, summary.width);
        most = max_size(most, summary.width);
    }
    return most > least ? most - least : 0;
}

static bool may_have_other_form(const graph_parser *parser, const edge_table *table) {
    return parser->reading.text.header == HEADER_AUTO && parser->reading.format != FORMAT_EDGES &&
           table->ends_by != ENDS_CHOSEN;
}

static const char *doubt_about_form(const table_layout *layout) {
    if (is_matrix(layout, 0) || is_matrix(layout, 1))
        return "this looks like a dense matrix" ONE_TO_A_LINE;
    if (!layout->header_line &&
        width_spread(layout, ADJACENCY_SAMPLE_ROWS, true) > MOST_OPTIONAL_COLUMNS)
        return MAY_BE_LISTS;
    if (!layout->header_line && is_transposed(layout))
        return "this looks like a row of sources above a row of targets" ONE_TO_A_LINE;
    return NULL;
}

static bool ask_for_columns(graph_parser *parser, const edge_table *table, const char *doubt,
                            error_info *error) {
    char *columns = table_list_columns(&table->layout);
    point_at_first_row(parser, &table->layout);
    error_set(error, ERROR_INPUT, "%s; choose the two ends with --columns A,B (%s)", doubt,
              columns);
    free(columns);
    return false;
}

static bool names_an_attribute(slice name) {
    return slice_is_among(
        name, "weight value count time timestamp date datetime year length "
              "distance cost score type label edge edge_id edgeid eid link_id relation predicate");
}

bool rule_out_other_tables(graph_parser *parser, const edge_table *table, error_info *error) {
    const table_layout *layout = &table->layout;
    const char *doubt = may_have_other_form(parser, table) ? doubt_about_form(layout) : NULL;
    if (doubt) {
        point_at_first_row(parser, layout);
        return FAIL(error, ERROR_INPUT, "%s", doubt);
    }
    if (layout->may_be_numbered && parser->reading.text.header == HEADER_AUTO &&
        table->ends_by != ENDS_CHOSEN)
        return ask_for_columns(parser, table,
                               "the header is a name short, so the first column may be row numbers",
                               error);
    if (table->ends_by == ENDS_ASSUMED && layout->width > table->ends[1] + 1 &&
        (names_an_attribute(table_column_name(layout, table->ends[0])) ||
         names_an_attribute(table_column_name(layout, table->ends[1]))))
        return ask_for_columns(parser, table, "the first two columns are not both vertices", error);
    return true;
}

/* Few graphs have either trait. Row numbers and adjacency lists give the first, and a column that
 * holds no vertices gives the second. */
typedef struct {
    bool sources_distinct, no_source_is_target;
} odd_traits;

static odd_traits find_odd_traits(const edge_collector *collector) {
    enum { SOURCE = 1, TARGET = 2, PER_BYTE = 4 };
    uint8_t *roles =
        array_new((collector->small_limit + collector->names.text_count) / PER_BYTE + 1, 1);
    odd_traits traits = {true, true};
    for (size_t i = 0;
         i < collector->list.count && (traits.sources_distinct || traits.no_source_is_target);
         i++) {
        const edge next = collector->list.edges[i];
        const uint32_t from_shift = 2 * (next.from % PER_BYTE);
        const uint32_t to_shift = 2 * (next.to % PER_BYTE);
        const uint32_t of_source = (uint32_t)roles[next.from / PER_BYTE] >> from_shift;
        const uint32_t of_target = (uint32_t)roles[next.to / PER_BYTE] >> to_shift;
        traits.sources_distinct &= !(of_source & SOURCE);
        traits.no_source_is_target &= !(of_source & TARGET) && !(of_target & SOURCE);
        roles[next.from / PER_BYTE] |= (uint8_t)(SOURCE << from_shift);
        roles[next.to / PER_BYTE] |= (uint8_t)(TARGET << to_shift);
    }
    free(roles);
    return traits;
}

/* Whether many of the first targets are made of several parts that are vertices themselves. */
static bool targets_are_lists(const graph_parser *parser, const edge_table *table) {
    const table_layout *layout = &table->layout;
    line_reader lines = layout->body;
    size_t rows = 0;
    size_t lists = 0;
    for (table_row row; rows < ADJACENCY_SAMPLE_ROWS && table_next_row(layout, &lines, &row);
         rows++) {
        slice target = row_cell(row, table->ends[1]);
        size_t vertices = 0;
        target.begin += slice_starts(target, "[");
        target.end -= slice_ends(target, "]");
        const bool has_marks =
            slice_has(target, ',') || slice_has(target, ';') || slice_has(target, '|');
        const char *separators = has_marks ? ",;|" : " ";
        while (!slice_is_empty(target))
            vertices += collector_has_text(&parser->collector, field_next(&target, separators));
        lists += vertices > 1;
    }
    return 4 * lists > rows;
}

static bool rule_out_other_columns(graph_parser *parser, const edge_table *table, odd_traits traits,
                                   error_info *error) {
    const table_layout *layout = &table->layout;
    if (traits.sources_distinct &&
        (slice_is_among(table_column_name(layout, table->ends[0]), "id no nr # row idx") ||
         first_end_numbers_rows(table)))
        return ask_for_columns(parser, table,
                               "the first column never repeats, so it may number the rows, or head "
                               "lists of neighbours (--format adjlist)",
                               error);
    size_t likelier[2] = {0, 0};
    if (!(traits.sources_distinct || traits.no_source_is_target) ||
        !find_likelier_ends(table, !traits.sources_distinct && !parser->collector.names.text_count,
                            likelier))
        return !may_hold_triples(table, &parser->collector, traits.no_source_is_target) ||
               ask_for_columns(parser, table,
                               "the second column may be a relation, and the third the target",
                               error);
    const bool has_names = layout->separator == ' ' && parser->collector.names.text_count;
    char doubt[256];
    snprintf(doubt, sizeof doubt, "columns %zu and %zu have more ids in common than %zu and %zu%s",
             likelier[0] + 1, likelier[1] + 1, table->ends[0] + 1, table->ends[1] + 1,
             has_names ? "; if names hold spaces, quote them or part them with tabs" : "");
    return ask_for_columns(parser, table, doubt, error);
}

bool rule_out_other_readings(graph_parser *parser, const edge_table *table, bool has_further_fields,
                             error_info *error) {
    const table_layout *layout = &table->layout;
    const bool numeric = parser->collector.names.text_count == 0;
    const bool arrows = layout->separator == '>';
    if (table->ends_by != ENDS_ASSUMED || parser->collector.failed ||
        (numeric && !has_further_fields && !arrows))
        return true;
    const odd_traits traits = find_odd_traits(&parser->collector);
    if (traits.sources_distinct && may_have_other_form(parser, table) &&
        (targets_are_lists(parser, table) || ((has_further_fields || (arrows && numeric)) &&
                                              width_spread(layout, SIZE_MAX, numeric) > 0))) {
        point_at_first_row(parser, layout);
        return FAIL(error, ERROR_INPUT, MAY_BE_LISTS);
    }
    return layout->width <= table->ends[1] + 1 ||
           rule_out_other_columns(parser, table, traits, error);
}
