/* One set of hooks serves every search. A row's `variant` is its pb_bfs_method.
 *
 * The harness times and checks parents. The one untimed search that it traces also asks the library
 * for depths, and compares them with the tree, so that every run and the self-test cover those. */
#include "cli/plugins/builtin/device.h"

#include <omp.h>
#include <stdlib.h>

_Static_assert(PB_NO_PARENT == PBENCH_NO_PARENT, "searches write the plug-in interface's array");

enum { OFFSETS, TARGETS, IN_OFFSETS, SOURCES, PARENTS };

static pb_options options_of(const pbench_job *job) {
    pb_options options = job_options(job);
    options.bfs = (pb_bfs_method)job->variant;
    return options;
}

static pb_graph graph_of(const pbench_bfs *bfs) {
    return (pb_graph){bfs->vertices, bfs->offsets, bfs->targets, bfs->in_offsets, bfs->sources};
}

static size_t memory_on_host(const pbench_job *job) {
    const pb_options options = options_of(job);
    return pb_bfs_memory(job->bfs->vertices, &options);
}

static pbench_status prepare_on_host(pbench_job *job) {
    const pb_graph graph = graph_of(job->bfs);
    const pb_options options = options_of(job);
    pb_bfs_plan *plan = NULL;
    const pb_status status = pb_bfs_plan_new(&graph, &options, &plan);
    const host_state planned = {.bfs = plan, .workspace_bytes = pb_bfs_workspace(plan)};
    return host_ready(job, status, planned, pb_bfs_isa(plan));
}

/* Depths that fit a tree are right if the tree is, which the harness checks. */
static pbench_status check_depths(pbench_job *job, const uint32_t *parents,
                                  const uint32_t *depths) {
    const pbench_bfs *bfs = job->bfs;
    for (uint32_t v = 0; v < bfs->vertices; v++) {
        const uint32_t parent = parents[v];
        const uint32_t expected = v == bfs->root           ? 0
                                  : parent < bfs->vertices ? depths[parent] + 1
                                                           : UINT32_MAX;
        if (depths[v] != expected)
            return pbench_fail(job, "the search for depths disagrees with the search for parents");
    }
    return PBENCH_OK;
}

static pbench_status trace_on_host(pbench_job *job, const pb_bfs_plan *plan, void *workspace,
                                   size_t bytes) {
    const pbench_bfs *bfs = job->bfs;
    const pb_bfs_observer observer = {bfs->report_level, bfs->trace};
    uint32_t *depths = malloc(bfs->vertices * sizeof *depths);
    pb_status status = depths ? pb_bfs_run_depths(plan, bfs->root, depths, workspace, bytes, NULL)
                              : PB_ERROR_MEMORY;
    if (status == PB_OK)
        status = pb_bfs_run(plan, bfs->root, bfs->parents, workspace, bytes, &observer);
    const pbench_status outcome =
        status == PB_OK ? check_depths(job, bfs->parents, depths) : job_status(job, status);
    free(depths);
    return outcome;
}

static pbench_status run_on_host(pbench_job *job) {
    const host_state *state = job->state;
    const pbench_bfs *bfs = job->bfs;
    if (bfs->report_level)
        return trace_on_host(job, state->bfs, state->workspace, state->workspace_bytes);
    return job_status(job, pb_bfs_run(state->bfs, bfs->root, bfs->parents, state->workspace,
                                      state->workspace_bytes, NULL));
}

/* The one call, with its checks and its allocation. Only the search that is traced has a plan. */
static pbench_status run_unprepared(pbench_job *job) {
    const pbench_bfs *bfs = job->bfs;
    const pb_graph graph = graph_of(bfs);
    const pb_options options = options_of(job);
    job->tier = pb_isa_name(0);
    if (!bfs->report_level)
        return job_status(job, pb_bfs(&graph, bfs->root, bfs->parents, &options));
    pb_bfs_plan *plan = NULL;
    const pb_status status = pb_bfs_plan_new(&graph, &options, &plan);
    const pbench_status outcome =
        status == PB_OK ? trace_on_host(job, plan, NULL, 0) : job_status(job, status);
    pb_bfs_plan_free(plan);
    return outcome;
}

static bool has_own_in_lists(const pbench_job *job) {
    return job->variant >= PB_BFS_DIRECT && job->bfs->directed;
}

static size_t memory_on_device(const pbench_job *job) {
    const pbench_bfs *bfs = job->bfs;
    const size_t lists = (has_own_in_lists(job) ? 2 : 1) * (bfs->arcs + bfs->vertices + 1);
    return device_bytes(job, (lists + bfs->vertices) * sizeof(uint32_t)) +
           pb_cl_bfs_memory(bfs->vertices, bfs->arcs, options_of(job).bfs);
}

