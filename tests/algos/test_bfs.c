#include "tests/algos/property.h"

#include "datasets/graph/edges.h"
#include "tests/algos/random_profile.h"

#include <stdlib.h>
#include <string.h>

enum { PATH, STAR, CLIQUE, RANDOM, SKEWED, CHAIN, STRIP, LATTICE, KINDS };
enum { CHAIN_PATH = 40, STRIP_LEVELS = 40 };

static edge make_edge(uint32_t kind, size_t index, uint32_t vertices) {
    const uint32_t any = (uint32_t)random_between(0, vertices - 1);
    switch (kind) {
    case PATH:
        return (edge){(uint32_t)index, (uint32_t)min_size(index + 1, vertices - 1)};
    case STAR:
        return (edge){0, (uint32_t)index};
    case CLIQUE:
        return (edge){(uint32_t)(index / vertices), (uint32_t)(index % vertices)};
    case RANDOM:
        return (edge){(uint32_t)random_between(0, vertices - 1), any};
    case CHAIN: { /* three dense parts, each behind a path, so thin levels end and start again */
        const uint32_t from = (uint32_t)(index % vertices);
        const uint32_t part = vertices / 3 + 1;
        const uint32_t dense = from - from % part + CHAIN_PATH;
        const size_t to = index < vertices && (from < dense || (from + 1) % part == 0) ? from + 1
                          : from < dense
                              ? from
                              : dense + any % (max_size(part, CHAIN_PATH + 1) - CHAIN_PATH);
        return (edge){from, (uint32_t)min_size(to, vertices - 1)};
    }
    case STRIP: { /* thin levels that are wide enough to share, with every thread's arcs crossing */
        const uint32_t from = (uint32_t)(index % vertices);
        const uint32_t width = vertices / STRIP_LEVELS + 1;
        if (index >= vertices && any % 4 == 0) /* a hub half way, where a thread has to give up */
            return (edge){vertices / 2, (uint32_t)random_between(vertices / 2, vertices - 1)};
        return (edge){from,
                      (uint32_t)min_size(from - from % width + width + any % width, vertices - 1)};
    }
    case LATTICE: { /* regular, so that its arcs are tested with branches */
        const uint32_t from = (uint32_t)(index % vertices);
        const uint32_t width = vertices / STRIP_LEVELS + 1;
        const uint32_t to = index >= vertices ? from + width : from + ((from + 1) % width > 0);
        return (edge){from, to < vertices ? to : from};
    }
    default:
        return (edge){(uint32_t)random_between(0, random_between(0, any / 16)), any};
    }
}

/* Each depth is one more than the parent's. No edge may skip a level, and each parent's edge must
 * exist. */
static void expect_breadth_first(const edge_list *list, const edge *edges, uint32_t root,
                                 const uint32_t *parents, const uint32_t *depths) {
    uint32_t *has_edge = calloc(list->vertices, sizeof *has_edge);
    EXPECT(has_edge && parents[root] == root && depths[root] == 0);
    for (uint32_t v = 0; v < list->vertices; v++) {
        if (parents[v] == NO_PARENT)
            EXPECT(depths[v] == UINT32_MAX);
        else if (v != root)
            EXPECT(parents[v] < list->vertices && depths[parents[v]] < list->vertices &&
                   depths[v] == depths[parents[v]] + 1);
    }
    for (size_t i = 0; i < (list->directed ? 1 : 2) * list->count; i++) {
        const edge arc = i < list->count
                             ? edges[i]
                             : (edge){edges[i - list->count].to, edges[i - list->count].from};
        EXPECT(parents[arc.from] == NO_PARENT ||
               (parents[arc.to] != NO_PARENT && depths[arc.to] <= depths[arc.from] + 1));
        has_edge[arc.to] |= parents[arc.to] == arc.from;
    }
    for (uint32_t v = 0; v < list->vertices; v++)
        EXPECT(v == root || parents[v] == NO_PARENT || has_edge[v]);
    free(has_edge);
}

typedef struct {
    size_t bottom_up_levels, vertices;
} trace;

static void note_level(void *context, uint32_t bottom_up, uint64_t frontier, uint64_t examined) {
    (void)examined;
    ((trace *)context)->bottom_up_levels += bottom_up;
    ((trace *)context)->vertices += frontier;
}

