#include "datasets/graph/declared.h"

#include "datasets/random.h"

/* Isolated vertices are kept unless the declared ones outnumber the entries by this much. */
enum { VERTICES_PER_ENTRY = 16, FREE_VERTICES = 1 << 22, LEAST_ENTRY_BYTES = 2 };

bool start_declared(graph_parser *parser, declared_counts counts, error_info *error) {
    if (counts.vertices > GRAPH_MAX_VERTICES / 2)
        return FAIL(error, ERROR_INPUT,
                    "the header claims %" PRIu64 " vertices, and the limit is %zu", counts.vertices,
                    GRAPH_MAX_VERTICES / 2);
    const bool keeps_all = counts.vertices <= VERTICES_PER_ENTRY * counts.entries + FREE_VERTICES;
    collector_start(&parser->collector, keeps_all ? counts.vertices : parser->content->size);
    for (uint64_t i = 0; keeps_all && i < counts.vertices; i++)
        collector_number(&parser->collector, counts.first_id + i);
    parser->declared_vertices = counts.vertices;
    return true;
}

bool start_declared_text(graph_parser *parser, declared_counts counts, error_info *error) {
    const size_t left = parser_bytes_left(parser);
    if (counts.entries > left / LEAST_ENTRY_BYTES + 1)
        return FAIL(error, ERROR_INPUT,
                    "the header claims %" PRIu64
                    " entries, and only %zu bytes follow; is the file cut short?",
                    counts.entries, left);
    return start_declared(parser, counts, error);
}

bool take_count(slice *row, const char *what, uint64_t *count, error_info *error) {
    const char *at = row->begin;
    if (at < row->end && scan_number(&at, count) && (at == row->end || *at == ' ')) {
        row->begin = at;
        while (row->begin < row->end && (*row->begin == ' ' || *row->begin == '\t'))
            row->begin++;
        return true;
    }
    const slice field = field_next(row, " ");
    if (slice_is_empty(field))
        return FAIL(error, ERROR_INPUT, "%s is missing; is the file cut short?", what);
    return slice_to_count(field, count) ||
           FAIL(error, ERROR_INPUT, "'%.*s' is not %s", SLICE_TEXT(field), what);
}

bool take_entry(graph_parser *parser, declared_counts counts, slice *row, error_info *error) {
    uint64_t from = 0;
    uint64_t to = 0;
    return take_count(row, "a vertex id", &from, error) &&
           take_count(row, "a vertex id", &to, error) && add_entry(parser, counts, from, to, error);
}

bool has_all_entries(const graph_parser *parser, declared_counts counts, error_info *error) {
    return parser->collector.failed || parser->collector.list.count == counts.entries ||
           FAIL(error, ERROR_INPUT,
                "the file ends after %zu of the %" PRIu64
                " entries that the header claims; is it cut short?",
                parser->collector.list.count, counts.entries);
}

/* The hashes of the arcs and of their reverses cancel only if the two sets are the same. */
bool expect_listed_twice(graph_parser *parser, error_info *error) {
    const edge_list *list = &parser->collector.list;
    uint64_t balance = 0;
    for (size_t i = 0; i < list->count; i++) {
        const uint64_t from = list->edges[i].from;
        const uint64_t to = list->edges[i].to;
        balance += random_mix(from << 32 | to) - random_mix(to << 32 | from);
    }
    parser->listed_twice = true;
    return balance == 0 || parser->collector.failed ||
           FAIL(error, ERROR_INPUT, "some edge is listed at only one of its ends");
}

bool check_square(uint64_t rows, uint64_t columns, error_info *error) {
    return rows == columns ||
           FAIL(error, ERROR_INPUT,
                "the matrix is %" PRIu64 " by %" PRIu64 ", and a graph's must be square", rows,
                columns);
}

bool check_offsets(uint64_t begin, uint64_t end, uint64_t entries, error_info *error) {
    return (begin <= end && end <= entries) ||
           FAIL(error, ERROR_INPUT,
                "the offsets are damaged: %" PRIu64 " follows %" PRIu64
                ", and they must rise from 0 to %" PRIu64,
                end, begin, entries);
}
