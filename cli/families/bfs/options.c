#include "cli/families/bfs/bfs.h"

#include "cli/families/sort/sort.h"
#include "datasets/support/text.h"

#include <stdlib.h>

enum { MAX_SCALE = 30, MAX_EDGE_FACTOR = 4096, MAX_ROOTS = 4096, SMALLEST_PILOT_SCALE = 11 };

const char *const graph_kind_names[] = {"kron", "uniform", "grid", NULL};

/* One id, which may hold a comma. */
static bool parse_root(const char *text, cJSON *choices, pb_error *error) {
    json_set_text(json_add_object(choices), "root", text);
    return *text || FAIL(error, ERROR_INPUT, "the id is empty");
}

static char *label_root(const cJSON *params) {
    return text_new("%s", json_text(params, "root"));
}

static bool parse_columns(const char *text, cJSON *choices, pb_error *error) {
    json_set_text(json_add_object(choices), "columns", text);
    return *text || FAIL(error, ERROR_INPUT, "the names are empty");
}

static char *label_columns(const cJSON *params) {
    return text_new("%s", json_text(params, "columns"));
}

const axis bfs_axes[BFS_AXIS_COUNT] = {
    {.option = "scales",
     .key = "scale",
     .value_name = "N,…",
     .help = "2^N vertices; A..B:2 goes in steps of 2",
     .fallback = "14..18:2",
     .kind = AXIS_SCALE,
     .allowed = {1, MAX_SCALE},
     .generated = true},
    {.option = "graph",
     .key = "graph",
     .help = "the generator",
     .fallback = "kron",
     .kind = AXIS_WORD,
     .words = graph_kind_names,
     .generated = true},
    {.option = "edge-factor",
     .key = "edge_factor",
     .value_name = "N,…",
     .help = "edges per vertex, but for a grid",
     .fallback = "16",
     .kind = AXIS_COUNT,
     .allowed = {1, MAX_EDGE_FACTOR},
     .generated = true},
    {.option = "roots",
     .key = "roots",
     .value_name = "N",
     .help = "random roots that have an edge",
     .fallback = "64",
     .kind = AXIS_COUNT,
     .allowed = {1, MAX_ROOTS}},
    {.option = "root",
     .key = "root",
     .value_name = "ID",
     .help = "one root, as the input writes it",
     .kind = AXIS_CUSTOM,
     .parse = parse_root,
     .label = label_root,
     .displaces = "roots"},
    {.option = "directed",
     .key = "direction",
     .help = "follow edges only one way (as a file's format says)",
     .kind = AXIS_SWITCH,
     .words = (const char *const[]){"directed", NULL}},
    {.option = "undirected",
     .key = "direction",
     .help = "follow edges both ways (for generated graphs)",
     .kind = AXIS_SWITCH,
     .words = (const char *const[]){"undirected", NULL},
     .replaces = "directed"},
    {.option = "format",
     .key = "format",
     .help = "of --input, if it cannot be told",
     .kind = AXIS_WORD,
     .words = graph_format_names,
     .reads_file = true},
    {.option = "columns",
     .key = "columns",
     .value_name = "A,B",
     .help = "of --input that hold an edge's two ends",
     .kind = AXIS_CUSTOM,
     .parse = parse_columns,
     .label = label_columns,
     .reads_file = true},
    HEADER_AXIS,
};

bool bfs_check_options(const cJSON *typed, pb_error *error) {
    if (json_get(typed, "edge-factor") && strcasecmp(json_text(typed, "graph"), "grid") == 0)
        return FAIL(error, ERROR_INPUT, "--edge-factor does not apply to a grid");
    return !json_get(typed, "root") || !json_get(typed, "roots") ||
           FAIL(error, ERROR_INPUT, "--roots cannot go with --root, which decides the same thing");
}

graph bfs_expected_graph(const cJSON *params) {
    if (!json_get(params, "scale"))
        return (graph){.vertices = (uint32_t)json_integer(params, "vertices"),
                       .arcs = json_integer(params, "arcs"),
                       .directed = json_is(params, "direction", "directed")};
    const uint32_t scale = (uint32_t)json_integer(params, "scale");
    const bool directed = json_is(params, "direction", "directed");
    const size_t edges =
        graph_generated_edges((graph_kind)json_choice(params, "graph", graph_kind_names), scale,
                              json_integer(params, "edge_factor"));
    return (graph){
        .vertices = 1U << scale, .arcs = directed ? edges : 2 * edges, .directed = directed};
}

bool bfs_finish_params(cJSON *params, pb_error *error) {
    if (json_is(params, "graph", "grid"))
        cJSON_DeleteItemFromObjectCaseSensitive(params, "edge_factor");
    if (json_get(params, "root"))
        cJSON_DeleteItemFromObjectCaseSensitive(params, "roots");
    if (!json_get(params, "scale"))
        return true;
    if (json_is(params, "direction", "undirected")) /* the default, so the same case */
        cJSON_DeleteItemFromObjectCaseSensitive(params, "direction");
    const uint32_t vertices = bfs_expected_graph(params).vertices;
    return !json_get(params, "root") ||
           vertex_named(&(vertex_names){0}, vertices, json_text(params, "root"), &(uint32_t){0}) ||
           FAIL(error, ERROR_INPUT, "--root: the graph has vertices 0 to %u, and no '%s'",
                vertices - 1, json_text(params, "root"));
}

/* A file's graph has no smaller version. */
bool bfs_shrink(cJSON *params) {
    const uint64_t scale = json_integer(params, "scale");
    cJSON_DeleteItemFromObjectCaseSensitive(params, "root");
    json_set_integer(params, "roots", 1);
    json_set_integer(params, "scale", scale - min_size(scale, 2));
    return scale > SMALLEST_PILOT_SCALE;
}
