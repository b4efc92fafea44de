#include "algos/bfs/searcher_ocl.h"

#include "algos/bfs/digest.h"
#include "algos/bfs/direction.h"
#include "algos/runtime/memory.h"
#include "algos/runtime/text.h"

#include <omp.h>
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
    const searcher_ocl *searcher;
    bfs_observer observer;
    totals before, now; /* the frontier is what was queued between them */
    ocl_buffer visited, spare, degrees, next_degrees;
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

size_t searcher_ocl_bytes(bfs_method method, const graph *graph, bool copies) {
    const size_t lists = array_bytes(graph->vertices + 1 + graph->arcs);
    const size_t copied =
        (method == BFS_HYBRID && graph->directed ? 2 : 1) * lists + array_bytes(graph->vertices);
    return (copies ? copied : 0) + array_bytes(graph->vertices) * (method == BFS_TOPDOWN ? 2 : 6) +
           (method == BFS_TOPDOWN ? 0 : min_size(graph->arcs, SLICE_EDGES) * sizeof(cl_uint2));
}

static ocl_adjacency place_lists(ocl_task *task, const graph *graph, adjacency lists) {
    const bool wrap = ocl_prefers_host_memory(task->device);
    const ocl_buffer offsets =
        ocl_buffer_new(task, array_bytes(graph->vertices + 1), wrap ? (void *)lists.offsets : NULL);
    return (ocl_adjacency){
        offsets, ocl_buffer_new(task, array_bytes(graph->arcs), wrap ? (void *)lists.ends : NULL)};
}

static void init_bottom_up(searcher_ocl *searcher) {
    ocl_task *task = searcher->task;
    const graph *graph = &searcher->graph;
    const size_t bitmap_bytes = array_bytes(device_words(graph));
    searcher->in = graph->directed ? place_lists(task, graph, graph->in) : searcher->out;
    searcher->visited[1] = ocl_buffer_new(task, bitmap_bytes, NULL);
    searcher->reachable = ocl_buffer_new(task, bitmap_bytes, NULL);
    searcher->hubs = ocl_buffer_new(task, array_bytes(graph->vertices), NULL);
    uint64_t *reachable =
        task->failed ? NULL
                     : buffer_new(bitmap_bytes + array_bytes(graph->vertices) + graph->vertices,
                                  &task->error);
    task->failed = !reachable;
    if (!reachable)
        return;
    uint32_t *hubs = (uint32_t *)reachable + device_words(graph);
    find_hubs(graph, hubs, reachable, (uint8_t *)(hubs + graph->vertices),
              (uint32_t)omp_get_num_procs());
    for (size_t v = 0; v < graph->vertices; v++)
        hubs[v] |= degree_of(graph->in, v) == 1 ? ONLY_NEIGHBOUR : 0;
    ocl_write(task, searcher->hubs, hubs, 0, array_bytes(graph->vertices));
    ocl_write(task, searcher->reachable, reachable, 0, bitmap_bytes);
    clFinish(task->device->queue);
    free(reachable);
}

static void build_kernels(searcher_ocl *searcher) {
    ocl_task *task = searcher->task;
    char *defines =
        text_new("#define OFFSET uint\n#define GATHER_TILE %zuU\n#define EDGE_TILE %zuU\n"
                 "#define WORD_TILE %zuU\n",
                 searcher->gather_tile, searcher->edge_tile, searcher->word_tile);
    cl_program program =
        ocl_build(task, defines,
                  OCL_FILES("kernels/common/group.cl", "kernels/common/ranges.cl",
                            "kernels/bfs/search.cl", "kernels/bfs/top_down.cl",
                            "kernels/bfs/virtual_queue.cl", "kernels/bfs/bottom_up.cl"));
    free(defines);
    searcher->start = ocl_kernel(task, program, "bfs_start");
    searcher->mark = ocl_kernel(task, program, "bfs_mark");
    searcher->gather = ocl_kernel(task, program, "bfs_gather");
    searcher->propose = ocl_kernel(task, program, "bfs_propose");
    searcher->deduplicate = ocl_kernel(task, program, "bfs_deduplicate");
    searcher->bottom_up = ocl_kernel(task, program, "bfs_bottom_up");
    searcher->queue_found = ocl_kernel(task, program, "bfs_queue_found");
}

