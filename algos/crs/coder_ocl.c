#include "algos/crs/coder_ocl.h"

#include "algos/runtime/text.h"

#include <stdlib.h>

enum {
    /* Up to this many coefficients become straight-line code. More would take the driver many
     * seconds to compile and overflow instruction caches, so they stay data. */
    MAX_BAKED_COEFFICIENTS = 192,
    /* Source lanes that share one Horner pass; each costs registers. */
    MAX_COLUMNS = 16,
    /* Targets in registers at once. Beyond these, the sources are read again. */
    MAX_BYTE_ROWS = 8,
    MAX_PACKET_ROWS = 4,
    /* Bytes of each shard per CPU work-item: long enough for prefetching to pay, short enough that
     * mid-sized inputs still reach every core. */
    CPU_CACHED_RUN_BYTES = 4096,
    CPU_STREAMED_RUN_BYTES = 65536,
};

/* The block size that covers `count` in the fewest, most even blocks of at most `limit`. */
static size_t even_block(size_t count, size_t limit) {
    return divide_up(count, max_size(divide_up(count, limit), 1));
}

/* A GPU lane of the packet form is narrow because a work-item holds 8 of them per shard. */
static size_t lane_bytes(ocl_shape shape, size_t packet) {
    size_t bytes = shape == SHAPE_CPU ? CACHE_LINE : packet ? 8 : 16;
    while (packet % bytes)
        bytes /= 2;
    return bytes;
}

static char *transform_defines(const crs_transform *transform, size_t max_rows) {
    const uint32_t coefficients = transform->sources * transform->targets;
    char *text = text_new(
        "#define SOURCES %u\n#define TARGETS %u\n#define BAKED %d\n"
        "#define ROWS %zu\n#define COLUMNS %zu\n#define TRANSFORM ",
        transform->sources, transform->targets, coefficients <= MAX_BAKED_COEFFICIENTS,
        even_block(transform->targets, max_rows), even_block(transform->sources, MAX_COLUMNS));
    for (uint32_t j = 0; j < transform->sources; j++)
        text_append(&text, "%u,", transform->source[j]);
    for (uint32_t r = 0; r < transform->targets; r++)
        text_append(&text, "%u,", transform->target[r]);
    for (uint32_t i = 0; i < coefficients; i++)
        text_append(&text, "%u,", transform->coefficients[i]);
    return text;
}

void crs_ocl_init(crs_ocl *coder, ocl_task *task, const crs_transform *transform, crs_shards shards,
                  bool stream) {
    const bool cpu = task->device->shape == SHAPE_CPU;
    const size_t lane = lane_bytes(task->device->shape, shards.packet);
    const size_t step_bytes = shards.packet ? 8 * lane : lane;
    stream = stream && cpu && lane == CACHE_LINE;
    const size_t run_bytes = stream ? CPU_STREAMED_RUN_BYTES : CPU_CACHED_RUN_BYTES;
    const size_t steps_per_item = max_size(cpu ? run_bytes / step_bytes : 0, 1);

    *coder = (crs_ocl){.task = task, .shards = shards, .lane_bytes = lane};
    coder->steps = divide_up(shards.length, step_bytes);
    coder->items = divide_up(coder->steps, steps_per_item);
    for (uint32_t j = 0; j < transform->sources; j++)
        coder->is_source[transform->source[j]] = true;
    for (uint32_t r = 0; r < transform->targets; r++)
        coder->is_target[transform->target[r]] = true;
    coder->buffer = ocl_buffer_new(task, shards.count * shards.stride,
                                   ocl_prefers_host_memory(task->device) ? shards.base : NULL);

    char *defines = transform_defines(transform, shards.packet ? MAX_PACKET_ROWS : MAX_BYTE_ROWS);
    text_append(
        &defines,
        "\n#define LANE_TYPE uint%zu\n#define PACKET_LANES %zuUL\n#define STEPS_PER_ITEM %zu\n"
        "#define STREAMING %d\n",
        lane / 4, shards.packet / lane, steps_per_item, stream);
    const char *file = shards.packet ? "kernels/crs/xor.cl" : "kernels/crs/gf.cl";
    cl_program program = ocl_build(task, defines, OCL_FILES("kernels/crs/transform.cl", file));
    coder->kernel = ocl_kernel(task, program, shards.packet ? "crs_xor" : "crs_gf");
    free(defines);
}

/* Neighbouring shards move in one command, since each command costs microseconds. */
static void transfer(const crs_ocl *coder, const bool *chosen, bool to_device) {
    const crs_shards *shards = &coder->shards;
    for (size_t first = 0; first < shards->count; first++) {
        if (!chosen[first])
            continue;
        size_t last = first;
        while (last + 1 < shards->count && chosen[last + 1])
            last++;
        const size_t offset = first * shards->stride;
        const size_t bytes = (last - first) * shards->stride + round_up(shards->length, CACHE_LINE);
        if (to_device)
            ocl_write(coder->task, coder->buffer, shards->base, offset, bytes);
        else
            ocl_read(coder->task, coder->buffer, shards->base, offset, bytes);
        first = last;
    }
}

void crs_ocl_write_sources(const crs_ocl *coder) {
    transfer(coder, coder->is_source, true);
}

void crs_ocl_write_all(const crs_ocl *coder) {
    const crs_shards *shards = &coder->shards;
    ocl_write(coder->task, coder->buffer, shards->base, 0, shards->count * shards->stride);
}

void crs_ocl_read_targets(const crs_ocl *coder) {
    transfer(coder, coder->is_target, false);
}

void crs_ocl_run(const crs_ocl *coder) {
    OCL_LAUNCH(coder->task, coder->kernel, coder->items, ARG_BUFFER(coder->buffer),
               ARG_U64(coder->shards.stride / coder->lane_bytes), ARG_U64(coder->steps));
}
