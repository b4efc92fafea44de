/* The DIMACS challenges' formats: "p" gives the counts, "a" an arc and "e" an edge. */
#include "datasets/graph/declared.h"

#include "datasets/support/text.h"

bool is_dimacs(line_reader lines) {
    slice row;
    uint64_t count = 0;
    return line_next_filled(&lines, "cC", &row) && slice_is(field_next(&row, " "), "p") &&
           !slice_looks_numeric(field_next(&row, " ")) &&
           slice_to_count(field_next(&row, " "), &count) &&
           slice_to_count(field_next(&row, " "), &count);
}

/* Some files count each undirected edge at both of its ends, and some list it at both. */
static bool check_entries(graph_parser *parser, declared_counts claimed, error_info *error) {
    const size_t entries = parser->collector.list.count;
    if (entries <= claimed.entries && (parser->directed || 2 * entries != claimed.entries))
        return has_all_entries(parser, claimed, error);
    if (entries < claimed.entries) {
        text_append(&parser->notes, "; the header counts each edge twice");
        return true;
    }
    if (entries != 2 * claimed.entries || !expect_listed_twice(parser, error))
        return FAIL(error, ERROR_INPUT,
                    "there are more entries than the %" PRIu64 " that the header claims",
                    claimed.entries);
    text_append(&parser->notes, "; each edge is listed twice");
    return true;
}

bool parse_dimacs(graph_parser *parser, error_info *error) {
    slice row = {0};
    declared_counts counts = {.first_id = 1};
    if (!line_next_filled(&parser->lines, "cC", &row) || !slice_is(field_next(&row, " "), "p"))
        return FAIL(error, ERROR_INPUT, "the problem line, such as 'p sp 5 7', must come first");
    field_next(&row, " ");
    if (!take_count(&row, "the number of vertices", &counts.vertices, error) ||
        !take_count(&row, "the number of arcs", &counts.entries, error) ||
        !start_declared_text(parser, counts, error))
        return false;
    declared_counts room = counts;
    room.entries = UINT64_MAX;
    bool has_edges = false;
    while (line_next_filled(&parser->lines, "cC", &row)) {
        if (strchr("nN", *row.begin)) {
            parser->lines.tally.skipped[LINE_NO_EDGES]++;
            continue;
        }
        const slice kind = field_next(&row, " ");
        if (!slice_is(kind, "a") && !slice_is(kind, "e"))
            return FAIL(error, ERROR_INPUT, "a line starts with '%.*s', and not with a, e, n or c",
                        SLICE_TEXT(kind));
        parser->directed |= slice_is(kind, "a");
        has_edges |= slice_is(kind, "e");
        if (parser->directed && has_edges)
            return FAIL(error, ERROR_INPUT, "the file mixes arcs (a) with undirected edges (e)");
        if (!take_entry(parser, room, &row, error))
            return false;
    }
    return check_entries(parser, counts, error);
}
