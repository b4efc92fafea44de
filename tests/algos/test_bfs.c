#include "tests/algos/property.h"

#include "algos/bfs/searcher.h"
#include "datasets/graph/edges.h"

#include <stdlib.h>
#include <string.h>

enum { PATH, STAR, CLIQUE, RANDOM, SKEWED, SHAPES };

static edge make_edge(uint32_t shape, size_t index, uint32_t vertices) {
    const uint32_t any = (uint32_t)random_between(0, vertices - 1);
    switch (shape) {
    case PATH:
        return (edge){(uint32_t)index, (uint32_t)min_size(index + 1, vertices - 1)};
    case STAR:
        return (edge){0, (uint32_t)index};
    case CLIQUE:
        return (edge){(uint32_t)(index / vertices), (uint32_t)(index % vertices)};
    case RANDOM:
        return (edge){(uint32_t)random_between(0, vertices - 1), any};
    default:
        return (edge){(uint32_t)random_between(0, random_between(0, any / 16)), any};
    }
}

/* Depths follow from the parents. No edge may skip a level, and each parent's edge must exist. */
static void expect_breadth_first(const edge_list *list, const edge *edges, uint32_t root,
                                 const uint32_t *parents) {
    uint32_t *depths = calloc(list->vertices, 2 * sizeof *depths);
    EXPECT(depths && parents[root] == root);
    uint32_t *has_edge = depths + list->vertices;
    for (uint32_t v = 0; v < list->vertices; v++) {
        for (uint32_t u = v; parents[v] != NO_PARENT && u != root; u = parents[u])
            EXPECT(parents[u] < list->vertices && ++depths[v] < list->vertices);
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
    free(depths);
}

static void count_bottom_up(void *levels, uint32_t bottom_up, uint64_t frontier,
                            uint64_t examined) {
    (void)frontier, (void)examined;
    *(size_t *)levels += bottom_up;
}

static void check_graph(isa_set isa, uint32_t shape, uint32_t vertices, size_t *bottom_up_levels) {
    const size_t count = shape == CLIQUE   ? (size_t)vertices * vertices
                         : shape >= RANDOM ? vertices * random_between(1, 12)
                                           : vertices;
    edge_list list = {calloc(count, sizeof(edge)), count, vertices, .directed = next_random() & 1};
    edge *edges = calloc(count, sizeof(edge));
    EXPECT(list.edges && edges);
    for (size_t i = 0; i < count; i++)
        list.edges[i] = edges[i] = make_edge(shape, i, vertices);
    graph graph;
    pb_error error;
    EXPECT(graph_build(&graph, &list, &(dropped_edges){0}, &error));
    uint32_t *parents = guarded_new(vertices * sizeof *parents, 0);
    for (bfs_method method = BFS_TOPDOWN; method <= BFS_HYBRID; method++) {
        const uint32_t threads = (uint32_t)random_between(1, 4);
        searcher searcher;
        EXPECT(searcher_init(&searcher, &graph, method, isa, threads, &error));
        for (uint32_t i = 0; i < 2; i++) {
            const uint32_t root = i ? (uint32_t)random_between(0, vertices - 1) : 0;
            describe_case("shape %u, %u vertices, directed %d, method %d, %u threads, root %u",
                          shape, vertices, list.directed, method, threads, root);
            memset(parents, 0, vertices * sizeof *parents);
            searcher_run(&searcher, root, parents,
                         (bfs_observer){count_bottom_up, &bottom_up_levels[list.directed]});
            expect_breadth_first(&list, edges, root, parents);
        }
        searcher_free(&searcher);
    }
    guarded_free(parents, vertices * sizeof *parents);
    graph_free(&graph);
    free(edges);
}

void check_properties(isa_set isa, uint32_t rounds) {
    size_t bottom_up_levels[2] = {0, 0};
    for (uint32_t vertices = 1; vertices <= 130; vertices++)
        check_graph(isa, vertices % SHAPES, vertices, bottom_up_levels);
    for (uint32_t round = 0; round < rounds; round++) {
        const uint32_t shape = round % SHAPES;
        check_graph(isa, shape,
                    (uint32_t)random_between(200, shape == PATH || shape == CLIQUE ? 400 : 50000),
                    bottom_up_levels);
    }
    EXPECT(bottom_up_levels[0] > 0 && bottom_up_levels[1] > 0);
}
