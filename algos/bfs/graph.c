#include "algos/bfs/graph.h"

static pb_status check_offsets(adjacency lists, size_t vertices) {
    if (!lists.offsets)
        return PB_ERROR_NULL;
    uint32_t broken = lists.offsets[0];
    for (size_t v = 0; v < vertices; v++)
        broken |= lists.offsets[v + 1] < lists.offsets[v];
    if (broken)
        return PB_ERROR_OFFSETS;
    if (lists.offsets[vertices] > PB_GRAPH_MAX_ARCS)
        return PB_ERROR_TOO_LARGE;
    return lists.offsets[vertices] > 0 && !lists.ends ? PB_ERROR_NULL : PB_OK;
}

pb_status graph_init(graph *graph, const pb_graph *given, pb_bfs_method method) {
    if (!given || (given->sources && !given->in_offsets))
        return PB_ERROR_NULL;
    if (given->vertices > PB_GRAPH_MAX_VERTICES)
        return PB_ERROR_TOO_LARGE;
    const adjacency out = {given->offsets, given->targets};
    const adjacency in = given->in_offsets ? (adjacency){given->in_offsets, given->sources} : out;
    pb_status status = check_offsets(out, given->vertices);
    if (status == PB_OK && (in.offsets != out.offsets || in.ends != out.ends))
        status = check_offsets(in, given->vertices);
    if (status != PB_OK)
        return status;
    *graph = (struct graph){given->vertices, out.offsets[given->vertices], out, in};
    if (in.offsets[given->vertices] != graph->arcs)
        return PB_ERROR_GRAPH;
    return goes_bottom_up(method) && !given->in_offsets ? PB_ERROR_UNSUPPORTED : PB_OK;
}
