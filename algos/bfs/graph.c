#include "algos/bfs/graph.h"

enum { AVX2_FROM = 128 }; /* vertices, to repay asking for it */

ALWAYS_INLINE bool pass_quick_test(const uint32_t *offsets, size_t vertices,
                                   uint32_t disabled_isa) {
#if defined(__x86_64__)
    if (vertices >= AVX2_FROM && pb_cpu_isa() & ~disabled_isa & PB_ISA_AVX2)
        return are_small_and_rise_avx2(offsets, vertices);
#endif
    (void)disabled_isa;
    return are_small_and_rise(offsets, vertices);
}

/* Offsets of 2^31 and more fail the quick test even if they are right. */
static NEVER_INLINE bool never_fall(const uint32_t *offsets, size_t vertices) {
    uint32_t falls = 0;
    for (size_t v = 0; v < vertices; v++)
        falls |= offsets[v + 1] < offsets[v];
    return !falls;
}

ALWAYS_INLINE pb_status check_offsets(adjacency lists, size_t vertices, uint32_t disabled_isa) {
    if (!lists.offsets)
        return PB_ERROR_NULL;
    if (lists.offsets[0] != 0 || !(pass_quick_test(lists.offsets, vertices, disabled_isa) ||
                                   never_fall(lists.offsets, vertices)))
        return PB_ERROR_OFFSETS;
    if (lists.offsets[vertices] > PB_GRAPH_MAX_ARCS)
        return PB_ERROR_TOO_LARGE;
    return lists.offsets[vertices] > 0 && !lists.ends ? PB_ERROR_NULL : PB_OK;
}

pb_status graph_init(graph *graph, const pb_graph *given, const pb_options *options) {
    if (!given || (given->sources && !given->in_offsets))
        return PB_ERROR_NULL;
    if (given->vertices > PB_GRAPH_MAX_VERTICES)
        return PB_ERROR_TOO_LARGE;
    const adjacency out = {given->offsets, given->targets};
    const adjacency in = given->in_offsets ? (adjacency){given->in_offsets, given->sources} : out;
    pb_status status = check_offsets(out, given->vertices, options->disabled_isa);
    if (status == PB_OK && (in.offsets != out.offsets || in.ends != out.ends))
        status = check_offsets(in, given->vertices, options->disabled_isa);
    if (status != PB_OK)
        return status;
    *graph = (struct graph){given->vertices, out.offsets[given->vertices], out, in};
    if (in.offsets[given->vertices] != graph->arcs)
        return PB_ERROR_GRAPH;
    return goes_bottom_up(options->bfs) && !given->in_offsets ? PB_ERROR_UNSUPPORTED : PB_OK;
}
