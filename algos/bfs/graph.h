/* What every search takes and gives. */
#ifndef ALGOS_BFS_GRAPH_H
#define ALGOS_BFS_GRAPH_H

#include "algos/runtime/base.h"

/* Ids and offsets are 32 bits wide, with room to round a count up to any tile. */
#define GRAPH_MAX_VERTICES ((size_t)1 << 31)
#define GRAPH_MAX_ARCS (((size_t)1 << 32) - ((size_t)1 << 20))
#define NO_PARENT UINT32_MAX

/* Vertex v's neighbours are ends[offsets[v], offsets[v + 1]), ascending and distinct. */
typedef struct {
    const uint32_t *offsets, *ends;
} adjacency;

/* An undirected graph has each edge both ways, and `in` is `out`. */
typedef struct graph {
    uint32_t vertices;
    size_t arcs;
    bool directed;
    adjacency out, in;
} graph;

static inline uint32_t degree_of(adjacency lists, size_t vertex) {
    return lists.offsets[vertex + 1] - lists.offsets[vertex];
}

static inline size_t bitmap_words(size_t vertices) {
    return divide_up(vertices, 64);
}

/* The bits of a bitmap's word that stand for a vertex. */
static inline uint64_t word_mask(const graph *graph, size_t word) {
    return word < graph->vertices / 64 ? UINT64_MAX : ((uint64_t)1 << graph->vertices % 64) - 1;
}

typedef enum {
    BFS_TOPDOWN,
    BFS_VIRTUAL_QUEUE, /* top-down, split by edges, with duplicates removed afterwards */
    BFS_HYBRID,        /* that, and bottom-up while the frontier is large */
} bfs_method;

/* Told of each level of a search, if `level` is not NULL. */
typedef struct {
    void (*level)(void *context, uint32_t bottom_up, uint64_t frontier, uint64_t examined);
    void *context;
} bfs_observer;

static inline void bfs_observe(bfs_observer observer, bool bottom_up, size_t frontier,
                               size_t examined) {
    if (observer.level)
        observer.level(observer.context, bottom_up, frontier, examined);
}

#endif
