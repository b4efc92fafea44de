/* A graph as adjacency lists, within the limits of the library's searches. */
#ifndef DATASETS_GRAPH_GRAPH_H
#define DATASETS_GRAPH_GRAPH_H

#include "datasets/support/base.h"

#include <pbench/algos.h>

#define GRAPH_MAX_VERTICES PB_GRAPH_MAX_VERTICES
#define GRAPH_MAX_ARCS PB_GRAPH_MAX_ARCS
#define NO_PARENT PB_NO_PARENT

/* Vertex v's neighbours are ends[offsets[v], offsets[v + 1]), ascending and distinct. */
typedef struct {
    const uint32_t *offsets, *ends;
} adjacency;

static inline uint32_t degree_of(adjacency lists, size_t vertex) {
    return lists.offsets[vertex + 1] - lists.offsets[vertex];
}

/* An undirected graph has each edge both ways, and `in` is `out`. */
typedef struct graph {
    uint32_t vertices;
    size_t arcs;
    bool directed;
    adjacency out, in;
} graph;

#endif
