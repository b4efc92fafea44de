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

static bool find_end(table_row row, const char *names, size_t *column) {
    for (*column = 0; !row_is_done(row); ++*column) {
        if (names_end(row_take(&row), names))
            return true;
    }
    return false;
}

/* Which pair of end_names the row has; their number if it has none. */
static size_t find_named_ends(table_row row, size_t ends[2]) {
    size_t pair = 0;
    while (pair < COUNT_OF(end_names) && !(find_end(row, end_names[pair][0], &ends[0]) &&
                                           find_end(row, end_names[pair][1], &ends[1])))
        pair++;
    return pair;
}

/* As in "gene1,gene2" or "protein_a,protein_b". */
static bool starts_with_paired_names(table_row row) {
    const slice first = row_take(&row);
    const slice second = row_take(&row);
    return slice_length(first) > 3 && !slice_looks_numeric(first) && !slice_is_empty(second) &&
           slices_equal((slice){first.begin, first.end - 1},
                        (slice){second.begin, second.end - 1}) &&
           ((slice_ends(first, "1") && slice_ends(second, "2")) ||
            (slice_ends(first, "a") && slice_ends(second, "b")));
}

/* Vertices may be called v1 and v2, or u and v. Then the rows below have their like too. */
static bool recurs_below(const table_row *header, size_t rows_below, size_t column) {
    const slice name = row_cell(*header, column);
    const slice stem = {name.begin, name.end - 1};
    const bool is_serial = slice_length(name) > 1 && strchr("12AB", *stem.end);
    for (const table_row *row = header + 1; row <= header + rows_below; row++) {
        for (table_row rest = *row; !slices_equal(row->text, header->text) && !row_is_done(rest);) {
            const slice cell = row_take(&rest);
            if (slices_equal(cell, name) ||
                (is_serial && slice_length(cell) > slice_length(stem) &&
                 memcmp(cell.begin, stem.begin, slice_length(stem)) == 0))
                return true;
        }
    }
    return false;
}

static bool is_header(const table_row *row, size_t rows_below) {
    size_t ends[2] = {0, 1};
    const size_t pair = find_named_ends(*row, ends);
    if (pair == COUNT_OF(end_names)) {
        memcpy(ends, (size_t[]){0, 1}, sizeof ends);
        if (!starts_with_paired_names(*row))
            return false;
    }
    return pair == 0 ||
           (!recurs_below(row, rows_below, ends[0]) && !recurs_below(row, rows_below, ends[1]));
}

static size_t find_direction_column(const table_layout *layout) {
    table_row names = layout->header;
    for (size_t column = layout->unnamed; !row_is_done(names); column++) {
        if (!slice_is_among(row_take(&names), "type direction edge_type"))
            continue;
        line_reader lines = layout->body;
        table_row row;
        for (size_t i = 0; i < SAMPLE_ROWS && table_next_row(layout, &lines, &row); i++) {
            if (slice_is_among(row_cell(row, column), "directed undirected mutual"))
                return column + 1;
        }
    }
    return 0;
}

bool edge_table_detect(edge_table *table, graph_parser *parser, error_info *error) {
    const char *columns = parser->reading.columns;
    table_request request = {
        .purpose = TABLE_OF_EDGES, .reading = parser->reading.text, .is_header = is_header};
    if (columns) {
        slice rest = slice_of(columns);
        request.chosen[0] = field_next(&rest, ",");
        request.chosen[1] = field_next(&rest, ",");
        if (slice_is_empty(request.chosen[0]) || slice_is_empty(request.chosen[1]) ||
            !slice_is_empty(rest))
            return FAIL(error, ERROR_INPUT, "--columns: '%s' is not two columns, such as 2,3",
                        columns);
    }
    *table = (edge_table){0};
    if (!table_detect(&table->layout, &parser->lines, request, error))
        return false;
    const table_layout *layout = &table->layout;
    table->direction_column = find_direction_column(layout);
    if (columns) {
        table->ends_by = ENDS_CHOSEN;
        return (table_find_columns(layout, table->ends, error) &&
                (table->ends[0] != table->ends[1] ||
                 FAIL(error, ERROR_INPUT, "both are the same column"))) ||
               FAIL_WITHIN(error, "--columns");
    }
    table->ends_by = find_named_ends(layout->header, table->ends) < COUNT_OF(end_names)
                         ? ENDS_NAMED
                         : ENDS_ASSUMED;
    for (size_t end = 0; end < 2; end++)
        table->ends[end] = table->ends_by == ENDS_NAMED ? table->ends[end] + layout->unnamed
                                                        : layout->index_columns + end;
    return true;
}

void edge_table_describe(const edge_table *table, graph_parser *parser) {
    const table_layout *layout = &table->layout;
    const bool has_others = layout->width > layout->index_columns + 2;
    if (!layout->header_line && !has_others && table->ends[0] == 0)
        return;
    char *from = table_column_label(layout, table->ends[0]);
    char *to = table_column_label(layout, table->ends[1]);
    text_append(&parser->notes, "; edges go from %s to %s%s", from, to,
                has_others && table->ends_by != ENDS_CHOSEN ? " (--columns chooses others)" : "");
    free(from);
    free(to);
}
