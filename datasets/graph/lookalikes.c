#include "datasets/graph/lookalikes.h"

enum {
    /* In a shorter list, a first row equals the counts by chance too often. */
    LEAST_COUNTED_ROWS = 8,
    LEAST_MATRIX_SIDE = 3,
    /* Rows of edges differ by a weight and a time at most. */
    MOST_OPTIONAL_COLUMNS = 2,
    ADJACENCY_SAMPLE_ROWS = 64,
};

#define ONE_TO_A_LINE "; write one edge to a line, or read it as edges with --header yes or no"

static void point_at_first_row(graph_parser *parser, const table_layout *layout) {
    parser->lines = layout->body;
    table_next_row(&parser->lines, &(slice){0});
}

typedef struct {
    size_t width;
    bool all_bits, all_counts, zero_diagonal;
} row_shape;

static row_shape shape_of(slice row, const char *separator, size_t labels, size_t diagonal) {
    row_shape shape = {0, true, true, false};
    for (size_t i = 0; i < labels; i++)
        table_field(&row, separator);
    for (; !slice_is_empty(row); shape.width++) {
        uint64_t value = 0;
        const bool whole = table_whole_number(table_field(&row, separator), &value);
        shape.all_counts &= whole;
        shape.all_bits &= whole && value <= 1;
        shape.zero_diagonal |= shape.width == diagonal && whole && value == 0;
    }
    return shape;
}

/* Square, but for `labels` leading columns, and either all 0 and 1 or without self-loops. */
static bool is_matrix(line_reader lines, const char *separator, size_t labels) {
    size_t side = 0;
    size_t rows = 0;
    for (slice row; table_next_row(&lines, &row); rows++) {
        const row_shape shape = shape_of(row, separator, labels, rows);
        side = rows ? side : shape.width;
        if (shape.width != side || rows == side || !(shape.all_bits || shape.zero_diagonal))
            return false;
    }
    return rows == side && side >= LEAST_MATRIX_SIDE;
}

static bool is_dense(const table_layout *layout) {
    return is_matrix(layout->body, layout->separator, 0) ||
           is_matrix(layout->body, layout->separator, 1);
}

/* All the sources in one row, and all the targets in another. */
static bool is_transposed(const table_layout *layout) {
    line_reader lines = layout->body;
    size_t rows = 0;
    for (slice row; rows <= 2 && table_next_row(&lines, &row); rows++) {
        const row_shape shape = shape_of(row, layout->separator, 0, 0);
        if (!shape.all_counts || shape.width <= 2 + MOST_OPTIONAL_COLUMNS)
            return false;
    }
    return rows == 2;
}

static bool is_adjacency_list(const table_layout *layout) {
    line_reader lines = layout->body;
    size_t least = SIZE_MAX;
    size_t most = 0;
    slice row;
    for (size_t i = 0; i < ADJACENCY_SAMPLE_ROWS && table_next_row(&lines, &row); i++) {
        const row_shape shape = shape_of(row, layout->separator, 0, 0);
        if (!shape.all_counts)
            return false;
        least = min_size(least, shape.width);
        most = max_size(most, shape.width);
    }
    return most > least && most - least > MOST_OPTIONAL_COLUMNS;
}

static const char *doubt_about(const table_layout *layout) {
    if (is_dense(layout))
        return "this looks like a dense matrix" ONE_TO_A_LINE;
    if (slice_is_empty(layout->header) && is_adjacency_list(layout))
        return "this looks like an adjacency list" ONE_TO_A_LINE;
    if (slice_is_empty(layout->header) && is_transposed(layout))
        return "this looks like a row of sources above a row of targets" ONE_TO_A_LINE;
    if (layout->may_be_numbered)
        return "the header is a name short, so the first column may be row numbers; name every "
               "column, or take the first two with --header yes";
    return NULL;
}

bool rule_out_other_shapes(graph_parser *parser, const table_layout *layout, pb_error *error) {
    const char *doubt = doubt_about(layout);
    if (doubt)
        point_at_first_row(parser, layout);
    return !doubt || FAIL(error, ERROR_INPUT, "%s", doubt);
}

static bool starts_with_counts(const graph_parser *parser, const table_layout *layout) {
    const edge_list *list = &parser->collector.list;
    line_reader lines = layout->body;
    slice row;
    uint64_t counts[3] = {0, 0, 0};
    size_t fields = 0;
    if (list->count <= LEAST_COUNTED_ROWS || parser->file->header_line ||
        !table_next_row(&lines, &row))
        return false;
    while (fields < 3 && slice_to_count(table_field(&row, layout->separator), &counts[fields]))
        fields++;
    bool fits = fields >= 2 && counts[fields - 1] == list->count - 1 &&
                (fields == 2 || counts[0] == counts[1]);
    for (size_t i = 1; fits && i < list->count; i++)
        fits = list->edges[i].from <= counts[0] && list->edges[i].to <= counts[0];
    return fits;
}

bool rule_out_counts(graph_parser *parser, const table_layout *layout, pb_error *error) {
    if (!starts_with_counts(parser, layout))
        return true;
    point_at_first_row(parser, layout);
    return FAIL(error, ERROR_INPUT,
                "this row may be counts and not an edge; say which with --header yes or no");
}

bool rule_out_hidden_rows(graph_parser *parser, const table_layout *layout, pb_error *error) {
    line_reader lines = layout->body;
    for (slice row; line_next(&lines, &row);) {
        if (row.end - row.begin > 1 && line_is_comment(row, "#") && !strchr(" \t#", row.begin[1])) {
            parser->lines = lines;
            return FAIL(error, ERROR_INPUT,
                        "'%.*s' may be an edge, as other ids start with #; quote its id, or put a "
                        "space after the # of a comment",
                        SLICE_TEXT(row));
        }
    }
    return true;
}
