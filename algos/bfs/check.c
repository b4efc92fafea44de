/* The full check of a graph that came from outside. */
#include "algos/bfs/graph.h"

#include <stdlib.h>

static bool names_only_vertices(const graph *graph) {
    uint32_t strays = 0;
    for (size_t arc = 0; arc < graph->arcs; arc++)
        strays |= (uint32_t)(graph->out.ends[arc] >= graph->vertices) |
                  (uint32_t)(graph->in.ends[arc] >= graph->vertices);
    return !strays;
}

/* Most in-lists ascend, and then have the arcs just as a walk over the out-lists meets them. */
static bool in_lists_are_transpose(const graph *graph, uint32_t *cursors) {
    memcpy(cursors, graph->in.offsets, graph->vertices * sizeof *cursors);
    for (uint32_t u = 0; u < graph->vertices; u++) {
        for (size_t arc = graph->out.offsets[u]; arc < graph->out.offsets[u + 1]; arc++) {
            const uint32_t v = graph->out.ends[arc];
            if (cursors[v] == graph->in.offsets[v + 1] || graph->in.ends[cursors[v]++] != u)
                return false;
        }
    }
    return true;
}

static void transpose(const graph *graph, uint32_t *offsets, uint32_t *sources) {
    memset(offsets, 0, ((size_t)graph->vertices + 1) * sizeof *offsets);
    for (size_t arc = 0; arc < graph->arcs; arc++)
        offsets[graph->out.ends[arc]]++;
    for (size_t v = 0; v < graph->vertices; v++)
        offsets[v + 1] += offsets[v];
    for (uint32_t u = 0; u < graph->vertices; u++) {
        for (size_t arc = graph->out.offsets[u]; arc < graph->out.offsets[u + 1]; arc++)
            sources[--offsets[graph->out.ends[arc]]] = u;
    }
}

/* Order and repeats make no difference to a search. */
static bool lists_are_within(adjacency part, adjacency whole, uint32_t vertices, uint32_t *owners) {
    memset(owners, 0xFF, vertices * sizeof *owners);
    uint32_t strays = 0;
    for (uint32_t v = 0; v < vertices; v++) {
        for (size_t arc = whole.offsets[v]; arc < whole.offsets[v + 1]; arc++)
            owners[whole.ends[arc]] = v;
        for (size_t arc = part.offsets[v]; arc < part.offsets[v + 1]; arc++)
            strays |= owners[part.ends[arc]] != v;
    }
    return !strays;
}

static pb_status compare_in_any_order(const graph *graph, uint32_t *scratch) {
    const uint32_t vertices = graph->vertices;
    uint32_t *offsets = malloc(((size_t)vertices + 1 + graph->arcs) * sizeof *offsets);
    if (!offsets)
        return PB_ERROR_MEMORY;
    transpose(graph, offsets, offsets + vertices + 1);
    const adjacency expected = {offsets, offsets + vertices + 1};
    const bool same = lists_are_within(graph->in, expected, vertices, scratch) &&
                      lists_are_within(expected, graph->in, vertices, scratch);
    free(offsets);
    return same ? PB_OK : PB_ERROR_GRAPH;
}

pb_status pb_graph_check(const pb_graph *graph) {
    struct graph checked;
    pb_status status = graph_init(&checked, graph, &(pb_options){0});
    if (status == PB_OK && !names_only_vertices(&checked))
        status = PB_ERROR_GRAPH;
    if (status != PB_OK || !graph->in_offsets || checked.arcs == 0)
        return status;
    uint32_t *scratch = malloc(checked.vertices * sizeof *scratch);
    if (!scratch)
        return PB_ERROR_MEMORY;
    if (!in_lists_are_transpose(&checked, scratch))
        status = compare_in_any_order(&checked, scratch);
    free(scratch);
    return status;
}
