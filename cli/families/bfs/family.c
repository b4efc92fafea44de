/* Each root is an input. The graph lies outside the slot, which holds only the parents. */
#include "cli/families/bfs/input.h"
#include "cli/families/bfs/options.h"
#include "cli/families/registry.h"
#include "datasets/file.h"

#include <math.h>
#include <string.h>

enum { POISON_BYTE = 0xDD, MAX_TRACE_ROWS = 128 };

/* The sums of one or more levels in a row. */
typedef struct {
    uint64_t levels, bottom_up, frontier, edges_examined;
} trace_row;

typedef struct {
    instance base;
    pbench_bfs problem;
    const bfs_input *input;
    const bfs_answer *answer;
    trace_row trace[MAX_TRACE_ROWS];
    size_t level_count, doublings; /* a full row has 2^doublings levels */
} bfs_instance;

static bool describe(instance *base, error_info *error) {
    bfs_instance *self = (bfs_instance *)base;
    const graph expected = bfs_expected_graph(base->point);
    const size_t vertices = expected.vertices;
    const size_t answers = vertices * max_size(bfs_most_roots(base->point), 2) *
                           (graph_is_lattice(bfs_graph_kind(base->point)) ? 2 : 1);
    /* The edge list is gone before the answers come, and a file's graph is in memory already. */
    const size_t building =
        params_find(base->point, "scale") ? graph_build_bytes(vertices, graph_edges(&expected)) : 0;
    self->problem = (pbench_bfs){
        .vertices = expected.vertices, .directed = expected.directed, .arcs = expected.arcs};
    instance_add_buffer(base,
                        (slot_buffer){"the parents", vertices * sizeof(uint32_t), .written = true});
    base->problem = &self->problem;
    base->cost = (double)(vertices + expected.arcs);
    base->input_bytes = max_size(building, building / 2 + answers + 24 * vertices);
    base->traces = true;
    return expected.arcs <= GRAPH_MAX_ARCS ||
           FAIL(error, ERROR_CAPACITY, "the graph has more than the limit of 2^32 - 2^20 arcs");
}

static bool bind(instance *base, void *input, error_info *error) {
    (void)error;
    bfs_instance *self = (bfs_instance *)base;
    self->input = input;
    const graph *graph = &self->input->file.graph;
    self->problem =
        (pbench_bfs){graph->vertices, graph->directed,   graph->arcs,    graph->out.offsets,
                     graph->out.ends, graph->in.offsets, graph->in.ends, .trace = self};
    base->inputs = self->input->answer_count;
    base->untimed_inputs = base->inputs - self->input->root_count;
    base->unlike_inputs = true;
    for (size_t i = 0; i < self->input->root_count; i++)
        base->work += (double)self->input->answers[i].edges / (double)self->input->root_count;
    return true;
}

static trace_row add_rows(trace_row a, trace_row b) {
    return (trace_row){a.levels + b.levels, a.bottom_up | b.bottom_up, a.frontier + b.frontier,
                       a.edges_examined + b.edges_examined};
}

/* When the rows are full, neighbours merge. */
static void note_level(void *context, uint32_t bottom_up, uint64_t frontier, uint64_t examined) {
    bfs_instance *self = context;
    trace_row *rows = self->trace;
    if (self->level_count >> self->doublings == MAX_TRACE_ROWS) {
        for (size_t i = 0; i < MAX_TRACE_ROWS; i++)
            rows[i] =
                i < MAX_TRACE_ROWS / 2 ? add_rows(rows[2 * i], rows[2 * i + 1]) : (trace_row){0};
        self->doublings++;
    }
    trace_row *row = &rows[self->level_count++ >> self->doublings];
    *row = add_rows(*row, (trace_row){1, bottom_up, frontier, examined});
}

static void load(instance *base, const repetition *next) {
    bfs_instance *self = (bfs_instance *)base;
    self->answer = &self->input->answers[next->input];
    self->problem.root = self->answer->root;
    self->problem.parents = memset(next->slot, POISON_BYTE, base->buffers.items->bytes);
    self->problem.report_level = next->traced ? note_level : NULL;
}

static const char *root_name(const bfs_input *input, size_t number) {
    char digits[VERTEX_NAME_DIGITS];
    return intern(vertex_name(&input->file.names, input->answers[number].root, digits));
}

static bool check(const instance *base, const repetition *done, error_info *error) {
    const bfs_instance *self = (const bfs_instance *)base;
    return check_tree(&self->input->file.graph, self->answer, self->problem.parents,
                      self->input->known_parents, error) ||
           FAIL_WITHIN(error, "from root %s", root_name(self->input, done->input));
}

