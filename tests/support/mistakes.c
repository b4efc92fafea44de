/* The same ordinary mistakes in every family: the row MISTAKE-FAMILY makes one of them. Sorts take
 * u32 keys, and a code of 1+1 makes coding a plain copy. The "device" is a private buffer. */
#include "pbench.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { COPY, CRS, SORT, SEGSORT, BFS };

/* A job's buffers as bytes. A plain sort has no const input. */
typedef struct {
    uint8_t *output;
    size_t bytes;
    uint8_t *input;
} view;

typedef struct {
    size_t runs;
    uint8_t *kept;
    pbench_job job;
} state;

static view view_of(const pbench_job *job) {
    if (job->variant == COPY)
        return (view){job->copy->to, job->copy->size, (uint8_t *)job->copy->from};
    if (job->variant == CRS)
        return (view){job->crs->shards[job->crs->targets[0]], job->crs->shard_size,
                      job->crs->shards[job->crs->sources[0]]};
    if (job->variant == BFS)
        return (view){(uint8_t *)job->bfs->parents, job->bfs->vertices * sizeof(uint32_t),
                      (uint8_t *)job->bfs->targets};
    return (view){job->sort->keys, job->sort->count * sizeof(uint32_t),
                  (uint8_t *)job->sort->offsets};
}