/* The builder drops repeated arcs, but a caller's lists may have them. */
static void search_doubled(const graph *graph, uint32_t root, uint32_t *parents, uint32_t *depths) {
    const size_t offsets_bytes = (graph->vertices + (size_t)1) * sizeof(uint32_t);
    const size_t targets_bytes = 2 * graph->arcs * sizeof(uint32_t);
    uint32_t *offsets = guarded_new(offsets_bytes, 0);
    uint32_t *targets = guarded_new(targets_bytes, 0);
    for (size_t v = 0; v <= graph->vertices; v++)
        offsets[v] = 2 * graph->out.offsets[v];
    for (size_t arc = 0; arc < 2 * graph->arcs; arc++)
        targets[arc] = graph->out.ends[arc / 2];
    const bool both = !graph->directed && next_random() & 1;
    const pb_graph lists = {graph->vertices, offsets, targets, both ? offsets : NULL,
                            both ? targets : NULL};
    pb_profile *profile = random_profile("bfs");
    const pb_options options = {.threads = (uint32_t)random_between(1, 5), .profile = profile};
    EXPECT(pb_bfs(&lists, root, parents, &options) == PB_OK);
    EXPECT(pb_bfs_depths(&lists, root, depths, &options) == PB_OK);
    pb_profile_free(profile);
    guarded_free(offsets, offsets_bytes);
    guarded_free(targets, targets_bytes);
}

/* In-lists may come in any order, but must have the arcs of the out-lists. */
static void check_in_lists(pb_graph lists) {
    const size_t arcs = lists.offsets[lists.vertices];
    uint32_t *sources = guarded_new(arcs * sizeof *sources, 0);
    for (uint32_t v = 0; v < lists.vertices; v++) {
        for (size_t arc = lists.in_offsets[v]; arc < lists.in_offsets[v + 1]; arc++)
            sources[arc] = lists.sources[lists.in_offsets[v + 1] - 1 - (arc - lists.in_offsets[v])];
    }
    lists.sources = sources;
    EXPECT(pb_graph_check(&lists) == PB_OK);
    if (arcs > 0) { /* no arc is there twice, so any change loses one */
        uint32_t *changed = &sources[random_between(0, arcs - 1)];
        *changed = (uint32_t)((*changed + random_between(1, lists.vertices - 1)) % lists.vertices);
        EXPECT(pb_graph_check(&lists) == PB_ERROR_GRAPH);
    }
    guarded_free(sources, arcs * sizeof *sources);
}

static void check_graph(uint32_t isa, uint32_t kind, uint32_t vertices,
                        size_t bottom_up_levels[][2]) {
    const size_t count = kind == CLIQUE   ? (size_t)vertices * vertices
                         : kind >= RANDOM ? vertices * random_between(1, 12)
                                          : vertices;
    edge_list list = {calloc(count, sizeof(edge)), count, vertices, .directed = next_random() & 1};
    edge *edges = calloc(count, sizeof(edge));
    EXPECT(list.edges && edges);
    for (size_t i = 0; i < count; i++)
        list.edges[i] = edges[i] = make_edge(kind, i, vertices);
    graph graph;
    error_info error;
    EXPECT(graph_build(&graph, &list, &(dropped_edges){0}, &error));
    uint32_t *parents = guarded_new(vertices * sizeof *parents, 0);
    uint32_t *depths = guarded_new(vertices * sizeof *depths, 0);
    const pb_graph lists = {vertices, graph.out.offsets, graph.out.ends, graph.in.offsets,
                            graph.in.ends};
    EXPECT(pb_graph_check(&lists) == PB_OK);
    check_in_lists(lists);
    for (pb_bfs_method method = PB_BFS_AUTO; method <= PB_BFS_HYBRID; method++) {
        pb_profile *profile = random_profile("bfs");
        const bool has_defaults = !profile;
        const pb_options options = {(uint32_t)random_between(1, 4), ~isa, .bfs = method,
                                    .profile = profile};
        pb_bfs_plan *plan = NULL;
        EXPECT(pb_bfs_plan_new(&lists, &options, &plan) == PB_OK);
        const size_t most_bytes = pb_bfs_memory(vertices, &options);
        pb_profile_free(profile);
        /* Only the index has a vector tier, so the tier shows whether there is one. */
        if (has_defaults && method == PB_BFS_HYBRID && vertices >= 200 &&
            (kind == PATH || kind == CLIQUE))
            EXPECT(pb_bfs_isa(plan) == (kind == CLIQUE ? isa & PB_ISA_AVX2 : 0));
        const size_t bytes = pb_bfs_workspace(plan);
        EXPECT(bytes <= most_bytes);
        void *workspace = guarded_new(bytes, random_between(0, 63));
        for (uint32_t i = 0; i < 3; i++) {
            const uint32_t root = i == 1 ? (uint32_t)random_between(0, vertices - 1) : 0;
            describe_case("kind %u, %u vertices, directed %d, method %d, %u threads, root %u", kind,
                          vertices, list.directed, method, options.threads, root);
            trace trace = {0, 0};
            const pb_bfs_observer observer = {i == 0 ? note_level : NULL, &trace};
            memset(parents, 0, vertices * sizeof *parents);
            EXPECT(pb_bfs_run(plan, root, parents, workspace, bytes, &observer) == PB_OK);
            memset(depths, 0, vertices * sizeof *depths);
            EXPECT(pb_bfs_run_depths(plan, root, depths, workspace, bytes, NULL) == PB_OK);
            expect_breadth_first(&list, edges, root, parents, depths);
            for (uint32_t v = 0; observer.level && v < vertices; v++)
                trace.vertices -= parents[v] != NO_PARENT;
            EXPECT(trace.vertices == 0);
            bottom_up_levels[method][list.directed] += trace.bottom_up_levels;
        }
        guarded_free(workspace, bytes);
        pb_bfs_plan_free(plan);
    }
    memset(parents, 0, vertices * sizeof *parents);
    memset(depths, 0, vertices * sizeof *depths);
    search_doubled(&graph, vertices / 8, parents, depths);
    expect_breadth_first(&list, edges, vertices / 8, parents, depths);
    guarded_free(depths, vertices * sizeof *depths);
    guarded_free(parents, vertices * sizeof *parents);
    graph_free(&graph);
    free(edges);
}

