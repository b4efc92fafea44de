/* One set of hooks serves every segmented sort. A row's `variant` is its pb_segsort_method, and
 * seg-auto settles on another when it accepts a job. */
#include "cli/plugins/builtin/items.h"

#include <math.h>
#include <string.h>

/* On a device, the launches for one segment cost about as much as this much sorting. */
#define COST_PER_DEVICE_SEGMENT 16385.0

static const char *const names[] = {
    [PB_SEGSORT_AUTO] = "seg-auto",     [PB_SEGSORT_FIX] = "seg-fix",
    [PB_SEGSORT_MERGE] = "seg-merge",   [PB_SEGSORT_RADIX] = "seg-radix",
    [PB_SEGSORT_BINNED] = "seg-binned", [PB_SEGSORT_LOOP] = "seg-loop",
};

static pb_options options_of(const pbench_job *job) {
    pb_options options = items_options(job);
    options.segsort = (pb_segsort_method)job->variant;
    return options;
}

static pb_status plan_on_host(const pbench_job *job, pb_segsort_plan **plan) {
    const pbench_sort *sort = job->segsort;
    const pb_options options = options_of(job);
    return pb_segsort_plan_new((pb_type)sort->type, items_layout(sort), sort->count, &options,
                               plan);
}

static pb_segsort_method pick_method(const pbench_job *job) {
    const pbench_sort *sort = job->segsort;
    for (pb_segsort_method method = PB_SEGSORT_FIX; method <= PB_SEGSORT_LOOP; method++) {
        if (sort->suggested && strcmp(sort->suggested, names[method]) == 0)
            return method;
    }
    const pb_options options = options_of(job);
    const pb_type type = (pb_type)sort->type;
    return job->opencl ? pb_cl_segsort_pick_with(job->opencl->library, type, sort->count,
                                                 sort->segments, &options)
                       : pb_segsort_pick(type, sort->count, sort->segments, &options);
}

static pbench_status accepts(pbench_job *job) {
    const pbench_status status = items_accept(job);
    if (status == PBENCH_OK && job->variant == PB_SEGSORT_AUTO) {
        job->variant = pick_method(job);
        job->pick = names[job->variant];
    }
    return status;
}

static void note_widening(pbench_job *job, bool widened) {
    if (job->variant == PB_SEGSORT_FIX)
        job->widened = widened ? PBENCH_WIDENED_YES : PBENCH_WIDENED_NO;
}

static size_t memory_on_host(const pbench_job *job) {
    pb_segsort_plan *plan = NULL;
    const size_t bytes = plan_on_host(job, &plan) == PB_OK ? pb_segsort_workspace(plan) : 0;
    pb_segsort_plan_free(plan);
    return bytes;
}

static pbench_status prepare_on_host(pbench_job *job) {
    pb_segsort_plan *plan = NULL;
    const pb_status status = plan_on_host(job, &plan);
    const host_state planned = {.segsort = plan, .workspace_bytes = pb_segsort_workspace(plan)};
    return host_ready(job, status, planned, pb_segsort_isa(plan));
}

static pbench_status run_on_host(pbench_job *job) {
    const host_state *state = job->state;
    const pbench_sort *sort = job->segsort;
    bool widened = false;
    const pb_status status =
        pb_segsort_run(state->segsort, sort->keys, sort->values, sort->offsets, sort->segments,
                       state->workspace, state->workspace_bytes, &widened);
    note_widening(job, widened);
    return job_status(job, status);
}

static size_t memory_on_device(const pbench_job *job) {
    const pbench_sort *sort = job->segsort;
    return items_device_bytes(job) + pb_cl_segsort_memory((pb_type)sort->type, sort->pairs,
                                                          sort->count, sort->segments,
                                                          options_of(job).segsort);
}

static pbench_status prepare_on_device(pbench_job *job) {
    const pbench_sort *sort = job->segsort;
    const pb_options options = options_of(job);
    pb_cl_plan *plan = NULL;
    const pb_status status =
        pb_cl_segsort_new(job->opencl->library, (pb_type)sort->type, sort->pairs, sort->count,
                          sort->segments, &options, &plan);
    return items_ready(job, status, plan);
}

static pbench_status run_on_device(pbench_job *job) {
    const device_state *state = job->state;
    bool widened = false;
    const pb_status status =
        pb_cl_segsort(state->plan, state->buffers[KEYS], state->buffers[VALUES],
                      state->buffers[OFFSETS], &widened);
    note_widening(job, widened);
    return device_status(job, status);
}

static double cost_of_device_loop(const pbench_job *job) {
    const double count = (double)job->segsort->count;
    return count * log2(count + 2) + COST_PER_DEVICE_SEGMENT * (double)job->segsort->segments;
}

#define SEGSORT(title, method, about)                                                              \
    .name = (title), .family = "segsort", .summary = (about), .variant = (method),                 \
    .accepts = accepts
#define SEQ HOST_HOOKS(PBENCH_SEQ), .flags = PBENCH_PACKED_PAIRS | PBENCH_STABLE_IF_ASKED
#define OMP HOST_HOOKS(PBENCH_OMP), .flags = PBENCH_PACKED_PAIRS | PBENCH_STABLE_IF_ASKED
#define OCL DEVICE_HOOKS, .flags = PBENCH_STABLE_IF_ASKED

#define FIX                                                                                        \
    SEGSORT("seg-fix", PB_SEGSORT_FIX, "puts each segment's number above its keys, and sorts once")
#define MERGE                                                                                      \
    SEGSORT("seg-merge", PB_SEGSORT_MERGE, "sorts tiles, and merges where segments cross them")
#define RADIX                                                                                      \
    SEGSORT("seg-radix", PB_SEGSORT_RADIX, "one thread or work-group radix-sorts each segment")
#define BINNED                                                                                     \
    SEGSORT("seg-binned", PB_SEGSORT_BINNED, "bins segments by length, with a kernel for each bin")
#define LOOP SEGSORT("seg-loop", PB_SEGSORT_LOOP, "one whole sort for each segment, in turn")
#define AUTO                                                                                       \
    SEGSORT("seg-auto", PB_SEGSORT_AUTO,                                                           \
            "one of the five, picked by --map, --profile or a built-in rule")

static const pbench_impl rows[] = {
    {FIX, SEQ},
    {FIX, OMP},
    {FIX, OCL},
    {MERGE, SEQ},
    {MERGE, OMP},
    {MERGE, OCL},
    {RADIX, SEQ},
    {RADIX, OMP},
    {RADIX, OCL},
    {BINNED, SEQ},
    {BINNED, OMP},
    {BINNED, OCL},
    {LOOP, SEQ},
    {LOOP, OMP},
    {LOOP, OCL, .cost = cost_of_device_loop},
    {AUTO, SEQ | PBENCH_TAKES_MAP},
    {AUTO, OMP | PBENCH_TAKES_MAP},
    {AUTO, OCL | PBENCH_TAKES_MAP},
};
BUILTIN_PLUGIN(builtin_segsort, rows);
