#include "datasets/graph/read.h"

#include "datasets/graph/formats.h"
#include "datasets/input/foreign.h"
#include "datasets/input/npy.h"
#include "datasets/input/unpack.h"
#include "datasets/support/text.h"

#include <inttypes.h>
#include <stdlib.h>

static const struct {
    bool (*parse)(graph_parser *parser, error_info *error);
    bool (*starts_text)(line_reader lines);
    const char *suffixes; /* which count if the content does not tell */
} formats[FORMAT_DETECT] = {
    [FORMAT_MTX] = {parse_matrix_market, is_matrix_market, "mtx"},
    [FORMAT_EDGES] = {parse_edge_list, NULL, ""},
    [FORMAT_DIMACS] = {parse_dimacs, is_dimacs, "gr dimacs"},
    [FORMAT_METIS] = {parse_metis, NULL, "graph metis"},
    [FORMAT_ADJLIST] = {parse_adjacency_list, is_networkx_adjacency_list, "adjlist"},
    [FORMAT_PBBS] = {parse_pbbs, is_pbbs_graph, ""},
    [FORMAT_SG] = {parse_gapbs, NULL, ""},
    [FORMAT_NPZ] = {parse_npz, NULL, ""},
    [FORMAT_PAJEK] = {parse_pajek, is_pajek, ""},
};

static bool is_binary(graph_format format) {
    return format == FORMAT_SG || format == FORMAT_NPZ;
}

static bool is_binary_graph(const file_content *content, const void *unused) {
    (void)unused;
    return is_gapbs(content) || is_npz(content);
}

/* Tries the whole file, which an edge list fails within a few lines or at its end. */
static bool parses_as(graph_format format, graph_parser parser) {
    error_info ignored;
    parser.reading.format = format;
    const bool ok = formats[format].parse(&parser, &ignored) && parser.collector.list.count > 0;
    parser.collector.failed = true;
    collector_finish(&parser.collector, &ignored);
    free(parser.collector.list.edges);
    vertex_names_free(&parser.collector.names);
    free(parser.notes);
    return ok;
}

static bool detect_text_format(const graph_parser *parser, graph_format *format,
                               error_info *error) {
    for (*format = 0; *format < FORMAT_DETECT; ++*format) {
        if (formats[*format].starts_text && formats[*format].starts_text(parser->lines))
            return true;
    }
    if (!refuse_by_syntax(parser->content, error))
        return false;
    for (*format = 0; !parser->reading.columns && *format < FORMAT_DETECT; ++*format) {
        if (content_has_suffix(parser->content, formats[*format].suffixes))
            return true;
    }
    const bool is_metis = !parser->reading.columns && parses_as(FORMAT_METIS, *parser);
    *format = is_metis ? FORMAT_METIS : FORMAT_EDGES;
    return !is_metis || !parses_as(FORMAT_EDGES, *parser) ||
           FAIL(error, ERROR_INPUT,
                "it reads both as METIS and as an edge list; say which with --format");
}

/* Unpacks the content, and settles its format if that is a binary one. */
static bool prepare_content(file_content *content, graph_format *format, error_info *error) {
    if (!content_unpack(content, is_binary_graph, NULL, error) ||
        !refuse_by_signature(content, error))
        return false;
    if (content_is_npy(content))
        return FAIL(error, ERROR_INPUT,
                    "this is one NumPy array (.npy), not a sparse matrix; write the graph with "
                    "scipy.sparse.save_npz, or its edges with numpy.savetxt");
    if (content_starts(content, "sequence") && strchr("ID", content->bytes[strlen("sequence")]) &&
        content->bytes[strcspn(content->bytes, " \t,;\r\n")] == '\n')
        return FAIL(error, ERROR_INPUT, "this is a PBBS sequence of keys, not a graph");
    const graph_format found = is_npz(content)     ? FORMAT_NPZ
                               : is_gapbs(content) ? FORMAT_SG
                                                   : FORMAT_DETECT;
    if (found != FORMAT_DETECT && *format != FORMAT_DETECT && *format != found)
        return FAIL(error, ERROR_INPUT, "its format is %s, and --format says %s",
                    graph_format_names[found], graph_format_names[*format]);
    if (*format == FORMAT_DETECT)
        *format =
            found == FORMAT_DETECT && content_has_suffix(content, "sg wsg") ? FORMAT_SG : found;
    if (is_binary(*format) || content_to_text(content, error))
        return true;
    refuse_by_syntax(content, error);
    return false;
}

