#include "datasets/graph/formats.h"

#include "datasets/text_file.h"

#include <stdlib.h>

#define MAX_TEXT_BYTES (65536 * MIB)

const char *const graph_format_names[] = {"mtx", "edges", "dimacs", "metis", NULL};

bool next_row(line_reader *lines, const char *comment_marks, slice *row) {
    while (line_next(lines, row)) {
        if (!slice_is_empty(*row) && !line_is_comment(*row, comment_marks))
            return true;
    }
    return false;
}

bool slice_to_count(slice text, uint64_t *count) {
    const char *at = text.begin + (text.begin < text.end && *text.begin == '+');
    const char *first = at;
    for (*count = 0; at < text.end && *at >= '0' && *at <= '9'; at++)
        *count = *count > UINT64_MAX / 20 ? UINT64_MAX : 10 * *count + (uint64_t)(*at - '0');
    if (at > first && at < text.end && *at == '.') {
        for (at++; at < text.end && *at == '0';)
            at++;
    }
    return at > first && at == text.end;
}

static bool has_suffix(const char *name, const char *suffix) {
    size_t length = strlen(name);
    if (length > 3 && strcasecmp(name + length - 3, ".gz") == 0)
        length -= 3;
    return length >= strlen(suffix) &&
           slice_is((slice){name + length - strlen(suffix), name + length}, suffix);
}

static bool starts_as_dimacs(line_reader lines) {
    slice row;
    uint64_t count = 0;
    return next_row(&lines, "cC", &row) && slice_is(field_next(&row, " "), "p") &&
           !slice_looks_numeric(field_next(&row, " ")) &&
           slice_to_count(field_next(&row, " "), &count) &&
           slice_to_count(field_next(&row, " "), &count);
}

/* Tries the whole file, which an edge list fails within a few lines or at its end. */
static bool parses_as(bool (*parse)(graph_parser *, pb_error *), graph_parser parser) {
    graph_file scratch = {0};
    pb_error ignored;
    parser.file = &scratch;
    const bool ok = parse(&parser, &ignored) && parser.collector.list.count > 0;
    parser.collector.failed = true;
    collector_finish(&parser.collector, &ignored);
    free(parser.collector.list.edges);
    vertex_names_free(&parser.collector.names);
    return ok;
}

static bool tell_metis_from_edges(const graph_parser *parser, graph_format *format,
                                  pb_error *error) {
    *format = parses_as(parse_metis, *parser) ? FORMAT_METIS : FORMAT_EDGES;
    return *format == FORMAT_EDGES || !parses_as(parse_edge_list, *parser) ||
           FAIL(error, ERROR_INPUT,
                "it reads both as METIS and as an edge list; say which with --format");
}

static bool detect_format(const graph_parser *parser, const char *name, graph_format *format,
                          pb_error *error) {
    line_reader lines = parser->lines;
    slice first;
    if ((next_row(&lines, "", &first) && is_matrix_market_banner(first)) ||
        has_suffix(name, ".mtx"))
        *format = FORMAT_MTX;
    else if (starts_as_dimacs(parser->lines) || has_suffix(name, ".gr") ||
             has_suffix(name, ".dimacs"))
        *format = FORMAT_DIMACS;
    else if (has_suffix(name, ".graph") || has_suffix(name, ".metis"))
        *format = FORMAT_METIS;
    else
        return tell_metis_from_edges(parser, format, error);
    return true;
}

static void keep_one_way(edge_list *list) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        list->edges[kept] = list->edges[i];
        kept += list->edges[i].from <= list->edges[i].to;
    }
    list->count = kept;
}

bool graph_parse(graph_file *file, const char *text, const char *name, graph_reading reading,
                 pb_error *error) {
    static bool (*const parsers[])(graph_parser *, pb_error *) = {
        parse_matrix_market, parse_edge_list, parse_dimacs, parse_metis};
    *file = (graph_file){.format = reading.format};
    graph_parser parser = {{text, 0, text}, text + strlen(text), reading.header, .file = file};
    if (file->format == FORMAT_DETECT && !detect_format(&parser, name, &file->format, error))
        return false;
    bool ok = parsers[file->format](&parser, error) ||
              FAIL_WITHIN(error, "line %zu, as %s", max_size(parser.lines.number, 1),
                          graph_format_names[file->format]);
    parser.collector.failed |= !ok;
    ok = collector_finish(&parser.collector, ok ? error : &(pb_error){0});
    file->names = parser.collector.names;
    edge_list *list = &parser.collector.list;
    list->mirrored = parser.mirrored;
    list->directed = reading.direction == DIRECTION_OF_FILE
                         ? parser.directed
                         : reading.direction == DIRECTION_DIRECTED;
    if (file->format == FORMAT_METIS && !list->directed) /* it lists each edge at both ends */
        keep_one_way(list);
    ok = ok && (list->count == 0 || graph_build(&file->graph, list, &file->dropped, error));
    free(list->edges);
    return ok && (file->graph.arcs > 0 ||
                  FAIL(error, ERROR_INPUT,
                       "line %zu: the graph is empty: it has no edge between two vertices",
                       max_size(parser.lines.number, 1)));
}

bool graph_read(graph_file *file, const char *path, graph_reading reading, pb_error *error) {
    *file = (graph_file){0};
    char *text = text_file_read(path, MAX_TEXT_BYTES, error);
    const bool ok =
        text && (graph_parse(file, text, path, reading, error) || FAIL_WITHIN(error, "%s", path));
    free(text);
    return ok;
}

void graph_file_free(graph_file *file) {
    graph_free(&file->graph);
    vertex_names_free(&file->names);
}
