/* One set of hooks serves every sort. A row's `variant` says which method it is. */
#include "cli/families/sort/sort.h"

#include "algos/sort/sorter.h"
#include "algos/sort/sorter_ocl.h"
#include "cli/families/builtin.h"
#include "datasets/support/memory.h"

#include <stdlib.h>

typedef struct {
    sort_device_state base;
    sorter_ocl sorter;
} device_state;

static sort_method method_of(const pbench_job *job) {
    return (sort_method)job->variant;
}

static size_t host_memory(const pbench_job *job) {
    return sorter_bytes(method_of(job), job_sort_shape(job), job->threads);
}

static pbench_status host_prepare(pbench_job *job) {
    sorter *sorter = job->state = array_new(1, sizeof *sorter);
    pb_error error;
    if (!sorter_init(sorter, method_of(job), job_sort_shape(job), job->isa, job->threads, &error))
        return job_error(job, &error);
    const bool vectorised = method_of(job) == SORT_RADIX || method_of(job) == SORT_BITONIC;
    job->tier = isa_name(vectorised ? sorter->tier->needs : 0);
    return PBENCH_OK;
}

static pbench_status host_run(pbench_job *job, bool parallel_form) {
    const pbench_sort *sort = job->sort;
    sorter_run(job->state, method_of(job), sort->keys, sort->values, sort->count, parallel_form);
    return PBENCH_OK;
}

static pbench_status run_sequential(pbench_job *job) {
    return host_run(job, false);
}

static pbench_status run_threaded(pbench_job *job) {
    return host_run(job, true);
}

static void host_release(pbench_job *job) {
    sorter_free(job->state);
    free(job->state);
}

static size_t device_memory(const pbench_job *job) {
    return sort_device_bytes(job) + sorter_ocl_bytes(method_of(job), job_sort_shape(job));
}

static pbench_status device_prepare(pbench_job *job) {
    device_state *state = sort_device_start(job, sizeof *state);
    sorter_ocl_init(&state->sorter, &state->base.task, method_of(job), job_sort_shape(job));
    return job_task_status(job);
}

static pbench_status device_run(pbench_job *job) {
    const device_state *state = job->state;
    sorter_ocl_run(&state->sorter, state->base.items);
    return job_task_status(job);
}

#define ROW(title, method, about, on, bits)                                                        \
    .name = (title), .family = "sort", .summary = (about), .backend = (on), .flags = (bits),       \
    .variant = (method), .accepts = sort_accepts
#define ON_HOST(how)                                                                               \
    .memory = host_memory, .prepare = host_prepare, .run = (how), .release = host_release
#define ON_DEVICE                                                                                  \
    .memory = device_memory, .prepare = device_prepare, .run = device_run, SORT_DEVICE_HOOKS
#define EVERYWHERE(title, method, about, host_flags, device_flags)                                 \
    {ROW(title, method, about, PBENCH_SEQ, host_flags), ON_HOST(run_sequential)},                  \
        {ROW(title, method, about, PBENCH_OMP, host_flags), ON_HOST(run_threaded)}, {              \
        ROW(title, method, about, PBENCH_OCL, device_flags), ON_DEVICE                             \
    }

const pbench_impl sort_impls[SORT_IMPL_COUNT] = {
    EVERYWHERE("radix", SORT_RADIX, "MSD passes, then networks; on ocl, the same code as radix-lsd",
               PBENCH_PACKED_PAIRS, 0),
    EVERYWHERE("radix-lsd", SORT_RADIX_LSD, "stable LSD passes",
               PBENCH_PACKED_PAIRS | PBENCH_STABLE, PBENCH_STABLE),
    EVERYWHERE("bitonic", SORT_BITONIC, "Batcher's network, in place, for any length", 0, 0),
    EVERYWHERE("bubble", SORT_BUBBLE, "classic; in parallel, odd-even transposition",
               PBENCH_PACKED_PAIRS, 0),
    EVERYWHERE("insertion", SORT_INSERTION, "classic; in parallel, insertion in tiles, then merges",
               PBENCH_PACKED_PAIRS, 0),
    EVERYWHERE("selection", SORT_SELECTION, "classic; in parallel, rank sort", PBENCH_PACKED_PAIRS,
               0),
    EVERYWHERE("shell", SORT_SHELL, "classic; in parallel, a gap's chains side by side",
               PBENCH_PACKED_PAIRS, 0),
    EVERYWHERE("quick", SORT_QUICK, "classic; in parallel, count, scan and three-way scatter",
               PBENCH_PACKED_PAIRS, 0),
};
