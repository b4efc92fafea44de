/* What the built-in rows share when they turn a job into calls of the library. */
#ifndef CLI_PLUGINS_BUILTIN_JOB_H
#define CLI_PLUGINS_BUILTIN_JOB_H

#include "cli/plugins/pbench.h"

#include <pbench/algos.h>

#define BUILTIN_PLUGIN(name, rows)                                                                 \
    const pbench_plugin name = {PBENCH_ABI_VERSION, sizeof(pbench_impl),                           \
                                sizeof(rows) / sizeof((rows)[0]), rows, NULL}

/* The job's threads and instruction sets. */
pb_options job_options(const pbench_job *job);

/* A skip if the job is beyond the method or the machine, and otherwise a failure. */
pbench_status job_failure(pbench_job *job, pb_status status, const char *message);

static inline pbench_status job_status(pbench_job *job, pb_status status) {
    return status == PB_OK ? PBENCH_OK : job_failure(job, status, pb_status_message(status));
}

/* The state of a job on the host. */
typedef struct {
    union {
        pb_sort_plan *sort;
        pb_segsort_plan *segsort;
        pb_bfs_plan *bfs;
    };
    void *workspace;
    size_t workspace_bytes;
} host_state;

/* Gives the job a zeroed state, which is NULL if memory has run out. */
host_state *host_start(pbench_job *job);

/* Ends a `prepare` whose plan was made with `status`: allocates the workspace and names the tier.
 */
pbench_status host_ready(pbench_job *job, pb_status status, size_t workspace_bytes, uint32_t isa);

/* Frees the state and its workspace, but not its plan. */
void host_end(pbench_job *job);

/* The kind of stores for a job that touches `footprint` bytes. Near the size of the last cache the
 * better kind depends on that cache's other users, so there `run` is timed with both. */
pb_stores fastest_stores(pbench_job *job, size_t footprint,
                         void (*run)(pbench_job *job, pb_stores stores));

#endif
