/* The four searching calls refuse the same bad arguments, and then leave the output as it was. */
#include "tests/library/expect.h"

#include <pbench/algos.h>

#include <stdlib.h>

/* Enough for the vector form of the offsets' check, and for a workspace that is not on the stack.
 */
enum { VERTICES = 3001, UNTOUCHED = 77 };

typedef pb_status one_call(const pb_graph *, uint32_t, uint32_t *, const pb_options *);
typedef pb_status planned_call(const pb_bfs_plan *, uint32_t, uint32_t *, void *, size_t,
                               const pb_bfs_observer *);

static uint32_t offsets[VERTICES + 1], targets[VERTICES - 1];
static uint32_t in_offsets[VERTICES + 1], sources[VERTICES - 1];
static uint32_t output[VERTICES];
static const pb_graph path = {VERTICES, offsets, targets, in_offsets, sources};

static void make_path(void) {
    for (uint32_t v = 0; v < VERTICES; v++) {
        offsets[v + 1] = v + 1 < VERTICES ? v + 1 : v;
        in_offsets[v + 1] = v;
        output[v] = UNTOUCHED;
        if (v > 0) {
            targets[v - 1] = v;
            sources[v - 1] = v - 1;
        }
    }
}

static void expect_untouched(void) {
    for (size_t v = 0; v < VERTICES; v++)
        EXPECT(output[v] == UNTOUCHED);
}

/* An offset that falls, or that jumps so far that the next difference wraps round. */
static void check_broken_offsets(one_call *search, uint32_t *broken, uint32_t disabled_isa) {
    const pb_options options = {.disabled_isa = disabled_isa};
    for (size_t v = 3; v < VERTICES; v += v < 40 || v > VERTICES - 60 ? 1 : 19) {
        const uint32_t right = broken[v];
        const uint32_t wrong[] = {broken[v - 1] - 1, right + (1U << 31), UINT32_MAX};
        for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
            broken[v] = wrong[i];
            EXPECT(search(&path, 0, output, &options) == PB_ERROR_OFFSETS);
        }
        broken[v] = right;
    }
}

static void check_one_call(one_call *search) {
    make_path();
    const pb_graph forward = {VERTICES, offsets, .targets = targets};
    EXPECT(search(NULL, 0, output, NULL) == PB_ERROR_NULL);
    EXPECT(search(&path, 0, NULL, NULL) == PB_ERROR_NULL);
    EXPECT(search(&(pb_graph){VERTICES, .offsets = offsets}, 0, output, NULL) == PB_ERROR_NULL);
    EXPECT(search(&path, VERTICES, output, NULL) == PB_ERROR_ROOT);
    EXPECT(search(&(pb_graph){.offsets = offsets}, 0, output, NULL) == PB_ERROR_ROOT);
    EXPECT(search(&path, 0, output, &(pb_options){.bfs = 99}) == PB_ERROR_OPTIONS);
    EXPECT(search(&forward, 0, output, &(pb_options){.bfs = PB_BFS_DIRECT}) ==
           PB_ERROR_UNSUPPORTED);
    EXPECT(search(&(pb_graph){9, offsets, targets, in_offsets, sources}, 0, output, NULL) ==
           PB_ERROR_GRAPH);
    check_broken_offsets(search, offsets, 0);
    check_broken_offsets(search, in_offsets, UINT32_MAX);
    expect_untouched();
    EXPECT(search(&path, 5, output, NULL) == PB_OK);
}

static void check_planned_call(planned_call *run) {
    make_path();
    pb_bfs_plan *plan = NULL;
    EXPECT(pb_bfs_plan_new(&path, NULL, &plan) == PB_OK);
    const size_t bytes = pb_bfs_workspace(plan);
    void *workspace = malloc(bytes);
    EXPECT(workspace && run(NULL, 0, output, NULL, 0, NULL) == PB_ERROR_NULL);
    EXPECT(run(plan, 0, NULL, NULL, 0, NULL) == PB_ERROR_NULL);
    EXPECT(run(plan, VERTICES, output, NULL, 0, NULL) == PB_ERROR_ROOT);
    EXPECT(run(plan, 0, output, workspace, bytes - 1, NULL) == PB_ERROR_BUFFER);
    expect_untouched();
    EXPECT(run(plan, 5, output, workspace, bytes, NULL) == PB_OK);
    free(workspace);
    pb_bfs_plan_free(plan);
}

static void expect_from_vertex_5(uint32_t at_root, uint32_t at_9) {
    EXPECT(output[4] == UINT32_MAX && output[5] == at_root && output[9] == at_9);
}

int main(void) {
    check_one_call(pb_bfs);
    expect_from_vertex_5(5, 8);
    check_one_call(pb_bfs_depths);
    expect_from_vertex_5(0, 4);
    check_planned_call(pb_bfs_run);
    expect_from_vertex_5(5, 8);
    check_planned_call(pb_bfs_run_depths);
    expect_from_vertex_5(0, 4);
}
