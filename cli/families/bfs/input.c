#include "cli/families/bfs/reference.h"

#include "cli/families/builtin.h"
#include "cli/families/sort/sort.h"
#include "datasets/random.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <inttypes.h>
#include <omp.h>
#include <stdlib.h>

/* Each holds a few arrays as large as the graph's. */
enum { MAX_REFERENCE_THREADS = 16 };

/* Planning must parse the file to judge it, and the first point then takes the result over. */
static graph_file parsed;

__attribute__((destructor)) static void free_parsed(void) {
    graph_file_free(&parsed);
}

static graph_reading reading_in(const cJSON *params) {
    return (graph_reading){json_get(params, "format")
                               ? (graph_format)json_choice(params, "format", graph_format_names)
                               : FORMAT_DETECT,
                           (header_rule)json_choice(params, "header", header_rule_names),
                           !json_get(params, "direction")             ? DIRECTION_OF_FILE
                           : json_is(params, "direction", "directed") ? DIRECTION_DIRECTED
                                                                      : DIRECTION_UNDIRECTED,
                           json_get(params, "columns") ? json_text(params, "columns") : NULL};
}

static bool find_root(const graph_file *file, const cJSON *params, uint32_t *root,
                      pb_error *error) {
    return vertex_named(&file->names, file->graph.vertices, json_text(params, "root"), root) ||
           FAIL(error, ERROR_INPUT, "--root: %s has no vertex '%s'", json_text(params, "input"),
                json_text(params, "root"));
}

bool bfs_inspect_file(const char *path, cJSON *params, pb_error *error) {
    graph_file_free(&parsed);
    if (!graph_read(&parsed, path, reading_in(params), error))
        return false;
    say_once("%s: %s", file_label(path), parsed.description);
    json_set_text(params, "direction", parsed.graph.directed ? "directed" : "undirected");
    json_set_text(params, "format", graph_format_names[parsed.format]);
    json_set_integer(params, "vertices", parsed.graph.vertices);
    json_set_integer(params, "arcs", parsed.graph.arcs);
    return !json_get(params, "root") || find_root(&parsed, params, &(uint32_t){0}, error);
}

static bool obtain_graph(bfs_input *input, const cJSON *params, const input_source *source,
                         pb_error *error) {
    input->generated = !source->path;
    if (input->generated) {
        edge_list list = {.directed = json_is(params, "direction", "directed")};
        return graph_generate(&list, (graph_kind)json_choice(params, "graph", graph_kind_names),
                              (uint32_t)json_integer(params, "scale"),
                              json_integer(params, "edge_factor"), source->seed, error) &&
               graph_build(&input->file.graph, &list, &input->file.dropped, error);
    }
    if (parsed.graph.arcs != json_integer(params, "arcs") ||
        !json_is(params, "format", graph_format_names[parsed.format]))
        return graph_read(&input->file, source->path, reading_in(params), error);
    input->file = parsed;
    parsed = (graph_file){0};
    return true;
}

/* Distinct vertices that have an edge, as many as asked or as there are. */
static void choose_roots(bfs_input *input, size_t wanted, uint64_t seed) {
    const graph *graph = &input->file.graph;
    uint32_t *eligible = input->known_parents;
    size_t count = 0;
    for (uint32_t v = 0; v < graph->vertices; v++) {
        eligible[count] = v;
        count += degree_of(graph->out, v) > 0;
    }
    for (; input->root_count < wanted && count > 0; count--) {
        const size_t pick = random_at(random_mix(seed), input->root_count) % count;
        input->answers[input->root_count++].root = eligible[pick];
        eligible[pick] = eligible[count - 1];
    }
    input->root_count = max_size(input->root_count, 1);
}

static bool compute_answers(bfs_input *input, pb_error *error) {
    bool ok = true;
#pragma omp parallel for schedule(dynamic)                                                         \
    num_threads(min_size((size_t)omp_get_max_threads(), MAX_REFERENCE_THREADS))
    for (size_t i = 0; i < input->root_count; i++) {
        pb_error own;
        if (answer_compute(&input->answers[i], &input->file.graph, &own))
            continue;
#pragma omp critical
        {
            *error = own;
            ok = false;
        }
    }
    return ok;
}

void *bfs_make_input(const cJSON *params, const input_source *source, pb_error *error) {
    bfs_input *input = array_new(1, sizeof *input);
    const size_t wanted = json_integer(params, "roots");
    input->answers = array_new(wanted, sizeof *input->answers);
    bool ok =
        obtain_graph(input, params, source, error) &&
        (input->known_parents = buffer_new(input->file.graph.vertices * sizeof(uint32_t), error));
    if (ok) {
        choose_roots(input, wanted, source->seed);
        memset(input->known_parents, 0xFF, input->file.graph.vertices * sizeof(uint32_t));
    }
    if (ok && (wanted || find_root(&input->file, params, &input->answers->root, error)) &&
        compute_answers(input, error))
        return input;
    bfs_free_input(input);
    return NULL;
}

void bfs_free_input(void *input) {
    bfs_input *self = input;
    for (size_t i = 0; i < self->root_count; i++)
        free(self->answers[i].depths);
    free(self->answers);
    free(self->known_parents);
    graph_file_free(&self->file);
    free(self);
}