void searcher_ocl_init(searcher_ocl *searcher, ocl_task *task, const graph *graph,
                       bfs_method method, uint32_t *parents) {
    const bool cpu_shaped = task->device->shape == SHAPE_CPU;
    *searcher =
        (searcher_ocl){.task = task,
                       .graph = *graph,
                       .method = method,
                       .gather_tile = ocl_tile(task, 1, CPU_GATHER_TILE),
                       .edge_tile = ocl_tile(task, GPU_EDGES_PER_ITEM, CPU_EDGE_TILE),
                       .word_tile = cpu_shaped ? CPU_WORD_TILE : divide_up(task->group_size, 32)};
    searcher->slice =
        round_up(max_size(min_size(graph->arcs, SLICE_EDGES), 1), searcher->edge_tile);
    build_kernels(searcher);
    const size_t vertex_bytes = array_bytes(graph->vertices);
    searcher->out = place_lists(task, graph, graph->out);
    searcher->parents =
        ocl_buffer_new(task, vertex_bytes, ocl_prefers_host_memory(task->device) ? parents : NULL);
    searcher->queue = ocl_buffer_new(task, vertex_bytes, NULL);
    searcher->visited[0] = ocl_buffer_new(task, array_bytes(device_words(graph)), NULL);
    searcher->totals = ocl_buffer_new(task, sizeof(totals), NULL);
    searcher->degrees[0] =
        ocl_buffer_new(task, method == BFS_TOPDOWN ? array_bytes(1) : vertex_bytes, NULL);
    if (method == BFS_TOPDOWN)
        return;
    searcher->degrees[1] = ocl_buffer_new(task, vertex_bytes, NULL);
    searcher->candidates = ocl_buffer_new(task, searcher->slice * sizeof(cl_uint2), NULL);
    searcher->counts =
        ocl_buffer_new(task, array_bytes(searcher->slice / searcher->edge_tile), NULL);
    ocl_scan_init(&searcher->scan, task, sizeof(uint32_t), graph->vertices);
    if (method == BFS_HYBRID)
        init_bottom_up(searcher);
}

static void upload_lists(const searcher_ocl *searcher, ocl_adjacency to, adjacency from) {
    ocl_write(searcher->task, to.offsets, from.offsets, 0,
              array_bytes(searcher->graph.vertices + 1));
    ocl_write(searcher->task, to.ends, from.ends, 0, array_bytes(searcher->graph.arcs));
}

void searcher_ocl_upload(const searcher_ocl *searcher) {
    upload_lists(searcher, searcher->out, searcher->graph.out);
    if (searcher->method == BFS_HYBRID && searcher->graph.directed)
        upload_lists(searcher, searcher->in, searcher->graph.in);
}

/* After a failure nothing changes, which ends the search. */
static void read_totals(search *search) {
    search->before = search->now;
    ocl_fetch(search->searcher->task, search->searcher->totals, &search->now, sizeof search->now);
}

static uint32_t frontier_size(const search *search) {
    return search->now.queued - search->before.queued;
}

static uint32_t frontier_edges(const search *search) {
    return search->now.queued_edges - search->before.queued_edges;
}

static void swap_buffers(ocl_buffer *a, ocl_buffer *b) {
    const ocl_buffer first = *a;
    *a = *b;
    *b = first;
}

static void gather_level(search *search) {
    const searcher_ocl *s = search->searcher;
    const uint32_t first = search->before.queued;
    const uint32_t size = frontier_size(search);
    OCL_LAUNCH(s->task, s->mark, ocl_indexed(s->task, size), ARG_BUFFER(s->queue), ARG_U32(first),
               ARG_U32(size), ARG_BUFFER(search->visited));
    OCL_LAUNCH(s->task, s->gather, ocl_tiled(s->task, size, s->gather_tile), ARG_LISTS(s->out),
               ARG_BUFFER(s->queue), ARG_U32(first), ARG_U32(size), ARG_BUFFER(search->visited),
               ARG_BUFFER(s->parents), ARG_BUFFER(s->totals));
    read_totals(search);
    bfs_observe(search->observer, false, size, search->now.examined - search->before.examined);
}

