#include "datasets/graph/edge_table.h"

#include "datasets/support/text.h"

#include <ctype.h>
#include <stdlib.h>

enum { MAX_NAME_BYTES = 48, SAMPLE_ROWS = 32 };

/* Names for the two ends, the surest first: start and end may also be times. */
static const char *const end_names[][2] = {
    {"source src from origin orig sender follower ego",
     "target dst to destination dest tgt receiver recipient followee alter"},
    {"node1 nodea vertex1 id1 v1", "node2 nodeb vertex2 id2 v2"},
    {"u", "v"},
    {"start parent", "end child"},
};

/* What may go with those. Times and ports also come in pairs, but are no vertices. */
#define VERTEX_WORDS                                                                               \
    "id name node vertex ip addr address airport city station user account page url"

/* In lower case, without the spaces, underscores and dots that people put in names. */
static slice plain_name(slice field, char plain[MAX_NAME_BYTES]) {
    size_t length = 0;
    for (const char *at = field.begin; at < field.end && length < MAX_NAME_BYTES; at++) {
        if (isalnum((uint8_t)*at))
            plain[length++] = (char)tolower((uint8_t)*at);
    }
    return (slice){plain, plain + length};
}

/* As in "from", "from_node", "node_from" or "FromNodeId". A single letter must stand alone. */
static bool names_end(slice field, const char *names) {
    char plain[MAX_NAME_BYTES];
    const slice name = plain_name(field, plain);
    if (slice_is_among(name, names))
        return true;
    for (const char *cut = name.begin + 2; cut + 1 < name.end; cut++) {
        const slice head = {name.begin, cut};
        slice tail = {cut, name.end};
        if (slice_is_among(head, VERTEX_WORDS) && slice_is_among(tail, names))
            return true;
        if (slice_length(tail) > 2 && slice_ends(tail, "id"))
            tail.end -= 2;
        if (slice_is_among(head, names) && slice_is_among(tail, VERTEX_WORDS))
            return true;
    }
    return false;
}

static bool find_end(slice row, const char *separator, const char *names, size_t *column) {
    for (*column = 0; !slice_is_empty(row); ++*column) {
        if (names_end(row_field(&row, separator), names))
            return true;
    }
    return false;
}

static bool find_named_ends(slice row, const char *separator, size_t ends[2]) {
    for (size_t i = 0; i < COUNT_OF(end_names); i++) {
        if (find_end(row, separator, end_names[i][0], &ends[0]) &&
            find_end(row, separator, end_names[i][1], &ends[1]))
            return true;
    }
    return false;
}

/* As in "gene1,gene2" or "protein_a,protein_b". */
static bool starts_with_paired_names(slice row, const char *separator) {
    const slice first = row_field(&row, separator);
    const slice second = row_field(&row, separator);
    return slice_length(first) > 3 && !slice_looks_numeric(first) && !slice_is_empty(second) &&
           slices_equal((slice){first.begin, first.end - 1},
                        (slice){second.begin, second.end - 1}) &&
           ((slice_ends(first, "1") && slice_ends(second, "2")) ||
            (slice_ends(first, "a") && slice_ends(second, "b")));
}

/* Vertices may be called v1 and v2, or u and v. Then the rows below have them too, or their like.
 */
static bool recurs_below(slice header, const char *separator, size_t column, line_reader below) {
    const slice name = row_field_at(header, separator, column);
    const slice stem = {name.begin, name.end - 1};
    const bool is_serial = slice_length(name) > 1 && strchr("12AB", *stem.end);
    slice row;
    for (size_t i = 0; i < SAMPLE_ROWS && edge_row_next(&below, &row); i++) {
        for (slice rest = row; !slices_equal(row, header) && !slice_is_empty(rest);) {
            const slice field = row_field(&rest, separator);
            if (slices_equal(field, name) ||
                (is_serial && slice_length(field) > slice_length(stem) &&
                 memcmp(field.begin, stem.begin, slice_length(stem)) == 0))
                return true;
        }
    }
    return false;
}

static bool is_header(slice row, const char *separator, line_reader below) {
    size_t ends[2] = {0, 1};
    if (find_end(row, separator, end_names[0][0], &ends[0]) &&
        find_end(row, separator, end_names[0][1], &ends[1]))
        return true;
    if (!find_named_ends(row, separator, ends)) {
        memcpy(ends, (size_t[]){0, 1}, sizeof ends);
        if (!starts_with_paired_names(row, separator))
            return false;
    }
    return !recurs_below(row, separator, ends[0], below) &&
           !recurs_below(row, separator, ends[1], below);
}

static size_t find_direction_column(const table_layout *layout) {
    slice names = layout->header;
    for (size_t column = layout->unnamed; !slice_is_empty(names); column++) {
        if (!slice_is_among(row_field(&names, layout->separator), "type direction edge_type"))
            continue;
        line_reader lines = layout->body;
        slice row;
        for (size_t i = 0; i < SAMPLE_ROWS && edge_row_next(&lines, &row); i++) {
            if (slice_is_among(row_field_at(row, layout->separator, column),
                               "directed undirected mutual"))
                return column + 1;
        }
    }
    return 0;
}

bool edge_table_detect(edge_table *table, const graph_parser *parser, pb_error *error) {
    const char *columns = parser->reading.columns;
    table_request request = {.header = parser->reading.header,
                             .comment_marks = GRAPH_COMMENT_MARKS,
                             .columns = 2,
                             .is_header = is_header};
    if (columns) {
        slice rest = slice_of(columns);
        request.chosen[0] = field_next(&rest, ",");
        request.chosen[1] = field_next(&rest, ",");
        if (slice_is_empty(request.chosen[0]) || slice_is_empty(request.chosen[1]) ||
            !slice_is_empty(rest))
            return FAIL(error, ERROR_INPUT, "--columns: '%s' is not two columns, such as 2,3",
                        columns);
    }
    *table = (edge_table){.layout = table_detect(parser->lines, &request)};
    const table_layout *layout = &table->layout;
    table->direction_column = find_direction_column(layout);
    if (columns) {
        table->ends_by = ENDS_CHOSEN;
        return (table_find_columns(layout, &request, table->ends, error) &&
                (table->ends[0] != table->ends[1] ||
                 FAIL(error, ERROR_INPUT, "both are the same column"))) ||
               FAIL_WITHIN(error, "--columns");
    }
    table->ends_by =
        find_named_ends(layout->header, layout->separator, table->ends) ? ENDS_NAMED : ENDS_ASSUMED;
    for (size_t end = 0; end < 2; end++)
        table->ends[end] = table->ends_by == ENDS_NAMED ? table->ends[end] + layout->unnamed
                                                        : layout->index_columns + end;
    return true;
}

void edge_table_describe(const edge_table *table, graph_parser *parser) {
    const table_layout *layout = &table->layout;
    const bool has_others = layout->width > layout->index_columns + 2;
    if (layout->header_line)
        text_append(&parser->notes, "; dropped the header up to line %zu (--header no keeps it)",
                    layout->header_line);
    if (!layout->header_line && !has_others && table->ends[0] == 0)
        return;
    char *from = table_column_label(layout, table->ends[0]);
    char *to = table_column_label(layout, table->ends[1]);
    text_append(&parser->notes, "; edges go from %s to %s%s", from, to,
                has_others && table->ends_by != ENDS_CHOSEN ? " (--columns chooses others)" : "");
    free(from);
    free(to);
}
