/* The formats that declare their counts and number their vertices from 1: Matrix Market, DIMACS and
 * METIS. No count is trusted with memory until the file is long enough to bear it out. */
#include "datasets/graph/formats.h"

#include "datasets/random.h"

#include <inttypes.h>

/* Isolated vertices are kept unless the declared ones outnumber the entries by this much. */
enum { VERTICES_PER_ENTRY = 16, FREE_VERTICES = 1 << 22, LEAST_ENTRY_BYTES = 2 };

typedef struct {
    uint64_t vertices, entries;
} declared;

static bool take_count(slice *row, const char *what, uint64_t *count, pb_error *error) {
    const slice field = field_next(row, " ");
    if (slice_is_empty(field))
        return FAIL(error, ERROR_INPUT, "%s is missing; is the file cut short?", what);
    return slice_to_count(field, count) ||
           FAIL(error, ERROR_INPUT, "'%.*s' is not %s", SLICE_TEXT(field), what);
}

static bool start_declared(graph_parser *parser, declared counts, pb_error *error) {
    const size_t left = (size_t)(parser->end - parser->lines.next);
    if (counts.entries > left / LEAST_ENTRY_BYTES + 1)
        return FAIL(error, ERROR_INPUT,
                    "the header claims %" PRIu64
                    " entries, and only %zu bytes follow; is the file cut short?",
                    counts.entries, left);
    if (counts.vertices > GRAPH_MAX_VERTICES / 2)
        return FAIL(error, ERROR_INPUT,
                    "the header claims %" PRIu64 " vertices, and the limit is %zu", counts.vertices,
                    GRAPH_MAX_VERTICES / 2);
    const bool keeps_all = counts.vertices <= VERTICES_PER_ENTRY * counts.entries + FREE_VERTICES;
    collector_start(&parser->collector, keeps_all ? counts.vertices : left);
    for (uint64_t id = 1; keeps_all && id <= counts.vertices; id++)
        collector_number(&parser->collector, id);
    parser->file->declared_vertices = counts.vertices;
    return true;
}

ALWAYS_INLINE bool add_entry(graph_parser *parser, declared counts, const uint64_t ids[2],
                             pb_error *error) {
    edge_collector *collector = &parser->collector;
    if (ids[0] - 1 >= counts.vertices || ids[1] - 1 >= counts.vertices)
        return FAIL(error, ERROR_INPUT,
                    "id %" PRIu64 " is outside the header's range of 1 to %" PRIu64,
                    ids[ids[0] - 1 < counts.vertices], counts.vertices);
    if (collector->list.count == counts.entries)
        return FAIL(error, ERROR_INPUT,
                    "there are more entries than the %" PRIu64 " that the header claims",
                    counts.entries);
    collector_add(collector, collector_number(collector, ids[0]),
                  collector_number(collector, ids[1]));
    return true;
}

static bool take_entry(graph_parser *parser, declared counts, slice *row, pb_error *error) {
    uint64_t ids[2];
    return take_count(row, "a vertex id", &ids[0], error) &&
           take_count(row, "a vertex id", &ids[1], error) && add_entry(parser, counts, ids, error);
}

static bool has_all_entries(const graph_parser *parser, declared counts, pb_error *error) {
    return parser->collector.failed || parser->collector.list.count == counts.entries ||
           FAIL(error, ERROR_INPUT,
                "the file ends after %zu of the %" PRIu64 " entries that the header claims",
                parser->collector.list.count, counts.entries);
}

bool is_matrix_market_banner(slice line) {
    const char *marks = line.begin;
    while (line.begin < line.end && *line.begin == '%')
        line.begin++;
    return line.begin > marks && slice_is(field_next(&line, " "), "MatrixMarket");
}

static bool read_banner(graph_parser *parser, bool *has_values, pb_error *error) {
    slice banner;
    if (!next_row(&parser->lines, "", &banner) || !is_matrix_market_banner(banner))
        return FAIL(error, ERROR_INPUT,
                    "the %%%%MatrixMarket banner is missing; --format edges reads a plain list");
    banner.begin += strspn(banner.begin, "%");
    field_next(&banner, " ");
    const slice object = field_next(&banner, " ");
    const slice layout = field_next(&banner, " ");
    const slice field = field_next(&banner, " ");
    const slice symmetry = field_next(&banner, " ");
    if (slice_is(layout, "array"))
        return FAIL(error, ERROR_INPUT,
                    "this is a dense matrix (array); a graph needs coordinate form");
    if (!slice_is(object, "matrix") || !slice_is(layout, "coordinate"))
        return FAIL(error, ERROR_INPUT, "the banner must go on with 'matrix coordinate'");
    *has_values = !slice_is(field, "pattern");
    if (*has_values && !slice_is(field, "real") && !slice_is(field, "double") &&
        !slice_is(field, "integer") && !slice_is(field, "complex"))
        return FAIL(error, ERROR_INPUT, "'%.*s' is not pattern, real, integer or complex",
                    SLICE_TEXT(field));
    parser->mirrored = slice_is(symmetry, "symmetric") || slice_is(symmetry, "skew-symmetric") ||
                       slice_is(symmetry, "hermitian");
    return parser->mirrored || slice_is(symmetry, "general") ||
           FAIL(error, ERROR_INPUT, "'%.*s' is not general, symmetric, skew-symmetric or hermitian",
                SLICE_TEXT(symmetry));
}