static void virtual_level(search *search) {
    const searcher_ocl *s = search->searcher;
    const uint32_t size = frontier_size(search);
    const size_t edges = frontier_edges(search);
    bfs_observe(search->observer, false, size, edges);
    ocl_scan_run(&s->scan, search->degrees, size);
    for (size_t first = 0; first < edges; first += s->slice) {
        const size_t end = min_size(first + s->slice, edges);
        const size_t items = ocl_tiled(s->task, end - first, s->edge_tile);
        OCL_LAUNCH(s->task, s->propose, items, ARG_LISTS(s->out), ARG_BUFFER(s->queue),
                   ARG_U32(search->before.queued), ARG_U32(size), ARG_BUFFER(search->degrees),
                   ARG_U32(first), ARG_U32(end), ARG_BUFFER(search->visited),
                   ARG_BUFFER(s->parents), ARG_BUFFER(s->candidates), ARG_BUFFER(s->counts));
        OCL_LAUNCH(s->task, s->deduplicate, items, ARG_BUFFER(s->out.offsets),
                   ARG_BUFFER(s->candidates), ARG_BUFFER(s->counts), ARG_BUFFER(s->parents),
                   ARG_BUFFER(search->visited), ARG_BUFFER(s->queue), ARG_U32(search->now.queued),
                   ARG_BUFFER(search->next_degrees), ARG_BUFFER(s->totals));
    }
    swap_buffers(&search->degrees, &search->next_degrees);
    read_totals(search);
}

static void bottom_up_levels(search *search) {
    const searcher_ocl *s = search->searcher;
    const size_t words = device_words(&s->graph);
    uint32_t frontier = frontier_size(search);
    for (bool staying = true; staying;) {
        OCL_LAUNCH(s->task, s->bottom_up, ocl_tiled(s->task, words, s->word_tile), ARG_LISTS(s->in),
                   ARG_U32(words), ARG_BUFFER(s->hubs), ARG_BUFFER(s->reachable),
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
    OCL_LAUNCH(s->task, s->queue_found, ocl_indexed(s->task, words), ARG_BUFFER(s->out.offsets),
               ARG_U32(words), ARG_BUFFER(search->visited), ARG_BUFFER(search->spare),
               ARG_BUFFER(s->queue), ARG_U32(search->now.queued), ARG_BUFFER(search->degrees),
               ARG_BUFFER(s->totals));
    read_totals(search);
}

void searcher_ocl_run(const searcher_ocl *s, uint32_t root, bfs_observer observer) {
    const graph *graph = &s->graph;
    search search = {s,
                     observer,
                     .now = {.queued = 1, .queued_edges = degree_of(graph->out, root)},
                     s->visited[0],
                     s->visited[1],
                     s->degrees[0],
                     s->degrees[1]};
    OCL_LAUNCH(s->task, s->start, ocl_indexed(s->task, max_size(graph->vertices, 2)),
               ARG_BUFFER(s->out.offsets), ARG_U32(graph->vertices), ARG_U32(root),
               ARG_BUFFER(s->parents), ARG_BUFFER(search.visited), ARG_BUFFER(s->queue),
               ARG_BUFFER(search.degrees), ARG_BUFFER(s->totals));
    for (size_t previous = 0; frontier_size(&search) > 0;) {
        const size_t size = frontier_size(&search);
        const size_t unexplored = graph->arcs - search.before.queued_edges;
        const bool turns = s->method == BFS_HYBRID && size > previous &&
                           frontier_edges(&search) > bottom_up_from(graph, unexplored);
        (turns                      ? bottom_up_levels
         : s->method == BFS_TOPDOWN ? gather_level
                                    : virtual_level)(&search);
        previous = turns ? SIZE_MAX : size;
    }
}
