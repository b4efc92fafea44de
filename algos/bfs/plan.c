/* The public calls that search on the CPU, and where they put their memory. */
#include "algos/bfs/searcher.h"
#include "algos/runtime/options.h"
#include "algos/runtime/tuning.h"
#include "algos/runtime/workspace.h"

#include <stdlib.h>

/* Its searcher has no workspace. Its index, if it has one, lies in `memory`. */
struct pb_bfs_plan {
    searcher searcher;
    void *memory;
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

/* What most searches touch comes first, so that it shares few pages. */
static size_t lay_out_workspace(searcher *searcher, void *memory) {
    const size_t vertices = searcher->graph.vertices;
    const size_t words = bitmap_words(vertices);
    const size_t threads = searcher->threads;
    const bool turns = goes_bottom_up(searcher->method);
    const bool splits = searcher->method != PB_BFS_TOPDOWN && threads > 1;
    arena arena = {memory, 0};
    searcher->tallies = carve(&arena, threads, sizeof(tally_pair));
    searcher->visited[0] = carve(&arena, words, sizeof(uint64_t));
    for (size_t i = 1; i < COUNT_OF(searcher->visited); i++)
        searcher->visited[i] = carve(&arena, turns ? words : 0, sizeof(uint64_t));
    if (!searcher->index.hubs)
        searcher->index.reachable = carve(&arena, turns ? words : 0, sizeof(uint64_t));
    searcher->mailboxes = carve(&arena, splits ? threads : 0, sizeof(mailbox));
    searcher->queue = carve(&arena, vertices + 1, sizeof(uint32_t));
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
    searcher->isa = allowed_isa(options) & ISA_AVX2;
    return PB_OK;
}

/* Free the memory either way. */
static pb_status plan_init(pb_bfs_plan *plan, const pb_graph *graph, const pb_options *options,
                           pb_bfs_method usual) {
    *plan = (pb_bfs_plan){.searcher.tuning = &machine_tuning()->bfs};
    searcher *searcher = &plan->searcher;
    pb_options chosen;
    const pb_status status = options_resolve(options, &chosen)
                                 ? graph_init(&searcher->graph, graph, chosen.bfs)
                                 : PB_ERROR_OPTIONS;
    if (status != PB_OK)
        return status;
    searcher->method = resolve_method(graph, chosen.bfs, usual);
    const bool is_small = searcher->graph.arcs < searcher->tuning->parallel_edges;
    searcher->threads = is_small ? 1 : (uint32_t)min_size(chosen.threads, MAX_TEAM);
    return searcher->method == PB_BFS_HYBRID ? build_index(plan, &chosen) : PB_OK;
}

pb_status pb_bfs(const pb_graph *graph, uint32_t root, uint32_t *parents,
                 const pb_options *options) {
    pb_bfs_plan plan;
    pb_status status = plan_init(&plan, graph, options, PB_BFS_DIRECT);
    if (status == PB_OK)
        status = pb_bfs_run(&plan, root, parents, NULL, 0, NULL);
    free(plan.memory);
    return status;
}

pb_status pb_bfs_plan_new(const pb_graph *graph, const pb_options *options, pb_bfs_plan **plan) {
    if (!plan)
        return PB_ERROR_NULL;
    if (!(*plan = malloc(sizeof **plan)))
        return PB_ERROR_MEMORY;
    const pb_status status = plan_init(*plan, graph, options, PB_BFS_HYBRID);
    if (status != PB_OK) {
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

pb_status pb_bfs_run(const pb_bfs_plan *plan, uint32_t root, uint32_t *parents, void *workspace,
                     size_t workspace_bytes, const pb_bfs_observer *observer) {
    if (!plan || !parents)
        return PB_ERROR_NULL;
    if (root >= plan->searcher.graph.vertices)
        return PB_ERROR_ROOT;
    searcher own = plan->searcher;
    struct workspace space;
    const pb_status status =
        workspace_take(&space, lay_out_workspace(&own, NULL), workspace, workspace_bytes);
    if (status != PB_OK)
        return status;
    lay_out_workspace(&own, space.memory);
    searcher_run(&own, root, parents, observer ? *observer : (pb_bfs_observer){0});
    workspace_release(&space);
    return PB_OK;
}

void pb_bfs_plan_free(pb_bfs_plan *plan) {
    if (plan)
        free(plan->memory);
    free(plan);
}
