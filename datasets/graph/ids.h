/* A file's vertex ids, and the dense numbers that stand for them.
 *
 * Small whole numbers are marked in a bitmap no larger than the file, and keep their order. Any
 * other id is hashed as text. So memory never follows the largest id. */
#ifndef DATASETS_GRAPH_IDS_H
#define DATASETS_GRAPH_IDS_H

#include "datasets/graph/edges.h"
#include "datasets/input/lines.h"

/* Zero-initialised, it names each vertex by its own number. */
typedef struct {
    uint32_t *numbers; /* of the first `numbered` vertices, ascending */
    size_t numbered;
    char *texts; /* of the others, each ending in a zero byte */
    size_t *starts;
    size_t text_count, text_bytes;
    char *labels; /* Pajek's other names, as lines of "NUMBER LABEL"; or NULL */
} vertex_names;

enum { VERTEX_NAME_DIGITS = 16 };

const char *vertex_name(const vertex_names *names, uint32_t vertex,
                        char digits[VERTEX_NAME_DIGITS]);

/* Finds a vertex by its id, or else by its label. */
bool vertex_named(const vertex_names *names, uint32_t vertices, const char *name, uint32_t *vertex);
void vertex_names_free(vertex_names *names);

/* Finding a text is mostly cache misses. A short one takes one of them, and a long one two. */
typedef struct {
    uint64_t key;    /* a text of up to 8 bytes itself, or else where it starts */
    uint32_t number; /* the text's index plus one, or 0 where the table is vacant */
    uint32_t hash;   /* of a long text, and never 0 for one */
} id_bucket;

/* Collects edges between handles: a small number is its own handle. */
typedef struct {
    edge_list list;
    size_t undirected; /* the list's first edges, which the file marks as such */
    vertex_names names;
    uint32_t small_limit;
    uint64_t *used;
    id_bucket *buckets; /* open addressing */
    size_t bucket_count, text_capacity;
    bool failed;
    error_info failure;
} edge_collector;

/* Numbers below `small_limit` are small. */
void collector_start(edge_collector *collector, size_t small_limit);

/* `prefix` sets the second id space of a bipartite graph apart. */
uint32_t collector_text(edge_collector *collector, const char *prefix, slice id);
bool collector_has_text(const edge_collector *collector, slice id);
uint32_t collector_large(edge_collector *collector, uint64_t id);
void collector_grow(edge_collector *collector);

ALWAYS_INLINE uint32_t collector_number(edge_collector *collector, uint64_t id) {
    if (id >= collector->small_limit)
        return collector_large(collector, id);
    collector->used[id / 64] |= (uint64_t)1 << id % 64;
    return (uint32_t)id;
}

ALWAYS_INLINE void collector_add(edge_collector *collector, uint32_t from, uint32_t to) {
    edge_list *list = &collector->list;
    if ((list->count & (list->count - 1)) == 0)
        collector_grow(collector);
    if (!collector->failed)
        list->edges[list->count++] = (edge){from, to};
}

ALWAYS_INLINE void collector_add_numbers(edge_collector *collector, uint64_t from, uint64_t to) {
    const uint32_t handle = collector_number(collector, from);
    collector_add(collector, handle, collector_number(collector, to));
}

/* Marks the edge that was added last. */
static inline void collector_mark_undirected(edge_collector *collector) {
    if (collector->failed)
        return;
    edge *edges = collector->list.edges;
    const edge last = edges[collector->list.count - 1];
    edges[collector->list.count - 1] = edges[collector->undirected];
    edges[collector->undirected++] = last;
}

/* Renumbers the edges, leaving only `list` and `names` to be freed. False if anything failed. */
bool collector_finish(edge_collector *collector, error_info *error);

#endif
