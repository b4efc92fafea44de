#include "cli/families/bfs/reference.h"

#include "cli/families/builtin.h"
#include "datasets/file.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <math.h>
#include <stdlib.h>

enum { POISON_BYTE = 0xDD, MAX_RECORDED_LEVELS = 65536 };

typedef struct {
    instance base;
    pbench_bfs problem;
    const bfs_input *input;
    const bfs_answer *answer;
    cJSON *levels;
    size_t level_count;
} bfs_instance;

static const peer peers[] = {{"graphblas", "graphblas"}};

static instance *describe(const cJSON *params, const pbench_impl *impl) {
    (void)impl;
    const graph expected = bfs_expected_graph(params);
    const size_t vertices = expected.vertices;
    const size_t edges = graph_edges(&expected);
    const size_t answers = vertices * max_size(json_integer(params, "roots"), 1) *
                           (json_is(params, "graph", "grid") ? 2 : 1);
    bfs_instance *self = array_new(1, sizeof *self);
    self->problem = (pbench_bfs){
        .vertices = expected.vertices, .directed = expected.directed, .arcs = expected.arcs};
    self->levels = cJSON_CreateArray();
    /* The edge list is gone before the answers come, and a file's graph is in memory already. */
    const size_t building = json_get(params, "scale") ? graph_build_bytes(vertices, edges) : 0;
    self->base =
        (instance){.problem = &self->problem,
                   .cost = (double)(vertices + expected.arcs),
                   .input_bytes = max_size(building, building / 2 + answers + 24 * vertices),
                   .shared_bytes = vertices * sizeof(uint32_t) + CACHE_LINE,
                   .items = 1};
    if (expected.arcs > GRAPH_MAX_ARCS)
        self->base.refusal = "the graph has more than the limit of 2^32 - 2^20 arcs";
    return &self->base;
}

static void load(instance *base, size_t slot, size_t item) {
    (void)slot;
    bfs_instance *self = (bfs_instance *)base;
    self->answer = &self->input->answers[item];
    self->problem.root = self->answer->root;
    memset(self->problem.parents, POISON_BYTE, self->problem.vertices * sizeof(uint32_t));
}

static bool bind(instance *base, const void *input, uint8_t *shared, pb_error *error) {
    (void)error;
    bfs_instance *self = (bfs_instance *)base;
    self->input = input;
    const graph *graph = &self->input->file.graph;
    self->problem = (pbench_bfs){
        graph->vertices, graph->directed,   graph->arcs,    graph->out.offsets,
        graph->out.ends, graph->in.offsets, graph->in.ends, .parents = (uint32_t *)shared,
        .trace = self};
    base->items = self->input->root_count;
    return true;
}

static void stage(instance *base) {
    const pbench_bfs *bfs = base->problem;
    guard_set((uint8_t *)(bfs->parents + bfs->vertices), CACHE_LINE);
}

static bool check(const instance *base, pb_error *error) {
    const bfs_instance *self = (const bfs_instance *)base;
    const pbench_bfs *bfs = &self->problem;
    char digits[VERTEX_NAME_DIGITS];
    if (!check_tree(&self->input->file.graph, self->answer, bfs->parents,
                    self->input->known_parents, error))
        return FAIL_WITHIN(error, "from root %s",
                           vertex_name(&self->input->file.names, bfs->root, digits));
    return guard_intact((const uint8_t *)(bfs->parents + bfs->vertices), CACHE_LINE) ||
           FAIL(error, ERROR_WRONG, "it wrote past the end of the parents");
}

static void note_level(void *context, uint32_t bottom_up, uint64_t frontier, uint64_t examined) {
    bfs_instance *self = context;
    if (self->level_count++ >= MAX_RECORDED_LEVELS)
        return;
    cJSON *level = json_add_object(self->levels);
    json_set_text(level, "direction", bottom_up ? "bottom-up" : "top-down");
    json_set_integer(level, "frontier", frontier);
    json_set_integer(level, "edges_examined", examined);
}

static void trace(instance *base) {
    ((bfs_instance *)base)->problem.report_level = note_level;
}

