/* METIS: a line of counts, and then each vertex's neighbours on a line. */
#include "datasets/graph/declared.h"

typedef struct {
    uint64_t leading; /* sizes and weights before a vertex's neighbours */
    bool edge_weights;
} metis_layout;

static bool read_metis_header(graph_parser *parser, declared_counts *counts, metis_layout *layout,
                              error_info *error) {
    slice row = {0};
    uint64_t flags = 0;
    uint64_t weights = 1;
    if (!line_next_filled(&parser->lines, "%", &row))
        return FAIL(error, ERROR_INPUT, "the graph is empty: it has no header");
    if (!take_count(&row, "the number of vertices", &counts->vertices, error) ||
        !take_count(&row, "the number of edges", &counts->entries, error) ||
        (!slice_is_empty(row) && !take_count(&row, "a fmt code", &flags, error)) ||
        (!slice_is_empty(row) && !take_count(&row, "a number of weights", &weights, error)))
        return false;
    if (flags > 111 || flags % 10 > 1 || flags / 10 % 10 > 1 || weights > UINT16_MAX ||
        !slice_is_empty(row))
        return FAIL(error, ERROR_INPUT, "the header is not 'vertices edges [fmt [ncon]]'");
    *layout = (metis_layout){flags / 100 + flags / 10 % 10 * weights, flags % 10};
    counts->entries =
        2 * min_size(counts->entries, UINT64_MAX / 2); /* each edge is listed at both ends */
    return true;
}

static bool take_neighbours(graph_parser *parser, declared_counts counts, metis_layout layout,
                            slice row, uint64_t vertex, error_info *error) {
    for (uint64_t i = 0; i < layout.leading && !slice_is_empty(row); i++)
        field_next(&row, " ");
    while (!slice_is_empty(row)) {
        uint64_t neighbour = 0;
        if (!take_count(&row, "a vertex id", &neighbour, error) ||
            !add_entry(parser, counts, vertex, neighbour, error))
            return false;
        if (layout.edge_weights && slice_is_empty(field_next(&row, " ")))
            return FAIL(error, ERROR_INPUT, "an edge's weight is missing; is the file cut short?");
    }
    return true;
}

bool parse_metis(graph_parser *parser, error_info *error) {
    declared_counts counts = {.first_id = 1};
    metis_layout layout;
    if (!read_metis_header(parser, &counts, &layout, error) ||
        !start_declared_text(parser, counts, error))
        return false;
    uint64_t vertex = 0;
    for (slice row; line_next(&parser->lines, &row);) {
        if (line_is_comment(row, "%")) {
            parser->lines.tally.skipped[LINE_COMMENT]++;
            continue;
        }
        if (++vertex > counts.vertices && !slice_is_empty(row))
            return FAIL(error, ERROR_INPUT,
                        "there are more lines than the %" PRIu64 " vertices that the header claims",
                        counts.vertices);
        if (!take_neighbours(parser, counts, layout, row, vertex, error))
            return false;
    }
    /* Editors drop the blank lines of isolated vertices at the end, which loses nothing. */
    if (vertex < counts.vertices && !has_all_entries(parser, counts, error))
        return false;
    const size_t entries = parser->collector.list.count;
    return expect_listed_twice(parser, error) &&
           (entries == counts.entries || parser->collector.failed ||
            FAIL(error, ERROR_INPUT, "it has %zu edges, and the header claims %" PRIu64,
                 entries / 2, counts.entries / 2));
}
