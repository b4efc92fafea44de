/* Edges as they were made or read, and the graph that is built from them. */
#ifndef DATASETS_GRAPH_EDGES_H
#define DATASETS_GRAPH_EDGES_H

#include "datasets/graph/graph.h"
#include "datasets/support/error.h"

typedef struct {
    uint32_t from, to;
} edge;

typedef struct {
    edge *edges;
    size_t count;
    uint32_t vertices;
    bool directed;
    bool mirrored; /* each edge stands for an arc each way; always so if undirected */
} edge_list;

typedef struct {
    size_t self_loops, duplicates;
} dropped_edges;

/* Frees the list's edges, and drops self-loops and duplicates. Free the graph either way. */
bool graph_build(graph *graph, edge_list *list, dropped_edges *dropped, error_info *error);
void graph_free(graph *graph);

/* The most memory that building takes, and what the graph then holds. */
size_t graph_build_bytes(size_t vertices, size_t edges);

static inline size_t graph_edges(const graph *graph) {
    return graph->directed ? graph->arcs : graph->arcs / 2;
}

typedef enum { GRAPH_KRONECKER, GRAPH_UNIFORM, GRAPH_GRID, GRAPH_MESH, GRAPH_ROAD } graph_kind;

/* These lie in the plane, so they have many thin levels, and they ignore the edge factor. */
static inline bool graph_is_lattice(graph_kind kind) {
    return kind >= GRAPH_GRID;
}

size_t graph_generated_edges(graph_kind kind, uint32_t scale, size_t edge_factor);

/* 2^scale vertices. The edges are the same for a seed whatever the thread count. */
bool graph_generate(edge_list *list, graph_kind kind, uint32_t scale, size_t edge_factor,
                    uint64_t seed, error_info *error);

#endif
