/* Breadth-first search on an OpenCL device. The host reads one small buffer for each level. */
#include "algos/bfs/direction.h"
#include "algos/bfs/hubs.h"
#include "algos/runtime/ocl_scan.h"

#include <stdlib.h>

enum {
    GPU_EDGES_PER_ITEM = 4,
    /* On a CPU: long enough to hide starting a work-item, and short enough to share out. */
    CPU_GATHER_TILE = 64,
    CPU_EDGE_TILE = 8192,
    CPU_WORD_TILE = 256,
    /* Edges between deduplications. It bounds the candidates' memory, and costs two launches. */
    SLICE_EDGES = 1 << 22,
};

/* As in kernels/bfs/search.cl. They wrap round, so only differences count. */
typedef struct {
    uint32_t queued, queued_edges, found, examined;
} totals;

typedef struct {
    cl_mem offsets, ends;
} ocl_adjacency;

typedef struct {
    ocl_task task;
    graph graph;
    pb_bfs_method method;
    size_t gather_tile, edge_tile, word_tile, slice;
    cl_kernel start, mark, gather, propose, deduplicate, bottom_up, queue_found;
    ocl_scan scan;
    cl_mem queue, visited[2], degrees[2], totals, candidates, counts, hubs, reachable;
    /* The caller's, in the search that is under way. */
    ocl_adjacency out, in;
    cl_mem parents;
} searcher_ocl;

typedef struct {
    searcher_ocl *searcher;
    pb_bfs_observer observer;
    totals before, now; /* the frontier is what was queued between them */
    cl_mem visited, spare, degrees, next_degrees;
} search;

/* As in kernels/bfs/bottom_up.cl: marks a hub that is its vertex's only in-neighbour. */
#define ONLY_NEIGHBOUR ((uint32_t)1 << 31)

#define ARG_LISTS(lists) ARG_BUFFER((lists).offsets), ARG_BUFFER((lists).ends)

static size_t array_bytes(size_t count) {
    return count * sizeof(uint32_t);
}

static size_t device_words(const graph *graph) {
    return 2 * bitmap_words(graph->vertices);
}

size_t pb_cl_bfs_memory(uint32_t vertices, size_t arcs, pb_bfs_method method) {
    if (method == PB_BFS_TOPDOWN)
        return 2 * array_bytes(vertices);
    return 6 * array_bytes(vertices) + min_size(arcs, SLICE_EDGES) * sizeof(cl_uint2);
}

