/* Edges to adjacency lists: count, scatter, sort each list, and drop its repeats. */
#include "datasets/graph/edges.h"

#include "datasets/support/memory.h"
#include "datasets/support/parallel.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

enum {
    LOOK_AHEAD = 32, /* arcs: enough random accesses in flight to hide memory latency */
    BLOCK_EDGES = 2048,
    EDGES_PER_THREAD = 1 << 16,
    /* Each thread reads every edge, so beyond this many they only compete for bandwidth. */
    MAX_SCATTER_THREADS = 16,
};

typedef struct {
    uint64_t *offsets;
    uint32_t *ends;
} raw_lists;

size_t graph_build_bytes(size_t vertices, size_t edges) {
    return edges * (sizeof(edge) + 2 * sizeof(uint32_t)) + vertices * 3 * sizeof(uint64_t);
}

/* Counts the arcs that leave the `own` vertices, or with `ends`, places them. No two threads touch
 * one counter, so nothing is atomic and the result does not depend on their number. */
static void take_own_arcs(const edge_list *list, bool forward, bool backward, span own,
                          uint64_t *cursors, uint32_t *ends) {
    edge arcs[2 * BLOCK_EDGES + 1];
    for (size_t first = 0; first < list->count; first += BLOCK_EDGES) {
        size_t count = 0;
        for (size_t i = first; i < min_size(first + BLOCK_EDGES, list->count); i++) {
            const edge next = list->edges[i];
            const bool is_loop = next.from == next.to;
            arcs[count] = next;
            count += (size_t)(forward & !is_loop & (next.from - own.begin < own.end - own.begin));
            arcs[count] = (edge){next.to, next.from};
            count += (size_t)(backward & !is_loop & (next.to - own.begin < own.end - own.begin));
        }
        for (size_t i = 0; i < count; i++) {
            __builtin_prefetch(&cursors[arcs[min_size(i + LOOK_AHEAD, count - 1)].from], 1);
            const uint64_t place = cursors[arcs[i].from]++;
            if (ends) {
                __builtin_prefetch(
                    &ends[cursors[arcs[min_size(i + LOOK_AHEAD / 2, count - 1)].from]], 1);
                ends[place] = arcs[i].to;
            }
        }
    }
}

static bool scatter(raw_lists *raw, const edge_list *list, bool forward, bool backward,
                    error_info *error) {
    const size_t vertices = list->vertices;
    uint64_t *offsets = raw->offsets = buffer_new((vertices + 2) * sizeof *offsets, error);
    if (!offsets)
        return false;
    memset(offsets, 0, (vertices + 2) * sizeof *offsets);
    const uint32_t parts =
        threads_for(list->count, EDGES_PER_THREAD,
                    (uint32_t)min_size((size_t)omp_get_max_threads(), MAX_SCATTER_THREADS));
    FOR_EACH_PART(parts, take_own_arcs(list, forward, backward,
                                       span_share(vertices, 1, part, parts), offsets + 2, NULL));
    for (size_t v = 2; v <= vertices + 1; v++)
        offsets[v] += offsets[v - 1];
    if (offsets[vertices + 1] > GRAPH_MAX_ARCS)
        return FAIL(error, ERROR_INPUT, "it has more than the limit of %zu arcs", GRAPH_MAX_ARCS);
    if (!(raw->ends = buffer_new((offsets[vertices + 1] + 1) * sizeof *raw->ends, error)))
        return false;
    FOR_EACH_PART(parts,
                  take_own_arcs(list, forward, backward, span_share(vertices, 1, part, parts),
                                offsets + 1, raw->ends));
    return true;
}

/* Takes over the raw lists' ends. */
static bool tidy(adjacency *lists, raw_lists *raw, size_t vertices, error_info *error) {
    uint32_t *ends = raw->ends;
    uint32_t *offsets = buffer_new((vertices + 1) * sizeof *offsets, error);
    *lists = (adjacency){offsets, ends};
    raw->ends = NULL;
    const pb_options options = {.threads = (uint32_t)omp_get_max_threads()};
    const pb_status status = offsets
                                 ? pb_segsort(PB_U32, ends, NULL, raw->offsets, vertices, &options)
                                 : PB_ERROR_MEMORY;
    const bool ok =
        status == PB_OK ||
        FAIL(error, ERROR_CAPACITY, "sorting the adjacency lists: %s", pb_status_message(status));
    uint32_t kept = 0;
    for (size_t v = 0; ok && v < vertices; v++) {
        offsets[v] = kept;
        uint32_t previous = NO_PARENT;
        for (size_t arc = raw->offsets[v]; arc < raw->offsets[v + 1]; arc++) {
            const uint32_t next = ends[kept] = ends[arc];
            kept += next != previous;
            previous = next;
        }
    }
    if (ok)
        offsets[vertices] = kept;
    return ok;
}

bool graph_build(graph *graph, edge_list *list, dropped_edges *dropped, error_info *error) {
    *graph = (struct graph){.vertices = list->vertices, .directed = list->directed};
    const bool both = list->mirrored || !list->directed;
    raw_lists out = {0};
    raw_lists in = {0};
    bool ok =
        scatter(&out, list, true, both, error) && (both || scatter(&in, list, false, true, error));
    free(list->edges);
    list->edges = NULL;
    ok = ok && tidy(&graph->out, &out, list->vertices, error) &&
         (both || tidy(&graph->in, &in, list->vertices, error));
    if (both)
        graph->in = graph->out;
    if (ok) {
        graph->arcs = graph->out.offsets[list->vertices];
        const size_t proper = out.offsets[list->vertices] >> both;
        *dropped = (dropped_edges){list->count - proper, proper - (graph->arcs >> both)};
    }
    free(out.offsets);
    free(out.ends);
    free(in.offsets);
    free(in.ends);
    return ok;
}

void graph_free(graph *graph) {
    if (graph->in.ends != graph->out.ends) {
        free((void *)graph->in.offsets);
        free((void *)graph->in.ends);
    }
    free((void *)graph->out.offsets);
    free((void *)graph->out.ends);
    *graph = (struct graph){0};
}
