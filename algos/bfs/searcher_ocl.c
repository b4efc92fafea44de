/* Breadth-first search on an OpenCL device. The search steers itself, as kernels/bfs/steering.cl
 * explains, so the host only launches steps in batches until it reads that they are done. */
#include "algos/bfs/direction.h"
#include "algos/bfs/hubs.h"
#include "algos/device/device.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    /* Edges between deduplications. It bounds the candidates' memory, and costs two steps. */
    SLICE_EDGES = 1 << 22,
    /* These bound the trace and a launch's time: a batch's thin levels, and the edges that a GPU's
     * work-item may follow in them. */
    THIN_LEVELS = 4096,
    GPU_THIN_TURNS = 1 << 16,
    TRACE_ROWS = THIN_LEVELS + DEVICE_BFS_MAX_BATCH,
    MOST_GROUPS = 1 << 14,      /* so that a stride over all their tiles fits 32 bits */
    LEAST_TURNING_EDGES = 2048, /* a smaller frontier gains too little from an index of hubs */
    /* The local memory of kernels/bfs, for each work-item and for each word of a bottom-up tile. */
    LOCAL_BYTES_PER_ITEM = 37,
    LOCAL_BYTES_PER_WORD = 72,
    RECORDS = 3,
};

/* As in kernels/bfs/steering.cl. */
typedef struct {
    uint32_t task, level; /* the task is 0 once the search is done */
    uint32_t others[16];
} record;

typedef struct {
    uint32_t bottom_up, frontier, examined;
} trace_row;

/* As in kernels/bfs/bottom_up.cl: marks a hub that is its vertex's only in-neighbour. */
#define ONLY_NEIGHBOUR ((uint32_t)1 << 31)

typedef struct {
    ocl_task task;
    graph graph;
    pb_bfs_method method;
    bool has_hubs;
    size_t edge_tile, word_tile, index_tile, groups;
    cl_kernel start, step;
    cl_mem hubs, reachable, bitmaps, queue, starts, counts, candidates, records, levels;
    trace_row trace[TRACE_ROWS];
} searcher_ocl;

static size_t array_bytes(size_t count) {
    return count * sizeof(uint32_t);
}

static size_t device_words(const graph *graph) {
    return 2 * bitmap_words(graph->vertices);
}

size_t pb_cl_bfs_memory(uint32_t vertices, size_t arcs, pb_bfs_method method) {
    const size_t candidates = min_size(arcs, SLICE_EDGES) * sizeof(cl_uint2);
    const size_t arrays = method == PB_BFS_TOPDOWN                           ? 1
                          : method == PB_BFS_HYBRID || method == PB_BFS_AUTO ? 3
                                                                             : 2;
    return arrays * array_bytes(vertices) + (size_t)vertices / 8 * 5 +
           (arrays > 1 ? candidates : 0);
}

static void send_hubs(searcher_ocl *searcher, uint32_t threads) {
    ocl_task *task = &searcher->task;
    const graph *graph = &searcher->graph;
    const size_t bitmap_bytes = array_bytes(device_words(graph));
    uint64_t *reachable =
        pb_workspace_new(bitmap_bytes + array_bytes(graph->vertices) + graph->vertices);
    if (!reachable) {
        ocl_task_reject(task, PB_ERROR_MEMORY);
        return;
    }
    uint32_t *hubs = (uint32_t *)reachable + device_words(graph);
    find_hubs(graph, hubs, reachable, (uint8_t *)(hubs + graph->vertices), threads);
    for (size_t v = 0; v < graph->vertices; v++)
        hubs[v] |= degree_of(graph->in, v) == 1 ? ONLY_NEIGHBOUR : 0;
    ocl_send(task, searcher->hubs, hubs, array_bytes(graph->vertices));
    ocl_send(task, searcher->reachable, reachable, bitmap_bytes);
    free(reachable);
}

