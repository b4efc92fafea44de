/* One set of hooks serves every strategy. seg-auto settles on one before it prepares. */
#include "cli/families/segsort/segsort.h"

#include "algos/segsort/segsorter.h"
#include "algos/segsort/segsorter_ocl.h"
#include "cli/families/builtin.h"
#include "cli/families/segsort/map.h"
#include "cli/measure/machine.h"
#include "datasets/support/memory.h"

#include <stdlib.h>

/* A row's variant is a strategy, or this plus its back end. */
enum { AUTO = SEG_STRATEGY_COUNT };

/* From this mean length, a device's radix sort repays its launches for every segment. */
enum { DEVICE_LOOP_FROM = 1 << 18, DEVICE_BIN_LIMIT = 2048, CPU_DEVICE_RADIX_FROM = 256 };

const char *const strategy_names[] = {"seg-fix",    "seg-merge", "seg-radix",
                                      "seg-binned", "seg-loop",  NULL};

typedef struct {
    sort_device_state base;
    segsorter_ocl sorter;
} device_state;

static sort_instance *instance_of(const pbench_job *job) {
    return (sort_instance *)((const uint8_t *)job->problem - offsetof(sort_instance, problem));
}

/* It goes by the counts alone, as a map does. */
static seg_strategy built_in_pick(const pbench_job *job) {
    const size_t mean = job->segsort->count / job->segsort->segments;
    if (!job->opencl)
        return SEG_BINNED;
    if (job->opencl->cpu_shape && mean >= CPU_DEVICE_RADIX_FROM &&
        job->segsort->segments >= 4 * (size_t)job_device(job)->info.compute_units)
        return SEG_RADIX;
    return mean >= DEVICE_LOOP_FROM ? SEG_LOOP : mean > DEVICE_BIN_LIMIT ? SEG_FIX : SEG_BINNED;
}

static pbench_status pick_strategy(pbench_job *job) {
    const sort_instance *self = instance_of(job);
    const char *backend = backend_names[job->variant - AUTO];
    job->variant = built_in_pick(job);
    json_set_text(self->outcome, "picked_by", "built-in rule");
    if (json_get(self->params, "map")) {
        pb_error error;
        cJSON *document = map_read(json_text(self->params, "map"), &error);
        if (!document)
            return job_error(job, &error);
        cJSON *machine = describe_machine(NULL, 0);
        const cJSON *map =
            map_for(document, backend,
                    job->opencl ? job_device(job)->info.name : json_text(machine, "cpu"));
        json_set_text(self->outcome, "picked_by",
                      map ? "map" : "built-in rule: the map has nothing for this back end");
        if (map) {
            job->variant = map_pick(map, self->params);
            json_set_text(self->outcome, "map_device", json_text(map, "device"));
        } else {
            say_once("the map has nothing for %s, so seg-auto uses its built-in rule there",
                     backend);
        }
        cJSON_Delete(machine);
        cJSON_Delete(document);
    }
    json_set_text(self->outcome, "pick", strategy_names[job->variant]);
    return PBENCH_OK;
}

static pbench_status accepts(pbench_job *job) {
    if (job->segsort->key_bytes != 4)
        return pbench_skip(job, "the segmented sorts take 32-bit keys");
    const pbench_status status = sort_accepts(job);
    return status == PBENCH_OK && job->variant >= AUTO ? pick_strategy(job) : status;
}

static void note_widening(const pbench_job *job, bool widened) {
    if (job->variant == SEG_FIX)
        instance_of(job)->widened = widened ? WIDENED_YES : WIDENED_NO;
}

static size_t host_memory(const pbench_job *job) {
    return segsorter_bytes(job->variant, job_sort_shape(job), job->threads);
}

static pbench_status host_prepare(pbench_job *job) {
    segsorter *sorter = job->state = array_new(1, sizeof *sorter);
    pb_error error;
    if (!segsorter_init(sorter, job->variant, job_sort_shape(job), job->isa, job->threads, &error))
        return job_error(job, &error);
    job->tier = isa_name(sorter->typed.tier->needs);
    return PBENCH_OK;
}

static pbench_status host_run(pbench_job *job) {
    const pbench_sort *sort = job->segsort;
    note_widening(
        job, segsorter_run(job->state, (segment_list){sort->keys, sort->offsets, sort->segments}));
    return PBENCH_OK;
}

static void host_release(pbench_job *job) {
    segsorter_free(job->state);
    free(job->state);
}

static size_t device_memory(const pbench_job *job) {
    return sort_device_bytes(job) +
           segsorter_ocl_bytes(job->variant, job_sort_shape(job), job->segsort->segments);
}

static pbench_status device_prepare(pbench_job *job) {
    device_state *state = sort_device_start(job, sizeof *state);
    segsorter_ocl_init(&state->sorter, &state->base.task, job->variant, job_sort_shape(job),
                       job->segsort->segments);
    return job_task_status(job);
}

static pbench_status device_run(pbench_job *job) {
    const device_state *state = job->state;
    const ocl_segment_list list = {state->base.items, state->base.offsets, job->segsort->offsets};
    note_widening(job, segsorter_ocl_run(&state->sorter, list));
    return job_task_status(job);
}

#define ROW(title, strategy, about, on, bits)                                                      \
    .name = (title), .family = "segsort", .summary = (about), .backend = (on), .accepts = accepts, \
    .flags = (bits) | ((int)(strategy) == AUTO ? TAKES_MAP : 0),                                   \
    .variant = (strategy) + ((int)(strategy) == AUTO ? (on) : 0)
#define ON_HOST                                                                                    \
    .memory = host_memory, .prepare = host_prepare, .run = host_run, .release = host_release
#define ON_DEVICE                                                                                  \
    .memory = device_memory, .prepare = device_prepare, .run = device_run, SORT_DEVICE_HOOKS
#define EVERYWHERE(title, strategy, about)                                                         \
    {ROW(title, strategy, about, PBENCH_SEQ, PBENCH_PACKED_PAIRS), ON_HOST},                       \
        {ROW(title, strategy, about, PBENCH_OMP, PBENCH_PACKED_PAIRS), ON_HOST}, {                 \
        ROW(title, strategy, about, PBENCH_OCL, 0), ON_DEVICE                                      \
    }

const pbench_impl segsort_impls[SEGSORT_IMPL_COUNT] = {
    EVERYWHERE("seg-fix", SEG_FIX, "puts each segment's number above its keys, and sorts once"),
    EVERYWHERE("seg-merge", SEG_MERGE, "sorts tiles, and merges where segments cross them"),
    EVERYWHERE("seg-radix", SEG_RADIX, "one thread or work-group radix-sorts each segment"),
    EVERYWHERE("seg-binned", SEG_BINNED, "bins segments by length, with a kernel for each bin"),
    EVERYWHERE("seg-loop", SEG_LOOP, "one whole sort for each segment, in turn"),
    EVERYWHERE("seg-auto", AUTO, "one of the five, picked by --map or a built-in rule"),
};
