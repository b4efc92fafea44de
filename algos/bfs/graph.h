/* The graph as the searches see it. */
#ifndef ALGOS_BFS_GRAPH_H
#define ALGOS_BFS_GRAPH_H

#include "algos/runtime/base.h"

#include <string.h>

/* Vertex v's neighbours are ends[offsets[v], offsets[v + 1]). */
typedef struct {
    const uint32_t *offsets, *ends;
} adjacency;

/* `in` is `out` for an undirected graph, and for one that came without in-lists. */
typedef struct graph {
    uint32_t vertices;
    size_t arcs;
    adjacency out, in;
} graph;

/* Checks the offsets of the caller's graph, and that it has the in-lists that options->bfs needs.
 */
pb_status graph_init(graph *graph, const pb_graph *given, const pb_options *options);

/* Every call checks the offsets, which for a search that reaches little is most of its work. */
static inline bool are_small_and_rise(const uint32_t *offsets, size_t vertices) {
    uint32_t signs = 0;
    for (size_t v = 0; v < vertices; v++)
        signs |= offsets[v] | (offsets[v + 1] - offsets[v]);
    return (signs | offsets[vertices]) >> 31 == 0;
}

bool are_small_and_rise_avx2(const uint32_t *offsets, size_t vertices);

static inline bool goes_bottom_up(pb_bfs_method method) {
    return method == PB_BFS_DIRECT || method == PB_BFS_HYBRID;
}

/* `usual` is what PB_BFS_AUTO stands for if there are in-lists. */
static inline pb_bfs_method resolve_method(const pb_graph *given, pb_bfs_method method,
                                           pb_bfs_method usual) {
    return method != PB_BFS_AUTO ? method : given->in_offsets ? usual : PB_BFS_VIRTUAL_QUEUE;
}

static inline uint32_t degree_of(adjacency lists, size_t vertex) {
    return lists.offsets[vertex + 1] - lists.offsets[vertex];
}

/* Whether two vertices' data lie too far apart for the hardware's prefetcher to link them. */
ALWAYS_INLINE bool are_apart(uint32_t a, uint32_t b) {
    return a - b + 64 > 128;
}

/* Whether a list has more than one vertex for each cache line of labels. */
static inline bool is_dense_list(const graph *graph, size_t degree) {
    return degree > graph->vertices / (CACHE_LINE / sizeof(uint32_t));
}

static inline size_t bitmap_words(size_t vertices) {
    return divide_up(vertices, 64);
}

/* The bits of a bitmap's word that stand for a vertex. */
static inline uint64_t word_mask(const graph *graph, size_t word) {
    return word < graph->vertices / 64 ? UINT64_MAX : ((uint64_t)1 << graph->vertices % 64) - 1;
}

/* Lists the vertices of a bitmap's word after the first `count`, and returns the new count. */
ALWAYS_INLINE size_t append_vertices(uint32_t *vertices, size_t count, size_t word, uint64_t bits) {
    for (; bits; bits &= bits - 1)
        vertices[count++] = (uint32_t)(64 * word) + lowest_bit(bits);
    return count;
}

/* A word from 64 bytes of 0 or 1, which a vector loop can fill. */
ALWAYS_INLINE uint64_t pack_flags(const uint8_t flags[64]) {
    uint64_t bits = 0;
    for (size_t i = 0; i < 64; i += 8) {
        uint64_t eight;
        memcpy(&eight, flags + i, sizeof eight);
        bits |= eight * 0x0102040810204080U >> 56 << i;
    }
    return bits;
}

static inline void bfs_observe(pb_bfs_observer observer, bool bottom_up, size_t frontier,
                               size_t examined) {
    if (observer.level)
        observer.level(observer.context, bottom_up, frontier, examined);
}

#endif