static void keep_one_way(edge_list *list) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        list->edges[kept] = list->edges[i];
        kept += list->edges[i].from <= list->edges[i].to;
    }
    list->count = kept;
}

/* Where only some edges are undirected, the graph is directed, and those go both ways. */
static void settle_direction(graph_parser *parser) {
    edge_collector *collector = &parser->collector;
    edge_list *list = &collector->list;
    const size_t undirected = collector->undirected;
    const bool mixed = undirected > 0 && undirected < list->count;
    list->mirrored = parser->mirrored;
    list->directed = parser->reading.direction == DIRECTION_OF_FILE
                         ? mixed || (parser->directed && undirected == 0)
                         : parser->reading.direction == DIRECTION_DIRECTED;
    if (parser->listed_twice && !list->directed)
        keep_one_way(list);
    if (!mixed || !list->directed)
        return;
    for (size_t i = 0; i < undirected; i++)
        collector_add(collector, list->edges[i].to, list->edges[i].from);
    text_append(&parser->notes, "; its %zu undirected edges count once each way", undirected);
}

static bool collect_edges(graph_parser *parser, graph_format format, error_info *error) {
    const bool ok = formats[format].parse(parser, error);
    if (ok)
        settle_direction(parser);
    else if (is_binary(format))
        error_prefix(error, "as %s", graph_format_names[format]);
    else
        error_prefix(error, "line %zu, as %s", max_size(parser->lines.number, 1),
                     graph_format_names[format]);
    parser->collector.failed |= !ok;
    return collector_finish(&parser->collector, ok ? error : &(error_info){0});
}

static char *describe(const graph_file *file, const graph_parser *parser) {
    const graph *graph = &file->graph;
    char *text = content_describe(parser->content, graph_format_names[file->format]);
    text_append(&text, ", %s, %" PRIu32 " vertices, %zu edges",
                graph->directed ? "directed" : "undirected", graph->vertices, graph_edges(graph));
    if (file->dropped.self_loops || file->dropped.duplicates)
        text_append(&text, "; dropped %zu self-loops and %zu duplicates", file->dropped.self_loops,
                    file->dropped.duplicates);
    if (parser->declared_vertices > graph->vertices)
        text_append(&text, "; left out %" PRIu64 " declared ids that no edge uses",
                    parser->declared_vertices - graph->vertices);
    text_append(&text, "%s", parser->notes ? parser->notes : "");
    tally_describe(&parser->lines.tally, &text);
    return text_flatten(text);
}

bool graph_parse(graph_file *file, file_content *content, graph_reading reading,
                 error_info *error) {
    *file = (graph_file){.format = reading.format};
    if (!prepare_content(content, &file->format, error))
        return false;
    graph_parser parser = {.content = content, .reading = reading, .lines = content_lines(content)};
    if (file->format == FORMAT_DETECT && !detect_text_format(&parser, &file->format, error))
        return false;
    if (reading.columns && file->format != FORMAT_EDGES)
        return FAIL(error, ERROR_INPUT, "--columns applies only to an edge list, and this is %s",
                    graph_format_names[file->format]);
    edge_list *list = &parser.collector.list;
    bool ok = collect_edges(&parser, file->format, error) &&
              (list->count == 0 || graph_build(&file->graph, list, &file->dropped, error));
    if (ok && file->graph.arcs == 0) {
        ok = FAIL(error, ERROR_INPUT, "the graph is empty: it has no edge between two vertices");
        if (!is_binary(file->format))
            error_prefix(error, "line %zu", max_size(parser.lines.number, 1));
    }
    file->names = parser.collector.names;
    file->description = ok ? describe(file, &parser) : NULL;
    free(list->edges);
    free(parser.notes);
    return ok;
}

bool graph_read(graph_file *file, const char *path, graph_reading reading, error_info *error) {
    *file = (graph_file){0};
    file_content content;
    const bool ok =
        content_open(&content, path, error) &&
        (graph_parse(file, &content, reading, error) || content_failed(&content, path, error));
    content_free(&content);
    return ok;
}

void graph_file_free(graph_file *file) {
    graph_free(&file->graph);
    vertex_names_free(&file->names);
    free(file->description);
    file->description = NULL;
}
