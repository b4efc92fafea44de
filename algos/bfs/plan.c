/* The public calls that search on the CPU, and where they put their memory. */
#include "algos/bfs/queue.h"
#include "algos/bfs/searcher.h"
#include "algos/runtime/options.h"
#include "algos/runtime/workspace.h"

#include <stdlib.h>

/* A call that is given no workspace takes one of up to this size from the stack. */
enum { STACK_BYTES = 8192 };
/* malloc() recycles a smaller one. From 32 MiB on, glibc maps fresh pages for every call. */
#define REUSE_BELOW_BYTES (31 * MIB)

/* Its searcher has no workspace. Its index, if it has one, lies in `memory`. */
struct pb_bfs_plan {
    searcher searcher;
    void *memory;
    const pb_profile *profile; /* that has the searcher's tuning, or NULL */
};

/* Hands out arrays one after another. With no memory, it only adds up the bytes. */
typedef struct {
    uint8_t *memory;
    size_t bytes;
} arena;

/* The extra line keeps arrays of the same size out of the same cache sets. */
static void *carve(arena *arena, size_t count, size_t item_bytes) {
    void *start = arena->memory ? arena->memory + arena->bytes : NULL;
    arena->bytes += round_up(count * item_bytes, CACHE_LINE) + CACHE_LINE;
    return start;
}

static size_t lay_out_index(searcher *searcher, void *memory) {
    const size_t vertices = searcher->graph.vertices;
    arena arena = {memory, 0};
    hub_index *index = &searcher->index;
    index->reachable = carve(&arena, bitmap_words(vertices), sizeof(uint64_t));
    index->hubs = carve(&arena, vertices, sizeof(uint32_t));
    index->words = carve(&arena, bitmap_words(vertices), sizeof(word_lists));
    index->short_lists = carve(&arena, vertices, sizeof(short_list));
    return arena.bytes;
}

/* The queue comes first, so that a search can start before the rest has been laid out. */
ALWAYS_INLINE size_t lay_out_workspace(searcher *searcher, void *memory) {
    const size_t vertices = searcher->graph.vertices;
    const size_t words = bitmap_words(vertices);
    const size_t threads = searcher->threads;
    const bool turns = goes_bottom_up(searcher->method);
    const bool splits = searcher->method != PB_BFS_TOPDOWN && threads > 1;
    arena arena = {memory, 0};
    searcher->queue = carve(&arena, vertices + 1, sizeof(uint32_t));
    searcher->tallies = carve(&arena, threads, sizeof(tally_pair));
    searcher->visited[0] = carve(&arena, words, sizeof(uint64_t));
    for (size_t i = 1; i < COUNT_OF(searcher->visited); i++)
        searcher->visited[i] = carve(&arena, turns ? words : 0, sizeof(uint64_t));
    if (!searcher->index.hubs)
        searcher->index.reachable = carve(&arena, turns ? words : 0, sizeof(uint64_t));
    if (threads == 1)
        return arena.bytes;
    searcher->mailboxes = carve(&arena, splits ? threads : 0, sizeof(mailbox));
    searcher->edge_starts = carve(&arena, splits ? vertices + 1 : 0, sizeof(uint32_t));
    searcher->thin_frontiers =
        carve(&arena, 2 * threads * thin_capacity(&searcher->graph), sizeof(uint32_t));
    return arena.bytes;
}

static pb_status build_index(pb_bfs_plan *plan, const pb_options *options) {
    searcher *searcher = &plan->searcher;
    const graph *graph = &searcher->graph;
    bool wanted = false;
    const pb_status status = would_use_hubs(searcher->tuning, graph, &wanted);
    if (!wanted)
        return status;
    plan->memory = pb_workspace_new(lay_out_index(searcher, NULL));
    uint8_t *scratch = plan->memory ? pb_workspace_new(graph->vertices) : NULL;
    if (!scratch)
        return PB_ERROR_MEMORY;
    lay_out_index(searcher, plan->memory);
    hub_index_build(graph, searcher->index, scratch, usable_threads(searcher->threads));
    free(scratch);
    for (size_t word = 0; word < bitmap_words(graph->vertices); word++)
        searcher->reachable += count_bits(searcher->index.reachable[word]);
    pb_options chosen;
    options_resolve(options, &chosen);
    searcher->isa = allowed_isa(&chosen) & ISA_AVX2;
    return PB_OK;
}