/* A quoted id may hold a tab or a line break, which would split the row. */
static void write_name(FILE *file, const vertex_names *names, uint32_t vertex) {
    char digits[VERTEX_NAME_DIGITS];
    for (const char *letter = vertex_name(names, vertex, digits); *letter; letter++)
        putc_unlocked(strchr("\t\r\n", *letter) ? ' ' : *letter, file);
}

static void write_tree(FILE *file, const void *context) {
    const bfs_instance *self = context;
    for (uint32_t v = 0; v < self->problem.vertices; v++) {
        if (self->problem.parents[v] >= self->problem.vertices)
            continue;
        write_name(file, &self->input->file.names, v);
        fprintf(file, "\t%d\t", (int32_t)answer_depth(self->answer, v));
        write_name(file, &self->input->file.names, self->problem.parents[v]);
        fputc('\n', file);
    }
}

static void write_edges(FILE *file, const void *context) {
    const graph *graph = context;
    for (uint32_t u = 0; u < graph->vertices; u++) {
        for (size_t arc = graph->out.offsets[u]; arc < graph->out.offsets[u + 1]; arc++) {
            if (graph->directed || u < graph->out.ends[arc])
                fprintf(file, "%u %u\n", u, graph->out.ends[arc]);
        }
    }
}

static bool dump(const instance *base, const char *directory, pb_error *error) {
    const bfs_instance *self = (const bfs_instance *)base;
    return file_print(directory, "tree.tsv", write_tree, self, error) &&
           (!self->input->generated ||
            file_print(directory, "graph.el", write_edges, &self->input->file.graph, error));
}

static cJSON *record_graph(const bfs_input *input) {
    const graph *graph = &input->file.graph;
    cJSON *json = cJSON_CreateObject();
    json_set_integer(json, "vertices", graph->vertices);
    json_set_integer(json, "edges", graph_edges(graph));
    json_set_integer(json, "arcs", graph->arcs);
    cJSON_AddBoolToObject(json, "directed", graph->directed);
    if (!input->generated) {
        json_set_integer(json, "self_loops_dropped", input->file.dropped.self_loops);
        json_set_integer(json, "duplicates_dropped", input->file.dropped.duplicates);
    }
    return json;
}

/* The samples went through the roots in turn. */
static void record(const instance *base, cJSON *record) {
    const bfs_instance *self = (const bfs_instance *)base;
    json_set(record, "graph", record_graph(self->input));
    cJSON *searches = cJSON_AddArrayToObject(record, "searches");
    size_t count = 0;
    double ns_per_edge = 0;
    const cJSON *sample = NULL;
    cJSON_ArrayForEach (sample, json_get(record, "samples_ns")) {
        const bfs_answer *answer = &self->input->answers[count++ % base->items];
        char digits[VERTEX_NAME_DIGITS];
        cJSON *search = json_add_object(searches);
        json_set_text(search, "root", vertex_name(&self->input->file.names, answer->root, digits));
        json_set_integer(search, "reached", answer->reached);
        json_set_integer(search, "max_depth", answer->max_depth);
        json_set_integer(search, "edges", answer->edges);
        json_set_number(search, "ns", sample->valuedouble);
        ns_per_edge += answer->edges ? sample->valuedouble / (double)answer->edges : INFINITY;
    }
    json_set_number(record, "throughput", 1e9 * (double)count / ns_per_edge);
    if (self->level_count)
        json_set(record, "levels", cJSON_Duplicate(self->levels, true));
}

static void free_instance(instance *base) {
    cJSON_Delete(((bfs_instance *)base)->levels);
    free(base);
}

const family bfs_family = {
    .name = "bfs",
    .summary = "breadth-first search, to a parent array",
    .unit = "edges/s",
    .shows_preparation = true,
    .axes = bfs_axes,
    .axis_count = BFS_AXIS_COUNT,
    .peers = peers,
    .peer_count = COUNT_OF(peers),
    .inspect_file = bfs_inspect_file,
    .check_options = bfs_check_options,
    .finish_params = bfs_finish_params,
    .shrink = bfs_shrink,
    .make_input = bfs_make_input,
    .free_input = bfs_free_input,
    .describe = describe,
    .bind = bind,
    .stage = stage,
    .load = load,
    .trace = trace,
    .check = check,
    .dump = dump,
    .record = record,
    .free_instance = free_instance,
    .presets = bfs_presets,
};