/* The definitions that only one shape's kernels read. */
static void define_shape(const ocl_task *task, char *text, size_t room) {
    const device_bfs_tuning *sizes = &task->tuning->ocl.bfs;
    const size_t thin_levels = GPU_THIN_TURNS / max_size(sizes->gpu_thin_edges_per_item, 1);
    if (task->cpu_shape)
        snprintf(text, room,
                 "#define THIN_LEVELS %d\n#define DEBT_QUANTUM %zu\n#define LISTS_AHEAD %zu\n"
                 "#define MISSES_AHEAD %zu\n",
                 THIN_LEVELS, sizes->cpu_debt_quantum, sizes->cpu_lists_ahead,
                 sizes->cpu_misses_ahead);
    else
        snprintf(text, room,
                 "#define THIN_LEVELS %zu\n#define DEBT_QUANTUM %zu\n#define TEAM %zu\n",
                 min_size(thin_levels, THIN_LEVELS), sizes->gpu_debt_quantum,
                 min_size(sizes->gpu_team_size, task->group_size));
}

static void build_kernels(searcher_ocl *searcher) {
    ocl_task *task = &searcher->task;
    const device_bfs_tuning *sizes = &task->tuning->ocl.bfs;
    char for_shape[256];
    define_shape(task, for_shape, sizeof for_shape);
    cl_program program = ocl_build(
        task,
        OCL_FILES("kernels/common/group.cl", "kernels/common/ranges.cl", "kernels/bfs/search.cl",
                  "kernels/bfs/top_down.cl", "kernels/bfs/virtual_queue.cl",
                  "kernels/bfs/bottom_up.cl", "kernels/bfs/price.cl", "kernels/bfs/steering.cl"),
        "#define OFFSET uint\n#define SPLITS_EDGES %d\n#define GOES_BOTTOM_UP %d\n"
        "#define HAS_HUBS %d\n#define INDEX_TILE %zuU\n#define GATHER_TILE %zuU\n#define EDGE_TILE "
        "%zuU\n"
        "#define WORD_TILE %zuU\n#define SCAN_TILE (32 * WORD_TILE)\n#define SLICE %dU\n"
        "#define THIN_EDGES %zuU\n#define EDGE_SHARE %zu\n"
        "#define VERTEX_SHARE %zu\n#define WORDS_PER_FRONTIER_VERTEX %zu\n"
        "#define EDGES_PER_VERTEX %zu\n#define SAFE_PRICE %zu\n#define PRICE_DRAWS %zu\n%s",
        searcher->method != PB_BFS_TOPDOWN, goes_bottom_up(searcher->method), searcher->has_hubs,
        searcher->index_tile, ocl_tile(task, 1, sizes->cpu_gather_tile), searcher->edge_tile,
        searcher->word_tile, SLICE_EDGES,
        ocl_tile(task, sizes->gpu_thin_edges_per_item, sizes->cpu_thin_edges),
        sizes->bottom_up_edge_share, sizes->bottom_up_vertex_share,
        sizes->words_per_frontier_vertex, sizes->vertex_cost, sizes->safe_price, sizes->price_draws,
        for_shape);
    searcher->start = ocl_kernel(task, program, "bfs_start");
    searcher->step = ocl_kernel(task, program, "bfs_step");
}

/* A kernel's argument must be a buffer even where the method has no use for it. */
static cl_mem array_if(searcher_ocl *searcher, bool wanted, size_t count) {
    return ocl_buffer_new(&searcher->task, array_bytes(wanted ? count : 1));
}

