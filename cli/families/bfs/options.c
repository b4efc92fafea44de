#include "cli/families/bfs/options.h"

#include "cli/families/reading.h"
#include "datasets/file.h"

enum { MAX_SCALE = 30, MAX_EDGE_FACTOR = 4096, MAX_ROOTS = 4096, SMALLEST_PILOT_SCALE = 11 };

static const char *const graph_kind_names[] = {"kron", "uniform", "grid", "mesh", "road", NULL};

const preset bfs_presets[] = {
    {"bfs", "bfs", "--graph kron,uniform,grid --scales 14..18:2 --roots 16 --max-time 0.1", true},
    {"bfs-full", "bfs", "--graph kron,uniform,grid,mesh,road --scales 14..22", true},
    {0}};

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
     .help = "edges per vertex of kron and uniform",
     .fallback = "16",
     .kind = AXIS_COUNT,
     .allowed = {1, MAX_EDGE_FACTOR},
     .generated = true,
     .unused = "does not apply to a grid, a mesh or a road network"},
    {.option = "roots",
     .key = "roots",
     .value_name = "N",
     .help = "random roots that reach the bulk of the graph",
     .fallback = "64",
     .kind = AXIS_COUNT,
     .allowed = {1, MAX_ROOTS}},
    {.option = "root",
     .key = "root",
     .value_name = "ID,…",
     .help = "the roots, as the input writes them",
     .kind = AXIS_TEXT,
     .displaces = "roots"},
    {.option = "directed",
     .key = "direction",
     .help = "follow edges only one way (as a file's format says)",
     .kind = AXIS_SWITCH,
     .words = (const char *const[]){"directed", NULL},
     .affects_reading = true},
    {.option = "undirected",
     .key = "direction",
     .help = "follow edges both ways (for generated graphs)",
     .kind = AXIS_SWITCH,
     .words = (const char *const[]){"undirected", NULL},
     .affects_reading = true,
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
     .kind = AXIS_TEXT,
     .reads_file = true},
    TEXT_AXES,
};

void *bfs_read_file(const char *path, const params *typed, params *found, error_info *error) {
    graph_reading reading = {
        .format = params_find(typed, "format")
                      ? (graph_format)params_choice(typed, "format", graph_format_names)
                      : FORMAT_DETECT,
        .direction = !params_find(typed, "direction")            ? DIRECTION_OF_FILE
                     : params_is(typed, "direction", "directed") ? DIRECTION_DIRECTED
                                                                 : DIRECTION_UNDIRECTED,
        .columns = params_find(typed, "columns") ? params_text(typed, "columns") : NULL};
    graph_file *file = pool_new(1, sizeof *file);
    if (!text_reading_of(typed, &reading.text, error) || !graph_read(file, path, reading, error))
        return NULL;
    say_once("%s: %s", file_label(path), file->description);
    params_set_text(found, "direction", file->graph.directed ? "directed" : "undirected");
    params_set_text(found, "format", graph_format_names[file->format]);
    params_set_integer(found, "vertices", file->graph.vertices);
    params_set_integer(found, "arcs", file->graph.arcs);
    return file;
}

graph_kind bfs_graph_kind(const params *point) {
    return (graph_kind)params_choice(point, "graph", graph_kind_names);
}

graph bfs_expected_graph(const params *point) {
    const bool directed = params_is(point, "direction", "directed");
    if (!params_find(point, "scale"))
        return (graph){.vertices = (uint32_t)params_integer(point, "vertices"),
                       .arcs = params_integer(point, "arcs"),
                       .directed = directed};
    const uint32_t scale = (uint32_t)params_integer(point, "scale");
    const size_t edges =
        graph_generated_edges(bfs_graph_kind(point), scale, params_integer(point, "edge_factor"));
    return (graph){
        .vertices = 1U << scale, .arcs = directed ? edges : 2 * edges, .directed = directed};
}

static bool refuse_root(const params *point, bool has_file, const char *name, error_info *error) {
    return has_file
               ? FAIL(error, ERROR_INPUT, "--root: %s has no vertex '%s'",
                      params_text(point, "input"), name)
               : FAIL(error, ERROR_INPUT, "--root: the graph has vertices 0 to %u, and no '%s'",
                      bfs_expected_graph(point).vertices - 1, name);
}

bool bfs_named_roots(const params *point, const graph_file *file, vertex_list *roots,
                     error_info *error) {
    const char *typed = params_text(point, "root");
    const vertex_names *names = file ? &file->names : &(vertex_names){0};
    const uint32_t vertices = bfs_expected_graph(point).vertices;
    *roots = (vertex_list){0};
    if (!*typed)
        return true;
    uint32_t root = 0;
    if (vertex_named(names, vertices, typed, &root)) { /* an id may itself hold commas */
        APPEND(*roots, root);
        return true;
    }
    text_list items;
    if (!list_split(typed, &items, error))
        return FAIL_WITHIN(error, "--root");
    if (items.count > MAX_ROOTS)
        return FAIL(error, ERROR_INPUT, "--root takes at most %d roots", MAX_ROOTS);
    FOR_EACH (name, items) {
        if (!vertex_named(names, vertices, name, &root))
            return refuse_root(point, file != NULL, name, error);
        APPEND(*roots, root);
    }
    return true;
}

size_t bfs_most_roots(const params *point) {
    size_t listed = 1;
    for (const char *letter = params_text(point, "root"); *letter; letter++)
        listed += *letter == ',';
    return max_size(params_integer(point, "roots"), listed);
}

bool bfs_settle(params *point, const void *file, error_info *error) {
    if (graph_is_lattice(bfs_graph_kind(point)))
        params_remove(point, "edge_factor");
    if (!file && params_is(point, "direction", "undirected")) /* the default, so the same case */
        params_remove(point, "direction");
    vertex_list roots;
    return bfs_named_roots(point, file, &roots, error);
}

/* A file's graph has no smaller version. */
bool bfs_shrink(params *point) {
    const uint64_t scale = params_integer(point, "scale");
    params_remove(point, "root");
    params_set_integer(point, "roots", 2);
    params_set_integer(point, "scale", scale - min_size(scale, 2));
    return scale > SMALLEST_PILOT_SCALE;
}
