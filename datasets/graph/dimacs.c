/* The DIMACS challenges' formats: "p" gives the counts, "a" an arc and "e" an edge. */
#include "datasets/graph/declared.h"

bool is_dimacs(line_reader lines) {
    slice row;
    uint64_t count = 0;
    return line_next_filled(&lines, "cC", &row) && slice_is(field_next(&row, " "), "p") &&
           !slice_looks_numeric(field_next(&row, " ")) &&
           slice_to_count(field_next(&row, " "), &count) &&
           slice_to_count(field_next(&row, " "), &count);
}

bool parse_dimacs(graph_parser *parser, pb_error *error) {
    slice row = {0};
    declared_counts counts = {.first_id = 1};
    if (!line_next_filled(&parser->lines, "cC", &row) || !slice_is(field_next(&row, " "), "p"))
        return FAIL(error, ERROR_INPUT, "the problem line, such as 'p sp 5 7', must come first");
    field_next(&row, " ");
    if (!take_count(&row, "the number of vertices", &counts.vertices, error) ||
        !take_count(&row, "the number of arcs", &counts.entries, error) ||
        !start_declared_text(parser, counts, error))
        return false;
    bool has_edges = false;
    while (line_next_filled(&parser->lines, "cCnN", &row)) {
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
