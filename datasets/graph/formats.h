/* The parsers behind graph_parse(). Each starts the collector. */
#ifndef DATASETS_GRAPH_FORMATS_H
#define DATASETS_GRAPH_FORMATS_H

#include "datasets/graph/read.h"

typedef struct {
    line_reader lines; /* errors are at its line */
    const char *end;
    header_rule header;
    bool directed, mirrored; /* as the format says */
    edge_collector collector;
    graph_file *file;
} graph_parser;

bool parse_matrix_market(graph_parser *parser, pb_error *error);
bool parse_dimacs(graph_parser *parser, pb_error *error);
bool parse_metis(graph_parser *parser, pb_error *error);
bool parse_edge_list(graph_parser *parser, pb_error *error);

bool is_matrix_market_banner(slice line);

/* The next line that is not blank and starts with none of `comment_marks`. */
bool next_row(line_reader *lines, const char *comment_marks, slice *row);

/* A whole number, which may be written as +5, 05 or 5.0. */
bool slice_to_count(slice text, uint64_t *count);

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
