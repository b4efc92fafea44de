/* One set of hooks serves all three searches. A row's `variant` says which it is. */
#include "cli/families/bfs/bfs.h"

#include "algos/bfs/searcher.h"
#include "algos/bfs/searcher_ocl.h"
#include "cli/families/builtin.h"
#include "datasets/support/memory.h"

#include <stdlib.h>

_Static_assert(NO_PARENT == PBENCH_NO_PARENT, "searches write the plug-in interface's array");

typedef struct {
    ocl_task task;
    searcher_ocl searcher;
} device_state;

static graph graph_of(const pbench_job *job) {
    const pbench_bfs *bfs = job->bfs;
    return (graph){bfs->vertices,
                   bfs->arcs,
                   bfs->directed,
                   {bfs->offsets, bfs->targets},
                   {bfs->in_offsets, bfs->sources}};
}

static bfs_observer observer_of(const pbench_job *job) {
    return (bfs_observer){job->bfs->report_level, job->bfs->trace};
}

static size_t host_memory(const pbench_job *job) {
    return searcher_bytes(job->variant, job->bfs->vertices, job->threads);
}

static pbench_status host_prepare(pbench_job *job) {
    const graph graph = graph_of(job);
    pb_error error;
    searcher *searcher = job->state = array_new(1, sizeof *searcher);
    if (!searcher_init(searcher, &graph, job->variant, job->isa, job->threads, &error))
        return job_error(job, &error);
    job->tier = isa_name(searcher->isa);
    return PBENCH_OK;
}

static pbench_status host_run(pbench_job *job) {
    searcher_run(job->state, job->bfs->root, job->bfs->parents, observer_of(job));
    return PBENCH_OK;
}

static void host_release(pbench_job *job) {
    searcher_free(job->state);
    free(job->state);
}

static size_t device_memory(const pbench_job *job) {
    const graph graph = graph_of(job);
    return searcher_ocl_bytes(job->variant, &graph, !ocl_prefers_host_memory(job_device(job)));
}

static pbench_status device_prepare(pbench_job *job) {
    const graph graph = graph_of(job);
    device_state *state = job_start_task(job, sizeof *state);
    searcher_ocl_init(&state->searcher, &state->task, &graph, job->variant, job->bfs->parents);
    return job_task_status(job);
}

static pbench_status device_upload(pbench_job *job) {
    searcher_ocl_upload(&((device_state *)job->state)->searcher);
    return job_task_status(job);
}

static pbench_status device_reset(pbench_job *job) {
    device_state *state = job->state;
    ocl_write(&state->task, state->searcher.parents, job->bfs->parents, 0,
              job->bfs->vertices * sizeof(uint32_t));
    return job_task_status(job);
}

static pbench_status device_run(pbench_job *job) {
    searcher_ocl_run(&((device_state *)job->state)->searcher, job->bfs->root, observer_of(job));
    return job_task_status(job);
}

static pbench_status device_download(pbench_job *job) {
    device_state *state = job->state;
    ocl_read(&state->task, state->searcher.parents, job->bfs->parents, 0,
             job->bfs->vertices * sizeof(uint32_t));
    return job_task_status(job);
}

#define TOPDOWN                                                                                    \
    .name = "bfs-topdown", .variant = BFS_TOPDOWN,                                                 \
    .summary = "the baseline: a queue; on ocl, gathering by degree class"
#define VIRTUAL                                                                                    \
    .name = "bfs-vq", .variant = BFS_VIRTUAL_QUEUE,                                                \
    .summary = "top-down with a virtual queue of edges and global deduplication"
#define HYBRID                                                                                     \
    .name = "bfs-hybrid", .variant = BFS_HYBRID,                                                   \
    .summary = "bfs-vq, and bottom-up for large frontiers"
#define ON_HOST(on)                                                                                \
    .family = "bfs", .backend = (on), .memory = host_memory, .prepare = host_prepare,              \
    .run = host_run, .release = host_release
#define ON_DEVICE                                                                                  \
    .family = "bfs", .backend = PBENCH_OCL, .memory = device_memory, .prepare = device_prepare,    \
    .reset = device_reset, .run = device_run, .release = job_release_task,                         \
    .upload = device_upload, .download = device_download

const pbench_impl bfs_impls[BFS_IMPL_COUNT] = {
    {TOPDOWN, ON_HOST(PBENCH_SEQ)}, {TOPDOWN, ON_HOST(PBENCH_OMP)},
    {TOPDOWN, ON_DEVICE},           {VIRTUAL, ON_HOST(PBENCH_OMP)},
    {VIRTUAL, ON_DEVICE},           {HYBRID, ON_HOST(PBENCH_SEQ)},
    {HYBRID, ON_HOST(PBENCH_OMP)},  {HYBRID, ON_DEVICE},
};
