/* One set of hooks serves every sort. A row's `variant` is its pb_sort_method. */
#include "cli/plugins/builtin/items.h"

/* Or-ed into the variant of the rows on the `omp` back end. */
enum { PARALLEL_FORM = 1 << 8 };

static pb_options options_of(const pbench_job *job) {
    pb_options options = items_options(job);
    options.sort = (pb_sort_method)(job->variant % PARALLEL_FORM);
    options.parallel_form = job->variant / PARALLEL_FORM;
    return options;
}

static pb_status plan_on_host(const pbench_job *job, pb_sort_plan **plan) {
    const pb_options options = options_of(job);
    const pb_layout layout = job->sort->pairs && options.sort == PB_SORT_BITONIC
                                 ? PB_PAIRS_APART
                                 : items_layout(job->sort);
    return pb_sort_plan_new((pb_type)job->sort->type, layout, job->sort->count, &options, plan);
}

static size_t memory_on_host(const pbench_job *job) {
    pb_sort_plan *plan = NULL;
    const size_t bytes = plan_on_host(job, &plan) == PB_OK ? pb_sort_workspace(plan) : 0;
    pb_sort_plan_free(plan);
    return bytes;
}

static pbench_status prepare_on_host(pbench_job *job) {
    pb_sort_plan *plan = NULL;
    const pb_status status = plan_on_host(job, &plan);
    const host_state planned = {.sort = plan, .workspace_bytes = pb_sort_workspace(plan)};
    return host_ready(job, status, planned, pb_sort_isa(plan));
}

static pbench_status run_on_host(pbench_job *job) {
    const host_state *state = job->state;
    const pbench_sort *sort = job->sort;
    return job_status(job, pb_sort_run(state->sort, sort->keys, sort->values, sort->count,
                                       state->workspace, state->workspace_bytes));
}

static size_t memory_on_device(const pbench_job *job) {
    const pbench_sort *sort = job->sort;
    return items_device_bytes(job) +
           pb_cl_sort_memory((pb_type)sort->type, sort->pairs, sort->count, options_of(job).sort);
}

static pbench_status prepare_on_device(pbench_job *job) {
    const pbench_sort *sort = job->sort;
    const pb_options options = options_of(job);
    pb_cl_plan *plan = NULL;
    const pb_status status = pb_cl_sort_new(job->opencl->library, (pb_type)sort->type, sort->pairs,
                                            sort->count, &options, &plan);
    return items_ready(job, status, plan);
}

static pbench_status run_on_device(pbench_job *job) {
    const device_state *state = job->state;
    return device_status(job,
                         pb_cl_sort(state->plan, state->buffers[KEYS], state->buffers[VALUES]));
}

static double quadratic(const pbench_job *job) {
    return (double)job->sort->count * (double)job->sort->count;
}

#define SORT(title, about)                                                                         \
    .name = (title), .family = "sort", .summary = (about), .accepts = items_accept
#define SEQ(method) HOST_HOOKS(PBENCH_SEQ), .variant = (method)
#define OMP(method) HOST_HOOKS(PBENCH_OMP), .variant = (method) | PARALLEL_FORM
#define OCL(method) DEVICE_HOOKS, .variant = (method)
#define PACKED .flags = PBENCH_PACKED_PAIRS
#define IF_ASKED PBENCH_STABLE_IF_ASKED

#define RADIX                                                                                      \
    SORT("radix",                                                                                  \
         "radix passes or vector partitions, then networks; on ocl, the same code as radix-lsd")
#define LSD SORT("radix-lsd", "stable LSD passes")
#define BITONIC SORT("bitonic", "Batcher's network, in place, for any length")
#define BUBBLE SORT("bubble", "classic; in parallel, odd-even transposition"), .cost = quadratic
#define INSERTION SORT("insertion", "classic; in parallel, insertion in tiles, then merges")
#define SELECTION SORT("selection", "classic; in parallel, rank sort"), .cost = quadratic
#define SHELL SORT("shell", "classic; in parallel, a gap's chains side by side")
#define QUICK SORT("quick", "classic; in parallel, count, scan and three-way scatter")

static const pbench_impl rows[] = {
    {RADIX, SEQ(PB_SORT_RADIX), PACKED | IF_ASKED},
    {RADIX, OMP(PB_SORT_RADIX), PACKED | IF_ASKED},
    {RADIX, OCL(PB_SORT_RADIX), .flags = IF_ASKED},
    {LSD, SEQ(PB_SORT_RADIX_LSD), PACKED | IF_ASKED | PBENCH_STABLE},
    {LSD, OMP(PB_SORT_RADIX_LSD), PACKED | IF_ASKED | PBENCH_STABLE},
    {LSD, OCL(PB_SORT_RADIX_LSD), .flags = PBENCH_STABLE},
    {BITONIC, SEQ(PB_SORT_BITONIC)},
    {BITONIC, OMP(PB_SORT_BITONIC)},
    {BITONIC, OCL(PB_SORT_BITONIC)},
    {BUBBLE, SEQ(PB_SORT_BUBBLE), PACKED | IF_ASKED},
    {BUBBLE, OMP(PB_SORT_BUBBLE), PACKED | IF_ASKED},
    {BUBBLE, OCL(PB_SORT_BUBBLE), .flags = IF_ASKED},
    {INSERTION, SEQ(PB_SORT_INSERTION), PACKED | IF_ASKED, .cost = quadratic},
    {INSERTION, OMP(PB_SORT_INSERTION), PACKED | IF_ASKED},
    {INSERTION, OCL(PB_SORT_INSERTION), .flags = IF_ASKED},
    {SELECTION, SEQ(PB_SORT_SELECTION), PACKED},
    {SELECTION, OMP(PB_SORT_SELECTION), PACKED},
    {SELECTION, OCL(PB_SORT_SELECTION)},
    {SHELL, SEQ(PB_SORT_SHELL), PACKED},
    {SHELL, OMP(PB_SORT_SHELL), PACKED},
    {SHELL, OCL(PB_SORT_SHELL)},
    {QUICK, SEQ(PB_SORT_QUICK), PACKED},
    {QUICK, OMP(PB_SORT_QUICK), PACKED},
    {QUICK, OCL(PB_SORT_QUICK)},
};
BUILTIN_PLUGIN(builtin_sort, rows);