static void init_searcher(searcher_ocl *searcher, uint32_t threads) {
    ocl_task *task = &searcher->task;
    const graph *graph = &searcher->graph;
    const device_bfs_tuning *sizes = &task->tuning->ocl.bfs;
    const size_t words = device_words(graph);
    ocl_set_groups(task, sizes->gpu_group_size);
    searcher->index_tile = ocl_tile(task, 1, sizes->cpu_index_tile);
    searcher->edge_tile = ocl_tile(task, sizes->gpu_edges_per_item, sizes->cpu_edge_tile);
    searcher->word_tile = ocl_fit_rows(
        task, (ocl_local_use){LOCAL_BYTES_PER_WORD, LOCAL_BYTES_PER_ITEM * task->group_size}, 1,
        divide_up(ocl_tile(task, sizes->gpu_vertices_per_item, sizes->cpu_vertex_tile), 32));
    const size_t edge_tiles = min_size(graph->arcs, SLICE_EDGES) / searcher->edge_tile + 1;
    const size_t per_unit =
        task->cpu_shape ? sizes->cpu_groups_per_unit : sizes->gpu_groups_per_unit;
    searcher->groups = min_size(max_size(edge_tiles, divide_up(words, searcher->word_tile)),
                                min_size(task->cl->compute_units * per_unit, MOST_GROUPS));
    build_kernels(searcher);
    const bool splits = searcher->method != PB_BFS_TOPDOWN;
    searcher->hubs = array_if(searcher, searcher->has_hubs, graph->vertices);
    searcher->reachable = array_if(searcher, goes_bottom_up(searcher->method), words);
    searcher->bitmaps = ocl_buffer_new(task, array_bytes(3 * words));
    searcher->queue = ocl_buffer_new(task, array_bytes(graph->vertices));
    searcher->starts = array_if(searcher, splits, graph->vertices);
    searcher->counts = array_if(searcher, splits, max_size(edge_tiles, searcher->groups));
    searcher->candidates = array_if(searcher, splits, 2 * edge_tiles * searcher->edge_tile);
    searcher->records = ocl_buffer_new(task, RECORDS * sizeof(record));
    searcher->levels = ocl_buffer_new(task, sizeof searcher->trace);
    if (searcher->has_hubs && task->status == PB_OK)
        send_hubs(searcher, threads);
}

static pb_status decide_on_hubs(searcher_ocl *searcher) {
    const device_bfs_tuning *sizes = &searcher->task.tuning->ocl.bfs;
    const bfs_tuning turning = {.bottom_up_edge_share = sizes->bottom_up_edge_share,
                                .bottom_up_vertex_share = sizes->bottom_up_vertex_share,
                                .bottom_up_least_edges = LEAST_TURNING_EDGES};
    return would_use_hubs(&turning, &searcher->graph, &searcher->has_hubs);
}

static void init_search(ocl_task *task, const void *request, const pb_options *options) {
    searcher_ocl *searcher = (searcher_ocl *)task;
    const pb_graph *graph = request;
    pb_status status = graph_init(&searcher->graph, graph, options);
    if (status == PB_OK)
        searcher->method = resolve_method(graph, options->bfs, PB_BFS_HYBRID);
    if (searcher->method == PB_BFS_HYBRID)
        status = decide_on_hubs(searcher);
    if (status == PB_OK)
        init_searcher(searcher, usable_threads(options->threads));
    else
        ocl_task_reject(task, status);
}

static const ocl_plan_type bfs_type = {sizeof(searcher_ocl), init_search};

pb_status pb_cl_bfs_new(pb_cl *cl, const pb_graph *graph, const pb_options *options,
                        pb_cl_plan **plan) {
    return ocl_plan_new(cl, &bfs_type, graph, options, plan);
}

static void report_levels(searcher_ocl *s, size_t count, pb_bfs_observer observer) {
    ASSERT(count <= TRACE_ROWS);
    ocl_fetch(&s->task, s->levels, s->trace, count * sizeof *s->trace);
    for (size_t i = 0; i < count && s->task.status == PB_OK; i++)
        bfs_observe(observer, s->trace[i].bottom_up, s->trace[i].frontier, s->trace[i].examined);
}