/* Checks the arguments, and fills in all but the index and the workspace. */
ALWAYS_INLINE pb_status searcher_init(searcher *searcher, const pb_graph *graph,
                                      const pb_options *options, pb_bfs_method usual) {
    pb_options chosen = {.threads = 1};
    if (options && !options_resolve(options, &chosen))
        return PB_ERROR_OPTIONS;
    const pb_status status = graph_init(&searcher->graph, graph, &chosen);
    if (status != PB_OK)
        return status;
    searcher->tuning = &options_tuning(&chosen)->bfs;
    searcher->method = resolve_method(graph, chosen.bfs, usual);
    searcher->threads = searcher->graph.arcs < searcher->tuning->parallel_edges
                            ? 1
                            : (uint32_t)min_size(chosen.threads, MAX_TEAM);
    searcher->isa = 0;
    searcher->index = (hub_index){0};
    searcher->reachable = 0;
    return PB_OK;
}

/* What a run is asked for. */
typedef struct {
    uint32_t root, *labels;
    bool wants_depths;
    const pb_bfs_observer *observer;
} request;

ALWAYS_INLINE void search_in(searcher *own, request wanted, void *memory) {
    const pb_bfs_observer observer = wanted.observer ? *wanted.observer : (pb_bfs_observer){0};
    search_start start = {0};
    const bool starts_alone =
        own->threads == 1 || own->graph.vertices < own->tuning->team_start_vertices;
    if (starts_alone && !own->index.hubs && !observer.level) {
        start = start_plainly(&own->graph, wanted.root, wanted.labels, wanted.wants_depths, memory,
                              own->tuning->wide_from);
        if (start.frontier == 0)
            return;
    }
    lay_out_workspace(own, memory);
    searcher_run(own, wanted.root, wanted.labels, wanted.wants_depths, observer, start);
}

/* `own` is a copy of a plan's searcher, which gets the workspace. The queue is written in order and
 * gains nothing from huge pages, so memory that malloc() has kept is better than fresh ones. */
ALWAYS_INLINE pb_status run(searcher *own, request wanted, void *workspace,
                            size_t workspace_bytes) {
    if (!wanted.labels || wanted.root >= own->graph.vertices)
        return wanted.labels ? PB_ERROR_ROOT : PB_ERROR_NULL;
    uint32_t on_stack[STACK_BYTES / sizeof(uint32_t)];
    if (!workspace && !wanted.observer &&
        own->graph.vertices < min_size(own->tuning->plain_below_vertices, COUNT_OF(on_stack))) {
        plain_search(&own->graph, wanted.root, wanted.labels, wanted.wants_depths, on_stack);
        return PB_OK;
    }
    const size_t bytes = workspace_request(lay_out_workspace(own, NULL));
    if (workspace && workspace_bytes < bytes)
        return PB_ERROR_BUFFER;
    void *allocated = NULL;
    if (!workspace && bytes <= sizeof on_stack)
        workspace = on_stack;
    else if (!workspace)
        workspace = allocated = bytes < REUSE_BELOW_BYTES ? malloc(bytes) : pb_workspace_new(bytes);
    if (!workspace)
        return PB_ERROR_MEMORY;
    search_in(own, wanted, workspace_start(workspace));
    if (allocated)
        free(allocated);
    return PB_OK;
}

