/* What the built-in rows share when they turn a job into calls of the library. */
#ifndef CLI_PLUGINS_BUILTIN_JOB_H
#define CLI_PLUGINS_BUILTIN_JOB_H

#include "cli/plugins/pbench.h"

#include <pbench/algos.h>

#define BUILTIN_PLUGIN(name, rows)                                                                 \
    const pbench_plugin name = {PBENCH_ABI_VERSION, sizeof(pbench_impl),                           \
                                sizeof(rows) / sizeof((rows)[0]), rows, NULL}

/* The job's threads, instruction sets and profile. */
pb_options job_options(const pbench_job *job);

/* A skip if the job is beyond the method or the machine, and otherwise a failure. */
pbench_status job_failure(pbench_job *job, pb_status status, const char *message);

static inline pbench_status job_status(pbench_job *job, pb_status status) {
    return status == PB_OK ? PBENCH_OK : job_failure(job, status, pb_status_message(status));
}

/* The state of a job on the host. It has one of the plans. */
typedef struct {
    pb_sort_plan *sort;
    pb_segsort_plan *segsort;
    pb_bfs_plan *bfs;
    void *workspace;
    size_t workspace_bytes;
} host_state;

/* Ends a `prepare` whose plan was made with `status`: gives the job that state, allocates its
 * workspace and names the tier. */
pbench_status host_ready(pbench_job *job, pb_status status, host_state planned, uint32_t isa);

void host_release(pbench_job *job);

/* For a file whose hooks have these names. */
#define HOST_HOOKS(on)                                                                             \
    .backend = (on), .memory = memory_on_host, .prepare = prepare_on_host, .run = run_on_host,     \
    .release = host_release

#endif