static void init_bottom_up(searcher_ocl *searcher, uint32_t threads) {
    ocl_task *task = &searcher->task;
    const graph *graph = &searcher->graph;
    const size_t bitmap_bytes = array_bytes(device_words(graph));
    searcher->visited[1] = ocl_buffer_new(task, bitmap_bytes);
    searcher->reachable = ocl_buffer_new(task, bitmap_bytes);
    searcher->hubs = ocl_buffer_new(task, array_bytes(graph->vertices));
    if (task->status != PB_OK)
        return;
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

static void build_kernels(searcher_ocl *searcher) {
    ocl_task *task = &searcher->task;
    cl_program program =
        ocl_build(task,
                  OCL_FILES("kernels/common/group.cl", "kernels/common/ranges.cl",
                            "kernels/bfs/search.cl", "kernels/bfs/top_down.cl",
                            "kernels/bfs/virtual_queue.cl", "kernels/bfs/bottom_up.cl"),
                  "#define OFFSET uint\n#define GATHER_TILE %zuU\n#define EDGE_TILE %zuU\n"
                  "#define WORD_TILE %zuU\n",
                  searcher->gather_tile, searcher->edge_tile, searcher->word_tile);
    searcher->start = ocl_kernel(task, program, "bfs_start");
    searcher->mark = ocl_kernel(task, program, "bfs_mark");
    searcher->gather = ocl_kernel(task, program, "bfs_gather");
    searcher->propose = ocl_kernel(task, program, "bfs_propose");
    searcher->deduplicate = ocl_kernel(task, program, "bfs_deduplicate");
    searcher->bottom_up = ocl_kernel(task, program, "bfs_bottom_up");
    searcher->queue_found = ocl_kernel(task, program, "bfs_queue_found");
}

static void init_searcher(searcher_ocl *searcher, pb_bfs_method method, uint32_t threads) {
    ocl_task *task = &searcher->task;
    const graph *graph = &searcher->graph;
    searcher->method = method;
    searcher->gather_tile = ocl_tile(task, 1, CPU_GATHER_TILE);
    searcher->edge_tile = ocl_tile(task, GPU_EDGES_PER_ITEM, CPU_EDGE_TILE);
    searcher->word_tile = task->cpu_shape ? CPU_WORD_TILE : divide_up(task->group_size, 32);
    searcher->slice =
        round_up(max_size(min_size(graph->arcs, SLICE_EDGES), 1), searcher->edge_tile);
    build_kernels(searcher);
    const size_t vertex_bytes = array_bytes(graph->vertices);
    searcher->queue = ocl_buffer_new(task, vertex_bytes);
    searcher->visited[0] = ocl_buffer_new(task, array_bytes(device_words(graph)));
    searcher->totals = ocl_buffer_new(task, sizeof(totals));
    searcher->degrees[0] =
        ocl_buffer_new(task, method == PB_BFS_TOPDOWN ? array_bytes(1) : vertex_bytes);
    if (method == PB_BFS_TOPDOWN)
        return;
    searcher->degrees[1] = ocl_buffer_new(task, vertex_bytes);
    searcher->candidates = ocl_buffer_new(task, searcher->slice * sizeof(cl_uint2));
    searcher->counts = ocl_buffer_new(task, array_bytes(searcher->slice / searcher->edge_tile));
    ocl_scan_init(&searcher->scan, task, sizeof(uint32_t), graph->vertices);
    if (method == PB_BFS_HYBRID)
        init_bottom_up(searcher, threads);
}

pb_status pb_cl_bfs_new(pb_cl *cl, const pb_graph *graph, const pb_options *options,
                        pb_cl_plan **plan) {
    pb_options chosen;
    pb_status status = ocl_plan_begin(cl, TASK_BFS, sizeof(searcher_ocl), options, &chosen, plan);
    if (status != PB_OK)
        return status;
    searcher_ocl *searcher = (searcher_ocl *)*plan;
    status = chosen.bfs == PB_BFS_DIRECT ? PB_ERROR_UNSUPPORTED
                                         : graph_init(&searcher->graph, graph, chosen.bfs);
    if (status != PB_OK)
        ocl_task_reject(*plan, status);
    else if (chosen.bfs != PB_BFS_AUTO)
        init_searcher(searcher, chosen.bfs, chosen.threads);
    else
        init_searcher(searcher, graph->in_offsets ? PB_BFS_HYBRID : PB_BFS_VIRTUAL_QUEUE,
                      chosen.threads);
    return OCL_PLAN_END(cl, plan, pb_cl_bfs_new(cl, graph, options, plan));
}

/* After a failure nothing changes, which ends the search. */
static void read_totals(search *search) {
    search->before = search->now;
    ocl_fetch(&search->searcher->task, search->searcher->totals, &search->now, sizeof search->now);
}

static uint32_t frontier_size(const search *search) {
    return search->now.queued - search->before.queued;
}

static uint32_t frontier_edges(const search *search) {
    return search->now.queued_edges - search->before.queued_edges;
}

static void swap_buffers(cl_mem *a, cl_mem *b) {
    const cl_mem first = *a;
    *a = *b;
    *b = first;
}

static void gather_level(search *search) {
    searcher_ocl *s = search->searcher;
    const uint32_t first = search->before.queued;
    const uint32_t size = frontier_size(search);
    OCL_LAUNCH(&s->task, s->mark, ocl_indexed(&s->task, size), ARG_BUFFER(s->queue), ARG_U32(first),
               ARG_U32(size), ARG_BUFFER(search->visited));
    OCL_LAUNCH(&s->task, s->gather, ocl_tiled(&s->task, size, s->gather_tile), ARG_LISTS(s->out),
               ARG_BUFFER(s->queue), ARG_U32(first), ARG_U32(size), ARG_BUFFER(search->visited),
               ARG_BUFFER(s->parents), ARG_BUFFER(s->totals));
    read_totals(search);
    bfs_observe(search->observer, false, size, search->now.examined - search->before.examined);
}

static void virtual_level(search *search) {
    searcher_ocl *s = search->searcher;
    const uint32_t size = frontier_size(search);
    const size_t edges = frontier_edges(search);
    bfs_observe(search->observer, false, size, edges);
    ocl_scan_run(&s->scan, search->degrees, size);
    for (size_t first = 0; first < edges; first += s->slice) {
        const size_t end = min_size(first + s->slice, edges);
        const size_t items = ocl_tiled(&s->task, end - first, s->edge_tile);
        OCL_LAUNCH(&s->task, s->propose, items, ARG_LISTS(s->out), ARG_BUFFER(s->queue),
                   ARG_U32(search->before.queued), ARG_U32(size), ARG_BUFFER(search->degrees),
                   ARG_U32(first), ARG_U32(end), ARG_BUFFER(search->visited),
                   ARG_BUFFER(s->parents), ARG_BUFFER(s->candidates), ARG_BUFFER(s->counts));
        OCL_LAUNCH(&s->task, s->deduplicate, items, ARG_BUFFER(s->out.offsets),
                   ARG_BUFFER(s->candidates), ARG_BUFFER(s->counts), ARG_BUFFER(s->parents),
                   ARG_BUFFER(search->visited), ARG_BUFFER(s->queue), ARG_U32(search->now.queued),
                   ARG_BUFFER(search->next_degrees), ARG_BUFFER(s->totals));
    }
    swap_buffers(&search->degrees, &search->next_degrees);
    read_totals(search);
}

static void bottom_up_levels(search *search) {
    searcher_ocl *s = search->searcher;
    const size_t words = device_words(&s->graph);
    uint32_t frontier = frontier_size(search);
    for (bool staying = true; staying;) {
        OCL_LAUNCH(&s->task, s->bottom_up, ocl_tiled(&s->task, words, s->word_tile),
                   ARG_LISTS(s->in), ARG_U32(words), ARG_BUFFER(s->hubs), ARG_BUFFER(s->reachable),
                   ARG_BUFFER(search->visited), ARG_BUFFER(search->spare), ARG_BUFFER(s->parents),
                   ARG_BUFFER(s->totals));
        swap_buffers(&search->visited, &search->spare);
        read_totals(search);
        bfs_observe(search->observer, true, frontier,
                    search->now.examined - search->before.examined);
        const uint32_t found = search->now.found - search->before.found;
        staying = found && should_stay_bottom_up(&s->graph, found, frontier);
        frontier = found;
    }
    if (frontier == 0)
        return;
    OCL_LAUNCH(&s->task, s->queue_found, ocl_indexed(&s->task, words), ARG_BUFFER(s->out.offsets),
               ARG_U32(words), ARG_BUFFER(search->visited), ARG_BUFFER(search->spare),
               ARG_BUFFER(s->queue), ARG_U32(search->now.queued), ARG_BUFFER(search->degrees),
               ARG_BUFFER(s->totals));
    read_totals(search);
}

static void run_search(searcher_ocl *s, uint32_t root, pb_bfs_observer observer) {
    const graph *graph = &s->graph;
    search search = {s,
                     observer,
                     .now = {.queued = 1, .queued_edges = degree_of(graph->out, root)},
                     s->visited[0],
                     s->visited[1],
                     s->degrees[0],
                     s->degrees[1]};
    OCL_LAUNCH(&s->task, s->start, ocl_indexed(&s->task, max_size(graph->vertices, 2)),
               ARG_BUFFER(s->out.offsets), ARG_U32(graph->vertices), ARG_U32(root),
               ARG_BUFFER(s->parents), ARG_BUFFER(search.visited), ARG_BUFFER(s->queue),
               ARG_BUFFER(search.degrees), ARG_BUFFER(s->totals));
    for (size_t previous = 0; frontier_size(&search) > 0;) {
        const size_t size = frontier_size(&search);
        const size_t unexplored = graph->arcs - search.before.queued_edges;
        const bool turns = s->method == PB_BFS_HYBRID && size > previous &&
                           frontier_edges(&search) > bottom_up_from(graph, unexplored);
        (turns                         ? bottom_up_levels
         : s->method == PB_BFS_TOPDOWN ? gather_level
                                       : virtual_level)(&search);
        previous = turns ? SIZE_MAX : size;
    }
}

pb_status pb_cl_bfs(pb_cl_plan *plan, const pb_cl_graph *graph, uint32_t root, cl_mem parents,
                    const pb_bfs_observer *observer) {
    searcher_ocl *searcher = (searcher_ocl *)plan;
    pb_status status = ocl_plan_check(plan, TASK_BFS);
    if (status != PB_OK)
        return status;
    if (!graph || root >= searcher->graph.vertices)
        return ocl_reject(plan->cl, graph ? PB_ERROR_ROOT : PB_ERROR_NULL);
    searcher->parents = parents;
    searcher->in = searcher->out = (ocl_adjacency){graph->offsets, graph->targets};
    if (searcher->method == PB_BFS_HYBRID)
        searcher->in = (ocl_adjacency){graph->in_offsets, graph->sources};
    const size_t offsets_bytes = array_bytes((size_t)searcher->graph.vertices + 1);
    const size_t ends_bytes = array_bytes(searcher->graph.arcs);
    status =
        OCL_CHECK_BUFFERS(plan, {parents, array_bytes(searcher->graph.vertices)},
                          {searcher->out.offsets, offsets_bytes}, {searcher->out.ends, ends_bytes},
                          {searcher->in.offsets, offsets_bytes}, {searcher->in.ends, ends_bytes});
    if (status != PB_OK)
        return status;
    run_search(searcher, root, observer ? *observer : (pb_bfs_observer){0});
    return plan->status;
}