static bool check_input(const instance *base, const repetition *last, error_info *error) {
    (void)last;
    const bfs_input *input = ((const bfs_instance *)base)->input;
    return graph_hash(&input->file.graph) == input->graph_hash ||
           FAIL(error, ERROR_WRONG, "the graph, a const input, was changed");
}

static memory_range_list graph_arrays(const void *input) {
    const graph *graph = &((const bfs_input *)input)->file.graph;
    memory_range_list arrays = {0};
    for (size_t side = 0; side < (graph->directed ? 2 : 1); side++) {
        const adjacency lists = side ? graph->in : graph->out;
        APPEND(arrays, (memory_range){lists.offsets,
                                      ((size_t)graph->vertices + 1) * sizeof *lists.offsets});
        APPEND(arrays, (memory_range){lists.ends, graph->arcs * sizeof *lists.ends});
    }
    return arrays;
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

static bool dump(const instance *base, const repetition *last, const char *directory,
                 error_info *error) {
    (void)last;
    const bfs_instance *self = (const bfs_instance *)base;
    return file_print(directory, "tree.tsv", write_tree, self, error) &&
           (!self->input->generated ||
            file_print(directory, "graph.el", write_edges, &self->input->file.graph, error));
}

static void record_graph(const bfs_input *input, result *item) {
    const graph *graph = &input->file.graph;
    params row = {0};
    params_set_integer(&row, "vertices", graph->vertices);
    params_set_integer(&row, "edges", graph_edges(graph));
    params_set_integer(&row, "arcs", graph->arcs);
    params_set_flag(&row, "directed", graph->directed);
    if (!input->generated) {
        params_set_integer(&row, "self_loops_dropped", input->file.dropped.self_loops);
        params_set_integer(&row, "duplicates_dropped", input->file.dropped.duplicates);
    }
    result_add_detail(item, "graph", false, row);
}

/* The samples went through the roots in turn. The throughput is the harmonic mean of their rates,
 * and a search that follows no edge has none. */
static void record_searches(const bfs_input *input, result *item) {
    double ns_per_edge = 0;
    size_t rates = 0;
    for (size_t i = 0; i < item->samples.count; i++) {
        const bfs_answer *answer = &input->answers[i % input->root_count];
        params row = {0};
        params_set_text(&row, "root", root_name(input, i % input->root_count));
        params_set_integer(&row, "reached", answer->reached);
        params_set_integer(&row, "max_depth", answer->max_depth);
        params_set_integer(&row, "edges", answer->edges);
        params_set_real(&row, "ns", item->samples.items[i]);
        result_add_detail(item, "searches", true, row);
        ns_per_edge += answer->edges ? item->samples.items[i] / (double)answer->edges : 0;
        rates += answer->edges > 0;
    }
    item->throughput = rates ? 1e9 * (double)rates / ns_per_edge : 0;
}

static void record(const instance *base, const pbench_job *job, result *item) {
    (void)job;
    const bfs_instance *self = (const bfs_instance *)base;
    record_graph(self->input, item);
    record_searches(self->input, item);
    const trace_row *levels = self->trace;
    for (size_t i = 0; i < MAX_TRACE_ROWS && levels[i].levels; i++) {
        params row = {0};
        params_set_text(&row, "direction", levels[i].bottom_up ? "bottom-up" : "top-down");
        params_set_integer(&row, "frontier", levels[i].frontier);
        params_set_integer(&row, "edges_examined", levels[i].edges_examined);
        if (levels[i].levels > 1)
            params_set_integer(&row, "levels", levels[i].levels);
        result_add_detail(item, "levels", true, row);
    }
}

const family bfs_family = {
    .name = "bfs",
    .summary = "breadth-first search, to a parent array",
    .unit = "edges/s",
    .axes = {bfs_axes, COUNT_OF(bfs_axes)},
    .instance_bytes = sizeof(bfs_instance),
    .read = bfs_read_file,
    .settle = bfs_settle,
    .shrink = bfs_shrink,
    .make_input = bfs_make_input,
    .free_input = bfs_free_input,
    .arrays_in_place = graph_arrays,
    .describe = describe,
    .bind = bind,
    .load = load,
    .check = check,
    .check_input = check_input,
    .dump = dump,
    .record = record,
    .extras = {bfs_presets, (const peer[]){{"graphblas", "graphblas"}, {0}},
               .shows_preparation = true},
};
