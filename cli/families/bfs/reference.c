#include "cli/families/bfs/reference.h"

#include "datasets/support/memory.h"

#include <stdlib.h>
#include <string.h>

/* A depth is stored plus one, so that zero means unreached at any width. */
ALWAYS_INLINE uint32_t depth_at(const void *depths, size_t bytes, size_t vertex) {
    const uint32_t stored = bytes == 1   ? ((const uint8_t *)depths)[vertex]
                            : bytes == 2 ? ((const uint16_t *)depths)[vertex]
                                         : ((const uint32_t *)depths)[vertex];
    return stored - 1;
}

uint32_t answer_depth(const bfs_answer *answer, size_t vertex) {
    return depth_at(answer->depths, answer->depth_bytes, vertex);
}

static bool has_arc(const graph *graph, uint32_t from, size_t to) {
    const uint32_t *first = graph->in.ends + graph->in.offsets[to];
    size_t count = graph->in.offsets[to + 1] - graph->in.offsets[to];
    for (; count > 1; count -= count / 2)
        first += first[count / 2] <= from ? count / 2 : 0;
    return count == 1 && *first == from;
}

static const char *tree_fault(const graph *graph, const bfs_answer *answer, size_t v,
                              uint32_t parent) {
    const uint32_t depth = answer_depth(answer, v);
    if (parent != NO_PARENT && parent >= graph->vertices)
        return "its parent was not written, or is no vertex";
    if (depth == UNREACHED || parent == NO_PARENT)
        return depth != UNREACHED ? "it is reachable, but has no parent"
                                  : "it is unreachable, but has a parent";
    if (v == answer->root)
        return "the root is not its own parent";
    return answer_depth(answer, parent) != depth - 1 ? "its parent is not one level above it"
                                                     : "no edge leads to it from its parent";
}

bool check_tree(const graph *graph, const bfs_answer *answer, const uint32_t *parents,
                uint32_t *known_parents, error_info *error) {
    for (size_t v = 0; v < graph->vertices; v++) {
        const uint32_t *ahead = graph->in.offsets + min_size(v + 16, graph->vertices - 1);
        __builtin_prefetch(graph->in.ends + ahead[0] + (ahead[1] - ahead[0]) / 2);
        const uint32_t parent = parents[v];
        const uint32_t depth = answer_depth(answer, v);
        bool sound =
            parent == (depth == UNREACHED ? NO_PARENT : v) && (depth == 0) == (v == answer->root);
        if (depth != UNREACHED && v != answer->root) {
            sound = parent < graph->vertices && depth > 0 &&
                    answer_depth(answer, parent) == depth - 1 &&
                    ((known_parents && known_parents[v] == parent) || has_arc(graph, parent, v));
            if (sound && known_parents)
                known_parents[v] = parent;
        }
        if (!sound)
            return FAIL(error, ERROR_WRONG, "vertex number %zu: %s", v,
                        tree_fault(graph, answer, v, parent));
    }
    return true;
}

ALWAYS_INLINE bool levels_hold(const graph *graph, const void *depths, size_t bytes, size_t *at) {
    for (size_t u = 0; u < graph->vertices; u++) {
        const uint32_t depth = depth_at(depths, bytes, u);
        bool skips = false;
        for (size_t arc = graph->out.offsets[u];
             depth != UNREACHED && arc < graph->out.offsets[u + 1]; arc++)
            skips |= depth_at(depths, bytes, graph->out.ends[arc]) > depth + 1;
        *at = u;
        if (skips)
            return false;
    }
    return true;
}

bool check_levels(const graph *graph, const bfs_answer *answer, error_info *error) {
    size_t at = 0;
    const bool hold = answer->depth_bytes == 1
                          ? levels_hold(graph, answer->depths, 1, &at)
                          : levels_hold(graph, answer->depths, answer->depth_bytes, &at);
    return hold || FAIL(error, ERROR_WRONG,
                        "an edge from vertex number %zu skips a level or leaves the tree", at);
}

/* Leaves the reached vertices in `order`, by depth. */
static void plain_search(const graph *graph, bfs_answer *answer, uint32_t *parents, uint32_t *order,
                         uint8_t *seen) {
    memset(parents, 0xFF, graph->vertices * sizeof *parents);
    memset(seen, 0, graph->vertices);
    parents[answer->root] = order[0] = answer->root;
    seen[answer->root] = 1;
    size_t arcs = 0;
    uint32_t reached = 1;
    for (uint32_t next = 0, level_end = 1; next < reached; next++) {
        if (next == level_end) {
            level_end = reached;
            answer->max_depth++;
        }
        __builtin_prefetch(
            &graph->out.ends[graph->out.offsets[order[min_size(next + 8, reached - 1)]]]);
        const uint32_t u = order[next];
        arcs += degree_of(graph->out, u);
        for (size_t arc = graph->out.offsets[u], end = graph->out.offsets[u + 1]; arc < end;
             arc++) {
            const uint32_t v = graph->out.ends[arc];
            if (!seen[v]) {
                seen[v] = 1;
                parents[v] = u;
                order[reached++] = v;
            }
        }
    }
    answer->reached = reached;
    answer->edges = graph->directed ? arcs : arcs / 2;
}

bool answer_compute(bfs_answer *answer, const graph *graph, error_info *error) {
    const size_t vertices = graph->vertices;
    uint32_t *parents = buffer_new(vertices * (2 * sizeof *parents + 1), error);
    if (!parents)
        return false;
    uint32_t *order = parents + vertices;
    plain_search(graph, answer, parents, order, (uint8_t *)(order + vertices));
    const size_t bytes = answer->depth_bytes = answer->max_depth < UINT8_MAX    ? 1
                                               : answer->max_depth < UINT16_MAX ? 2
                                                                                : 4;
    uint8_t *depths = answer->depths = calloc(vertices, bytes);
    for (size_t i = 0; depths && i < answer->reached; i++) {
        const uint32_t stored = answer_depth(answer, parents[order[i]]) + 2;
        memcpy(depths + order[i] * bytes, &stored, bytes);
    }
    const bool ok = depths
                        ? (check_tree(graph, answer, parents, NULL, error) &&
                           check_levels(graph, answer, error)) ||
                              FAIL_WITHIN(error, "the reference search is invalid")
                        : FAIL(error, ERROR_CAPACITY, "out of memory for the reference searches");
    free(parents);
    return ok;
}