/* After a star comes a level of one vertex, which one thread runs alone. It goes on at the front of
 * the queue, and overwrites that vertex with one whose arcs would call for the whole team. A member
 * that is late must not see it, or it waits for the others for ever. */
static void check_late_members(void) {
    enum { FIRST_STAR = 100, SECOND_HUB = FIRST_STAR + 2, VERTICES = 1100, DEGREE = 64 };
    static uint32_t offsets[VERTICES + 1], targets[VERTICES * DEGREE], depths[VERTICES];
    for (uint32_t v = 0, arcs = 0; v < VERTICES; offsets[++v] = arcs) {
        const uint32_t last = v == 0 ? FIRST_STAR : v == SECOND_HUB ? VERTICES - 1 : v + 1;
        for (uint32_t to = v + 1; v <= SECOND_HUB && to <= last; to++)
            targets[arcs++] = to;
        arcs += v > SECOND_HUB ? DEGREE : 0; /* back to the root */
    }
    const char text[] = "version = 1\n bfs.cached_vertices = 0\n bfs.team_start_vertices = 0\n"
                        "bfs.parallel_edges = 32\n bfs.full_team = 1\n";
    describe_case("a team that has late members");
    describe_profile("");
    pb_profile *profile = NULL;
    EXPECT(pb_profile_parse(text, strlen(text), &profile, NULL) == PB_OK);
    const pb_graph lists = {VERTICES, offsets, targets, NULL, NULL};
    for (uint32_t turn = 0; turn < 50; turn++) {
        EXPECT(pb_bfs_depths(&lists, 0, depths, &(pb_options){16, .profile = profile}) == PB_OK);
        for (uint32_t v = 1; v < VERTICES; v++)
            EXPECT(depths[v] == (v <= FIRST_STAR ? 1 : v <= SECOND_HUB ? v - FIRST_STAR + 1 : 4));
    }
    pb_profile_free(profile);
}

void check_properties(uint32_t isa, uint32_t rounds) {
    size_t bottom_up_levels[PB_BFS_HYBRID + 1][2] = {{0}}; /* by method, and whether directed */
    check_late_members();
    for (uint32_t vertices = 1; vertices <= 130; vertices++)
        check_graph(isa, vertices % KINDS, vertices, bottom_up_levels);
    for (uint32_t round = 0; round < rounds; round++) {
        const uint32_t kind = round % KINDS;
        check_graph(isa, kind,
                    (uint32_t)random_between(200, kind == PATH || kind == CLIQUE ? 400 : 50000),
                    bottom_up_levels);
    }
    for (pb_bfs_method method = PB_BFS_AUTO; method <= PB_BFS_HYBRID; method++) {
        const bool turns = method != PB_BFS_TOPDOWN && method != PB_BFS_VIRTUAL_QUEUE;
        EXPECT((bottom_up_levels[method][0] > 0) == turns &&
               (bottom_up_levels[method][1] > 0) == turns);
    }
}
