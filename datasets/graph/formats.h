/* The parsers behind graph_parse(). Each starts the collector. */
#ifndef DATASETS_GRAPH_FORMATS_H
#define DATASETS_GRAPH_FORMATS_H

#include "datasets/graph/ids.h"
#include "datasets/graph/reading.h"
#include "datasets/input/content.h"
#include "datasets/input/numbers.h"

typedef struct {
    const file_content *content;
    graph_reading reading;
    line_reader lines;       /* errors in text are at its line */
    bool directed, mirrored; /* as the file says */
    bool listed_twice;       /* each undirected edge stands at both of its ends */
    edge_collector collector;
    uint64_t declared_vertices; /* more than the graph has if they far outnumber the entries */
    char *notes;                /* for the description, each after "; " */
} graph_parser;

bool parse_matrix_market(graph_parser *parser, error_info *error);
bool parse_edge_list(graph_parser *parser, error_info *error);
bool parse_dimacs(graph_parser *parser, error_info *error);
bool parse_metis(graph_parser *parser, error_info *error);
bool parse_adjacency_list(graph_parser *parser, error_info *error);
bool parse_pbbs(graph_parser *parser, error_info *error);
bool parse_gapbs(graph_parser *parser, error_info *error);
bool parse_npz(graph_parser *parser, error_info *error);
bool parse_pajek(graph_parser *parser, error_info *error);

/* Whether the content declares itself to be in a format. */
bool is_matrix_market(line_reader lines);
bool is_dimacs(line_reader lines);
bool is_networkx_adjacency_list(line_reader lines);
bool is_pbbs_graph(line_reader lines);
bool is_pajek(line_reader lines);
bool is_gapbs(const file_content *content);
bool is_npz(const file_content *content);

static inline size_t parser_bytes_left(const graph_parser *parser) {
    return (size_t)(parser->content->bytes + parser->content->size - parser->lines.next);
}

/* Whether the last line read ends the file, with no line break. */
static inline bool parser_ended_in_line(const graph_parser *parser) {
    return !*parser->lines.next && parser->lines.number && !strchr("\r\n", parser->lines.next[-1]);
}

/* The quick way through a row that starts with two numbers, parted by blanks or `separator`, and
 * has no quotes. False, with nothing read, for any other row. `rest` is what follows the second. */
ALWAYS_INLINE bool scan_numeric_row(line_reader *lines, char separator, uint64_t ids[2],
                                    slice *rest) {
    const char *at = lines->next;
    if (!scan_number(&at, &ids[0]) || (*at != separator && (separator != ' ' || *at != '\t')))
        return false;
    at++;
    if (!scan_number(&at, &ids[1]))
        return false;
    *rest = (slice){at, at};
    if (*at == separator || (separator == ' ' && *at == '\t')) {
        while ((uint8_t)*at >= ' ' ? *at != '"' : *at == '\t')
            at++;
        rest->end = at;
    }
    at += *at == '\r';
    if (*at != '\n')
        return false;
    lines->next = at + 1;
    lines->number++;
    return true;
}

#endif