static pbench_status prepare_on_device(pbench_job *job) {
    const pbench_bfs *bfs = job->bfs;
    const size_t vertex_bytes = bfs->vertices * sizeof(uint32_t);
    const size_t arc_bytes = bfs->arcs * sizeof(uint32_t);
    const bool both = has_own_in_lists(job);
    const buffer_request requests[DEVICE_MAX_BUFFERS] = {
        [OFFSETS] = {bfs->offsets, vertex_bytes + sizeof(uint32_t), ON_UPLOAD},
        [TARGETS] = {bfs->targets, arc_bytes, ON_UPLOAD},
        [IN_OFFSETS] = {both ? bfs->in_offsets : NULL, vertex_bytes + sizeof(uint32_t), ON_UPLOAD},
        [SOURCES] = {both ? bfs->sources : NULL, arc_bytes, ON_UPLOAD},
        [PARENTS] = {bfs->parents, vertex_bytes, ON_RESET | ON_DOWNLOAD},
    };
    const pb_graph graph = graph_of(bfs);
    pb_options options = options_of(job);
    options.threads = (uint32_t)omp_get_num_procs(); /* for the index, which the host builds */
    pb_cl_plan *plan = NULL;
    const pb_status status = pb_cl_bfs_new(job->opencl->library, &graph, &options, &plan);
    return device_ready(job, status, plan, requests);
}

static pb_status read_labels(const pbench_job *job, uint32_t *labels) {
    const device_state *state = job->state;
    const cl_int code =
        clEnqueueReadBuffer(job->opencl->queue, state->buffers[PARENTS], CL_TRUE, 0,
                            job->bfs->vertices * sizeof *labels, labels, 0, NULL, NULL);
    return pb_cl_check(job->opencl->library, code, "reading a search's output");
}

static pbench_status trace_on_device(pbench_job *job, const pb_cl_graph *graph) {
    const device_state *state = job->state;
    const pbench_bfs *bfs = job->bfs;
    const pb_bfs_observer observer = {bfs->report_level, bfs->trace};
    uint32_t *depths = calloc(bfs->vertices, 2 * sizeof *depths);
    if (!depths)
        return job_status(job, PB_ERROR_MEMORY);
    uint32_t *parents = depths + bfs->vertices;
    pb_status status =
        pb_cl_bfs_depths(state->plan, graph, bfs->root, state->buffers[PARENTS], NULL);
    if (status == PB_OK)
        status = read_labels(job, depths);
    if (status == PB_OK)
        status = pb_cl_bfs(state->plan, graph, bfs->root, state->buffers[PARENTS], &observer);
    if (status == PB_OK)
        status = read_labels(job, parents);
    const pbench_status outcome =
        status == PB_OK ? check_depths(job, parents, depths) : device_status(job, status);
    free(depths);
    return outcome;
}

static pbench_status run_on_device(pbench_job *job) {
    const device_state *state = job->state;
    const cl_mem *buffers = state->buffers;
    const bool both = has_own_in_lists(job);
    const pb_cl_graph graph = {buffers[OFFSETS], buffers[TARGETS],
                               buffers[both ? IN_OFFSETS : OFFSETS],
                               buffers[both ? SOURCES : TARGETS]};
    if (job->bfs->report_level)
        return trace_on_device(job, &graph);
    return device_status(job,
                         pb_cl_bfs(state->plan, &graph, job->bfs->root, buffers[PARENTS], NULL));
}

#define BFS(title, method, about)                                                                  \
    .name = (title), .family = "bfs", .summary = (about), .variant = (method)
#define UNPREPARED(on) .backend = (on), .memory = memory_on_host, .run = run_unprepared

#define TOPDOWN                                                                                    \
    BFS("bfs-topdown", PB_BFS_TOPDOWN, "the baseline: a queue; on ocl, gathering by degree class")
#define VIRTUAL                                                                                    \
    BFS("bfs-vq", PB_BFS_VIRTUAL_QUEUE,                                                            \
        "top-down with a virtual queue of edges and global deduplication")
#define DIRECT                                                                                     \
    BFS("bfs-direct", PB_BFS_DIRECT, "bfs-vq, and bottom-up for large frontiers; no preprocessing")
#define HYBRID                                                                                     \
    BFS("bfs-hybrid", PB_BFS_HYBRID, "bfs-direct, with an index of hubs if the graph will use one")

static const pbench_impl rows[] = {
    {TOPDOWN, HOST_HOOKS(PBENCH_SEQ)},
    {TOPDOWN, HOST_HOOKS(PBENCH_OMP)},
    {TOPDOWN, DEVICE_HOOKS},
    {VIRTUAL, HOST_HOOKS(PBENCH_OMP)},
    {VIRTUAL, DEVICE_HOOKS},
    {DIRECT, UNPREPARED(PBENCH_SEQ)},
    {DIRECT, UNPREPARED(PBENCH_OMP)},
    {DIRECT, DEVICE_HOOKS},
    {HYBRID, HOST_HOOKS(PBENCH_SEQ)},
    {HYBRID, HOST_HOOKS(PBENCH_OMP)},
    {HYBRID, DEVICE_HOOKS},
};
BUILTIN_PLUGIN(builtin_bfs, rows);
