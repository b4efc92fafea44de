/* The graphs of the Problem Based Benchmark Suite, Ligra and GBBS: a word, and then numbers with
 * any white space between them. Ids start at 0. */
#include "datasets/graph/declared.h"

#include "datasets/support/memory.h"

#include <stdlib.h>

typedef struct {
    line_reader *lines;
    slice rest; /* of the current line */
} token_reader;

bool is_pbbs_graph(line_reader lines) {
    slice row;
    return line_next_filled(&lines, "", &row) &&
           slice_is_among(field_next(&row, " "),
                          "AdjacencyGraph WeightedAdjacencyGraph EdgeArray WeightedEdgeArray");
}

static bool has_token(token_reader *tokens) {
    return !slice_is_empty(tokens->rest) || line_next_filled(tokens->lines, "", &tokens->rest);
}

ALWAYS_INLINE bool next_count(token_reader *tokens, const char *what, uint64_t *count,
                              error_info *error) {
    const char *at = tokens->lines->next;
    if (slice_is_empty(tokens->rest) && scan_number(&at, count) && *at == '\n') {
        tokens->lines->next = at + 1;
        tokens->lines->number++;
        return true;
    }
    has_token(tokens);
    return take_count(&tokens->rest, what, count, error);
}

static bool skip_weight(token_reader *tokens, error_info *error) {
    if (!has_token(tokens))
        return FAIL(error, ERROR_INPUT, "a weight is missing; is the file cut short?");
    field_next(&tokens->rest, " ");
    return true;
}

static bool read_edge_array(graph_parser *parser, token_reader *tokens, bool weighted,
                            error_info *error) {
    collector_start(&parser->collector, parser_bytes_left(parser) + UINT16_MAX);
    for (uint64_t from, to; has_token(tokens);) {
        if (!next_count(tokens, "a vertex id", &from, error) ||
            !next_count(tokens, "a vertex id", &to, error) ||
            (weighted && !skip_weight(tokens, error)))
            return false;
        collector_add_numbers(&parser->collector, from, to);
    }
    return true;
}

static bool read_lists(graph_parser *parser, token_reader *tokens, declared_counts counts,
                       uint64_t *offsets, error_info *error) {
    for (uint64_t v = 0; v < counts.vertices; v++) {
        if (!next_count(tokens, "an offset", &offsets[v], error) ||
            !check_offsets(v ? offsets[v - 1] : 0, offsets[v], counts.entries, error))
            return false;
    }
    offsets[counts.vertices] = counts.entries;
    if (offsets[0] != 0)
        return FAIL(error, ERROR_INPUT, "the first offset is %" PRIu64 ", not 0", offsets[0]);
    for (uint64_t v = 0; v < counts.vertices; v++) {
        for (uint64_t arc = offsets[v], to; arc < offsets[v + 1]; arc++) {
            if (!next_count(tokens, "a vertex id", &to, error) ||
                !add_entry(parser, counts, v, to, error))
                return false;
        }
    }
    return true;
}

/* The counts, each vertex's offset, each arc's target, and then any weights. */
static bool read_adjacency_graph(graph_parser *parser, token_reader *tokens, bool weighted,
                                 error_info *error) {
    declared_counts counts = {0};
    if (!next_count(tokens, "the number of vertices", &counts.vertices, error) ||
        !next_count(tokens, "the number of arcs", &counts.entries, error))
        return false;
    const size_t left = parser_bytes_left(parser) + slice_length(tokens->rest);
    if (counts.vertices > left || counts.entries > left)
        return FAIL(error, ERROR_INPUT,
                    "the header claims %" PRIu64 " vertices and %" PRIu64
                    " arcs, and only %zu bytes follow; is the file cut short?",
                    counts.vertices, counts.entries, left);
    uint64_t *offsets = buffer_new((counts.vertices + 1) * sizeof *offsets, error);
    bool ok = offsets && start_declared(parser, counts, error) &&
              read_lists(parser, tokens, counts, offsets, error);
    free(offsets);
    for (uint64_t arc = 0; ok && weighted && arc < counts.entries; arc++)
        ok = skip_weight(tokens, error);
    return ok && (!has_token(tokens) ||
                  FAIL(error, ERROR_INPUT, "there are more numbers than the header claims"));
}

bool parse_pbbs(graph_parser *parser, error_info *error) {
    token_reader tokens = {&parser->lines, slice_of("")};
    if (!is_pbbs_graph(parser->lines) || !has_token(&tokens))
        return FAIL(error, ERROR_INPUT, "it does not start with AdjacencyGraph or EdgeArray");
    const slice kind = field_next(&tokens.rest, " ");
    const bool weighted = slice_starts(kind, "Weighted");
    parser->directed = true;
    return slice_ends(kind, "EdgeArray") ? read_edge_array(parser, &tokens, weighted, error)
                                         : read_adjacency_graph(parser, &tokens, weighted, error);
}