static void run_search(searcher_ocl *s, pb_cl_graph lists, uint32_t root, cl_mem labels,
                       bool wants_depths, pb_bfs_observer observer) {
    ocl_task *task = &s->task;
    const uint32_t vertices = s->graph.vertices;
    const device_bfs_tuning *sizes = &task->tuning->ocl.bfs;
    const uint32_t parent_mask = wants_depths ? 0 : UINT32_MAX;
    OCL_LAUNCH(task, s->start, divide_up(max_size(vertices, 2), s->index_tile),
               ARG_BUFFER(lists.offsets), ARG_BUFFER(lists.in_offsets), ARG_U32(vertices),
               ARG_U32(root), ARG_U32(parent_mask), ARG_BUFFER(s->reachable),
               ARG_BUFFER(s->bitmaps), ARG_BUFFER(labels), ARG_BUFFER(s->queue),
               ARG_BUFFER(s->records));
    size_t steps = 0;
    for (record last = {.task = 1}; last.task != 0 && task->status == PB_OK;) {
        const uint32_t first_level = last.level;
        const size_t batch =
            min_size(max_size(steps / 2, sizes->first_batch), sizes->largest_batch);
        for (const size_t end = steps + batch; steps < end; steps++)
            OCL_LAUNCH(task, s->step, s->groups, ARG_U32(steps % RECORDS + 1), ARG_U32(first_level),
                       ARG_U32(vertices), ARG_U32(parent_mask), ARG_BUFFER(lists.offsets),
                       ARG_BUFFER(lists.targets), ARG_BUFFER(lists.in_offsets),
                       ARG_BUFFER(lists.sources), ARG_BUFFER(s->hubs), ARG_BUFFER(s->reachable),
                       ARG_BUFFER(s->bitmaps), ARG_BUFFER(labels), ARG_BUFFER(s->queue),
                       ARG_BUFFER(s->starts), ARG_BUFFER(s->counts), ARG_BUFFER(s->candidates),
                       ARG_BUFFER(s->records), ARG_BUFFER(s->levels));
        record records[RECORDS] = {0};
        ocl_fetch(task, s->records, records, sizeof records);
        last = records[steps % RECORDS];
        if (observer.level && task->status == PB_OK)
            report_levels(s, last.level - first_level, observer);
    }
}

static pb_status search(pb_cl_plan *plan, const pb_cl_graph *graph, uint32_t root, cl_mem labels,
                        bool wants_depths, const pb_bfs_observer *observer) {
    searcher_ocl *searcher = (searcher_ocl *)plan;
    pb_status status = ocl_plan_check(plan, &bfs_type);
    if (status != PB_OK)
        return status;
    if (!graph || root >= searcher->graph.vertices)
        return ocl_reject(plan->cl, graph ? PB_ERROR_ROOT : PB_ERROR_NULL);
    pb_cl_graph lists =
        goes_bottom_up(searcher->method)
            ? *graph
            : (pb_cl_graph){graph->offsets, graph->targets, graph->offsets, graph->targets};
    const size_t offsets_bytes = array_bytes((size_t)searcher->graph.vertices + 1);
    const size_t ends_bytes = array_bytes(searcher->graph.arcs);
    const size_t word = sizeof(uint32_t);
    status = OCL_RUN_BEGIN(
        plan, {&labels, array_bytes(searcher->graph.vertices), word, true},
        {&lists.offsets, offsets_bytes, word, false}, {&lists.targets, ends_bytes, word, false},
        {&lists.in_offsets, offsets_bytes, word, false}, {&lists.sources, ends_bytes, word, false});
    if (status != PB_OK)
        return status;
    run_search(searcher, lists, root, labels, wants_depths,
               observer ? *observer : (pb_bfs_observer){0});
    return ocl_run_end(plan);
}

pb_status pb_cl_bfs(pb_cl_plan *plan, const pb_cl_graph *graph, uint32_t root, cl_mem parents,
                    const pb_bfs_observer *observer) {
    return search(plan, graph, root, parents, false, observer);
}

pb_status pb_cl_bfs_depths(pb_cl_plan *plan, const pb_cl_graph *graph, uint32_t root, cl_mem depths,
                           const pb_bfs_observer *observer) {
    return search(plan, graph, root, depths, true, observer);
}