static int compare(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

static void search(const pbench_bfs *bfs, uint32_t *parents) {
    uint32_t *queue = malloc(bfs->vertices * sizeof *queue);
    memset(parents, 0xFF, bfs->vertices * sizeof *parents);
    queue[0] = parents[bfs->root] = bfs->root;
    for (size_t next = 0, end = 1; next < end; next++) {
        for (size_t arc = bfs->offsets[queue[next]]; arc < bfs->offsets[queue[next] + 1]; arc++) {
            if (parents[bfs->targets[arc]] == PBENCH_NO_PARENT)
                parents[queue[end++] = bfs->targets[arc]] = queue[next];
        }
    }
    free(queue);
}

/* For a sort, `output` holds the keys. */
static void solve(const pbench_job *job, void *output) {
    const view buffers = view_of(job);
    if (job->variant == COPY || job->variant == CRS)
        memcpy(output, buffers.input, buffers.bytes);
    if (job->variant == SORT)
        qsort(output, job->sort->count, sizeof(uint32_t), compare);
    for (size_t s = 0; job->variant == SEGSORT && s < job->sort->segments; s++)
        qsort((uint32_t *)output + job->sort->offsets[s],
              job->sort->offsets[s + 1] - job->sort->offsets[s], sizeof(uint32_t), compare);
    if (job->variant == BFS)
        search(job->bfs, output);
}

static pbench_status prepare(pbench_job *job) {
    state *self = job->state = calloc(1, sizeof *self);
    self->kept = calloc(view_of(job).bytes + 1, 1);
    return PBENCH_OK;
}

static void release(pbench_job *job) {
    free(((state *)job->state)->kept);
    free(job->state);
}

static size_t count_run(pbench_job *job) {
    return ++((state *)job->state)->runs;
}

static pbench_status idle(pbench_job *job) {
    (void)job;
    return PBENCH_OK;
}

static pbench_status right(pbench_job *job) {
    solve(job, view_of(job).output);
    return PBENCH_OK;
}

static pbench_status keep(pbench_job *job) {
    memcpy(((state *)job->state)->kept, view_of(job).output, view_of(job).bytes);
    return PBENCH_OK;
}

static pbench_status solve_kept(pbench_job *job) {
    solve(job, ((state *)job->state)->kept);
    return PBENCH_OK;
}

static pbench_status give_kept(pbench_job *job) {
    memcpy(view_of(job).output, ((state *)job->state)->kept, view_of(job).bytes);
    return PBENCH_OK;
}

static pbench_status keep_and_solve(pbench_job *job) {
    keep(job);
    return solve_kept(job);
}

static pbench_status replay(pbench_job *job) {
    if (count_run(job) == 1)
        keep_and_solve(job);
    return give_kept(job);
}

static pbench_status slip(pbench_job *job) {
    right(job);
    if (count_run(job) % 8 == 5)
        view_of(job).output[view_of(job).bytes - 1] ^= 0x40;
    return PBENCH_OK;
}

static pbench_status doze(pbench_job *job) {
    return count_run(job) % 8 == 5 ? PBENCH_OK : right(job);
}

static void *finish_late(void *job) {
    usleep(20000);
    right(job);
    return NULL;
}

static pbench_status leave_thread(pbench_job *job) {
    state *self = job->state;
    self->job = *job;
    pthread_t thread;
    pthread_create(&thread, NULL, finish_late, &self->job);
    pthread_detach(thread);
    return PBENCH_OK;
}

static pbench_status prepare_in_place(pbench_job *job) {
    prepare(job);
    return right(job);
}

static pbench_status prepare_aside(pbench_job *job) {
    prepare(job);
    return keep_and_solve(job);
}

static int compare_places(const void *a, const void *b, void *keys) {
    return compare((uint32_t *)keys + *(const uint32_t *)a,
                   (uint32_t *)keys + *(const uint32_t *)b);
}

static pbench_status prepare_order(pbench_job *job) {
    prepare(job);
    uint32_t *order = (uint32_t *)((state *)job->state)->kept;
    for (uint32_t i = 0; i < job->sort->count; i++)
        order[i] = i;
    qsort_r(order, job->sort->count, sizeof *order, compare_places, job->sort->keys);
    return PBENCH_OK;
}

static pbench_status gather(pbench_job *job) {
    const uint32_t *order = (uint32_t *)((state *)job->state)->kept;
    uint32_t *keys = memcpy(malloc(view_of(job).bytes), job->sort->keys, view_of(job).bytes);
    for (size_t i = 0; i < job->sort->count; i++)
        ((uint32_t *)job->sort->keys)[i] = keys[order[i]];
    free(keys);
    return PBENCH_OK;
}

static pbench_status underrun(pbench_job *job) {
    view_of(job).output[-1] = 0;
    return right(job);
}

static pbench_status overrun(pbench_job *job) {
    const view buffers = view_of(job);
    buffers.output[job->variant <= CRS ? (buffers.bytes + 63) / 64 * 64 : buffers.bytes] = 0;
    return right(job);
}

/* Every second run puts the input right again. */
static pbench_status edit_input(pbench_job *job) {
    right(job);
    view_of(job).input[0] ^= 1;
    return PBENCH_OK;
}

static pbench_status edit_matrix(pbench_job *job) {
    ((uint8_t *)job->crs->coefficients)[0] = 0;
    return right(job);
}

#define ROW(title, kind, number, ...)                                                              \
    { .name = title "-" kind, .family = kind, .variant = (number), .release = release, __VA_ARGS__ }
#define EVERY_FAMILY(title, ...)                                                                   \
    ROW(title, "copy", COPY, __VA_ARGS__), ROW(title, "crs", CRS, __VA_ARGS__),                    \
        ROW(title, "sort", SORT, __VA_ARGS__), ROW(title, "segsort", SEGSORT, __VA_ARGS__),        \
        ROW(title, "bfs", BFS, __VA_ARGS__)
#define ON_DEVICE .backend = PBENCH_OCL, .prepare = prepare, .upload = keep, .download = give_kept

static const pbench_impl impls[] = {
    EVERY_FAMILY("right", .prepare = prepare, .reset = idle, .run = right),
    EVERY_FAMILY("right-device", ON_DEVICE, .reset = keep, .run = solve_kept),
    EVERY_FAMILY("replays", .prepare = prepare, .run = replay),
    EVERY_FAMILY("slips", .prepare = prepare, .run = slip),
    EVERY_FAMILY("dozes", .prepare = prepare, .run = doze),
    EVERY_FAMILY("late", .prepare = prepare, .run = leave_thread),
    EVERY_FAMILY("in-reset", .prepare = prepare, .reset = right, .run = right),
    EVERY_FAMILY("aside-in-reset", .prepare = prepare, .reset = keep_and_solve, .run = give_kept),
    EVERY_FAMILY("in-device-reset", ON_DEVICE, .reset = keep_and_solve, .run = idle),
    EVERY_FAMILY("in-prepare", .prepare = prepare_in_place, .run = idle),
    EVERY_FAMILY("aside-in-prepare", .prepare = prepare_aside, .run = give_kept),
    EVERY_FAMILY("underruns", .prepare = prepare, .run = underrun),
    EVERY_FAMILY("overruns", .prepare = prepare, .run = overrun),
    EVERY_FAMILY("edits-input", .prepare = prepare, .run = edit_input),
    EVERY_FAMILY("no-reset", ON_DEVICE, .run = solve_kept),
    ROW("orders-in-prepare", "sort", SORT, .prepare = prepare_order, .run = gather),
    {"edits-matrix", "crs", .variant = CRS, .run = edit_matrix},
};
PBENCH_PLUGIN(impls, NULL);
