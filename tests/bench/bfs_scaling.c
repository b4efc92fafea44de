/* Bounds the searches' speed-up, as critical_path.h explains. A thin level is little longer than a
 * barrier, so a second figure charges an assumed time for each of those. */
#include "cli/families/bfs/reference.h"
#include "datasets/graph/edges.h"
#include "tests/bench/critical_path.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SCALE = 22, EDGE_FACTOR = 16, THREADS = 32, BARRIER_MICROSECONDS = 2 };

/* Threads that take turns on a core would not race for a loop's chunks as real ones do: the first
 * to run would take them all. So the chunks are dealt out in turn, which can only be less even. */
typedef unsigned long long loop_index;
typedef bool loop_start(bool up, loop_index start, loop_index end, loop_index step,
                        loop_index chunk, loop_index *from, loop_index *to);
typedef bool loop_next(loop_index *from, loop_index *to);
loop_start GOMP_loop_ull_static_start, __wrap_GOMP_loop_ull_nonmonotonic_guided_start;
loop_next GOMP_loop_ull_static_next, __wrap_GOMP_loop_ull_nonmonotonic_guided_next;

bool __wrap_GOMP_loop_ull_nonmonotonic_guided_start(bool up, loop_index start, loop_index end,
                                                    loop_index step, loop_index chunk,
                                                    loop_index *from, loop_index *to) {
    return GOMP_loop_ull_static_start(up, start, end, step, chunk, from, to);
}

bool __wrap_GOMP_loop_ull_nonmonotonic_guided_next(loop_index *from, loop_index *to) {
    return GOMP_loop_ull_static_next(from, to);
}

static void print_bound(const graph *graph, const bfs_answer *answer, pb_bfs_method method) {
    const pb_graph lists = {graph->vertices, graph->out.offsets, graph->out.ends, graph->in.offsets,
                            graph->in.ends};
    const pb_options options = {.threads = THREADS, .bfs = method};
    pb_bfs_plan *plan = NULL;
    uint32_t *parents = pb_workspace_new(graph->vertices * sizeof *parents);
    if (!parents || (method != PB_BFS_DIRECT && pb_bfs_plan_new(&lists, &options, &plan)))
        abort();
    const size_t bytes = pb_bfs_workspace(plan);
    void *workspace = pb_workspace_new(bytes);
    path_times times = {0};
    for (uint32_t repetition = 0; repetition < REPETITIONS; repetition++) {
        memset(parents, 0xDD, graph->vertices * sizeof *parents);
        critical_path_begin();
        const pb_status status =
            plan ? pb_bfs_run(plan, answer->root, parents, workspace, bytes, NULL)
                 : pb_bfs(&lists, answer->root, parents, &options);
        times = critical_path_end(repetition);
        if (status != PB_OK || !check_tree(graph, answer, parents, NULL, &(error_info){0}))
            abort();
    }
    printf(" %.1f (%.1f) |", times.total / times.critical,
           times.total / (times.critical + 1e-6 * BARRIER_MICROSECONDS * (double)times.phases));
    free(workspace);
    free(parents);
    pb_bfs_plan_free(plan);
}

int main(void) {
    const char *const names[] = {"kron", "uniform", "grid", "mesh", "road"};
    omp_set_num_threads((int)min_size((size_t)omp_get_max_threads(), MAX_THREADS));
    printf(
        "\n| Speed-up bound at %d threads, scale %d (with %d µs for each barrier) | `bfs-direct` | "
        "`bfs-hybrid` |\n|---|---|---|\n",
        THREADS, SCALE, BARRIER_MICROSECONDS);
    for (graph_kind kind = GRAPH_KRONECKER; kind <= GRAPH_ROAD; kind++) {
        edge_list list = {0};
        graph graph;
        error_info error;
        if (!graph_generate(&list, kind, SCALE, EDGE_FACTOR, 1, &error) ||
            !graph_build(&graph, &list, &(dropped_edges){0}, &error))
            return 1;
        bfs_answer answer = {.root = graph.out.ends[graph.arcs / 3]};
        if (!answer_compute(&answer, &graph, &error))
            return 1;
        printf("| `%s` |", names[kind]);
        print_bound(&graph, &answer, PB_BFS_DIRECT);
        print_bound(&graph, &answer, PB_BFS_HYBRID);
        putchar('\n');
        free(answer.depths);
        graph_free(&graph);
    }
    return 0;
}