bool parse_matrix_market(graph_parser *parser, pb_error *error) {
    bool has_values = false;
    declared counts;
    uint64_t columns = 0;
    slice row = {0};
    if (!read_banner(parser, &has_values, error))
        return false;
    if (!next_row(&parser->lines, "%", &row))
        return FAIL(error, ERROR_INPUT, "the file ends before its line of sizes");
    if (!take_count(&row, "the number of rows", &counts.vertices, error) ||
        !take_count(&row, "the number of columns", &columns, error) ||
        !take_count(&row, "the number of entries", &counts.entries, error))
        return false;
    if (columns != counts.vertices)
        return FAIL(error, ERROR_INPUT,
                    "the matrix is %" PRIu64 " by %" PRIu64 ", and a graph's must be square",
                    counts.vertices, columns);
    parser->directed = !parser->mirrored;
    bool ok = start_declared(parser, counts, error);
    for (uint64_t ids[2]; ok;) {
        if (scan_numeric_row(&parser->lines, ' ', ids, &row))
            ok = add_entry(parser, counts, ids, error);
        else if (next_row(&parser->lines, "%", &row))
            ok = take_entry(parser, counts, &row, error);
        else
            return has_all_entries(parser, counts, error);
        /* Values are ignored, but a last entry without its value may have lost digits too. */
        if (ok && has_values && slice_is_empty(row) && parser->lines.next == parser->end &&
            !strchr("\r\n", parser->end[-1]))
            return FAIL(error, ERROR_INPUT, "the entry has no value; is the file cut short?");
    }
    return false;
}

bool parse_dimacs(graph_parser *parser, pb_error *error) {
    slice row = {0};
    declared counts;
    if (!next_row(&parser->lines, "cC", &row) || !slice_is(field_next(&row, " "), "p"))
        return FAIL(error, ERROR_INPUT, "the problem line, such as 'p sp 5 7', must come first");
    field_next(&row, " ");
    if (!take_count(&row, "the number of vertices", &counts.vertices, error) ||
        !take_count(&row, "the number of arcs", &counts.entries, error) ||
        !start_declared(parser, counts, error))
        return false;
    bool has_edges = false;
    while (next_row(&parser->lines, "cCnN", &row)) {
        const slice kind = field_next(&row, " ");
        if (!slice_is(kind, "a") && !slice_is(kind, "e"))
            return FAIL(error, ERROR_INPUT, "a line starts with '%.*s', and not with a, e, n or c",
                        SLICE_TEXT(kind));
        parser->directed |= slice_is(kind, "a");
        has_edges |= slice_is(kind, "e");
        if (parser->directed && has_edges)
            return FAIL(error, ERROR_INPUT, "the file mixes arcs (a) with undirected edges (e)");
        if (!take_entry(parser, counts, &row, error))
            return false;
    }
    return has_all_entries(parser, counts, error);
}

typedef struct {
    uint64_t leading; /* sizes and weights before a vertex's neighbours */
    bool edge_weights;
} metis_layout;

static bool read_metis_header(graph_parser *parser, declared *counts, metis_layout *layout,
                              pb_error *error) {
    slice row = {0};
    uint64_t flags = 0;
    uint64_t weights = 1;
    if (!next_row(&parser->lines, "%", &row))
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

/* `balance` returns to zero only if every edge is listed at both of its ends. */
static bool take_neighbours(graph_parser *parser, declared counts, metis_layout layout, slice row,
                            uint64_t vertex, uint64_t *balance, pb_error *error) {
    uint64_t ids[2] = {vertex, 0};
    for (uint64_t i = 0; i < layout.leading && !slice_is_empty(row); i++)
        field_next(&row, " ");
    while (!slice_is_empty(row)) {
        if (!take_count(&row, "a vertex id", &ids[1], error) ||
            !add_entry(parser, counts, ids, error))
            return false;
        if (layout.edge_weights && slice_is_empty(field_next(&row, " ")))
            return FAIL(error, ERROR_INPUT, "an edge's weight is missing; is the file cut short?");
        *balance += random_mix(ids[0] << 32 | ids[1]) - random_mix(ids[1] << 32 | ids[0]);
    }
    return true;
}

bool parse_metis(graph_parser *parser, pb_error *error) {
    declared counts;
    metis_layout layout;
    if (!read_metis_header(parser, &counts, &layout, error) ||
        !start_declared(parser, counts, error))
        return false;
    uint64_t vertex = 0;
    uint64_t balance = 0;
    for (slice row; line_next(&parser->lines, &row);) {
        if (!slice_is_empty(row) && *row.begin == '%')
            continue;
        if (++vertex > counts.vertices && !slice_is_empty(row))
            return FAIL(error, ERROR_INPUT,
                        "there are more lines than the %" PRIu64 " vertices that the header claims",
                        counts.vertices);
        if (!take_neighbours(parser, counts, layout, row, vertex, &balance, error))
            return false;
    }
    /* Editors drop the blank lines of isolated vertices at the end, which loses nothing. */
    return has_all_entries(parser, counts, error) &&
           (balance == 0 ||
            FAIL(error, ERROR_INPUT, "some edge is listed at only one of its ends"));
}