static pb_status search_once(const pb_graph *graph, uint32_t root, uint32_t *labels,
                             bool wants_depths, const pb_options *options) {
    pb_bfs_plan plan;
    plan.memory = NULL;
    pb_status status = searcher_init(&plan.searcher, graph, options, PB_BFS_DIRECT);
    if (status == PB_OK && plan.searcher.method == PB_BFS_HYBRID)
        status = build_index(&plan, options);
    if (status == PB_OK)
        status = run(&plan.searcher, (request){root, labels, wants_depths, NULL}, NULL, 0);
    if (plan.memory)
        free(plan.memory);
    return status;
}

pb_status pb_bfs(const pb_graph *graph, uint32_t root, uint32_t *parents,
                 const pb_options *options) {
    return search_once(graph, root, parents, false, options);
}

pb_status pb_bfs_depths(const pb_graph *graph, uint32_t root, uint32_t *depths,
                        const pb_options *options) {
    return search_once(graph, root, depths, true, options);
}

pb_status pb_bfs_plan_new(const pb_graph *graph, const pb_options *options, pb_bfs_plan **plan) {
    if (!plan)
        return PB_ERROR_NULL;
    if (!(*plan = calloc(1, sizeof **plan)))
        return PB_ERROR_MEMORY;
    pb_status status = searcher_init(&(*plan)->searcher, graph, options, PB_BFS_HYBRID);
    if (status == PB_OK && (*plan)->searcher.method == PB_BFS_HYBRID)
        status = build_index(*plan, options);
    pb_options chosen;
    if (status == PB_OK && options_resolve(options, &chosen)) {
        (*plan)->profile = profile_hold(chosen.profile);
    } else {
        pb_bfs_plan_free(*plan);
        *plan = NULL;
    }
    return status;
}

size_t pb_bfs_workspace(const pb_bfs_plan *plan) {
    if (!plan)
        return 0;
    searcher copy = plan->searcher;
    return workspace_request(lay_out_workspace(&copy, NULL));
}

size_t pb_bfs_memory(uint32_t vertices, const pb_options *options) {
    pb_options chosen;
    if (!options_resolve(options, &chosen))
        return 0;
    searcher sizes = {.graph.vertices = vertices,
                      .method = chosen.bfs == PB_BFS_AUTO ? PB_BFS_HYBRID : chosen.bfs,
                      .threads = (uint32_t)min_size(chosen.threads, MAX_TEAM)};
    return (sizes.method == PB_BFS_HYBRID ? lay_out_index(&sizes, NULL) : 0) +
           workspace_request(lay_out_workspace(&sizes, NULL));
}

uint32_t pb_bfs_isa(const pb_bfs_plan *plan) {
    return plan ? plan->searcher.isa : 0;
}

static pb_status run_plan(const pb_bfs_plan *plan, uint32_t root, uint32_t *labels,
                          bool wants_depths, void *workspace, size_t workspace_bytes,
                          const pb_bfs_observer *observer) {
    if (!plan)
        return PB_ERROR_NULL;
    searcher own = plan->searcher;
    return run(&own, (request){root, labels, wants_depths, observer}, workspace, workspace_bytes);
}

pb_status pb_bfs_run(const pb_bfs_plan *plan, uint32_t root, uint32_t *parents, void *workspace,
                     size_t workspace_bytes, const pb_bfs_observer *observer) {
    return run_plan(plan, root, parents, false, workspace, workspace_bytes, observer);
}

pb_status pb_bfs_run_depths(const pb_bfs_plan *plan, uint32_t root, uint32_t *depths,
                            void *workspace, size_t workspace_bytes,
                            const pb_bfs_observer *observer) {
    return run_plan(plan, root, depths, true, workspace, workspace_bytes, observer);
}

void pb_bfs_plan_free(pb_bfs_plan *plan) {
    if (!plan)
        return;
    profile_release(plan->profile);
    free(plan->memory);
    free(plan);
}
