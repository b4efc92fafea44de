/* Cauchy Reed-Solomon coding on an OpenCL device, with the matrix compiled into the kernel. */
#include "algos/runtime/ocl_task.h"
#include "algos/runtime/tuning.h"

#include <stdio.h>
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

typedef struct {
    ocl_task task;
    cl_kernel kernel;
    size_t padded_bytes; /* of a shard */
    size_t last_shard;
    size_t lane_bytes, steps, items;
} crs_plan;

/* The block size that covers `count` in the fewest, most even blocks of at most `limit`. */
static size_t even_block(size_t count, size_t limit) {
    return divide_up(count, max_size(divide_up(count, limit), 1));
}

/* A GPU lane of the packet form is narrow because a work-item holds 8 of them per shard. */
static size_t lane_bytes(bool cpu_shape, size_t packet) {
    size_t bytes = cpu_shape ? CACHE_LINE : packet ? 8 : 16;
    while (packet % bytes)
        bytes /= 2;
    return bytes;
}

/* The sources, the targets and the coefficients, each with a comma. NULL if memory has run out. */
static char *list_numbers(const pb_crs_recipe *recipe) {
    const uint8_t *const arrays[] = {recipe->sources, recipe->targets, recipe->coefficients};
    const size_t counts[] = {recipe->source_count, recipe->target_count,
                             (size_t)recipe->source_count * recipe->target_count};
    const size_t room = (counts[0] + counts[1] + counts[2]) * sizeof "255,";
    char *text = malloc(room);
    for (size_t a = 0, used = 0; text && a < COUNT_OF(arrays); a++) {
        for (size_t i = 0; i < counts[a]; i++)
            used += (size_t)snprintf(text + used, room - used, "%u,", arrays[a][i]);
    }
    return text;
}

static void build_kernel(crs_plan *coder, const pb_crs_recipe *recipe, size_t packet,
                         size_t steps_per_item, bool stream) {
    const uint32_t sources = recipe->source_count;
    const uint32_t targets = recipe->target_count;
    char *numbers = list_numbers(recipe);
    if (!numbers) {
        ocl_task_reject(&coder->task, PB_ERROR_MEMORY);
        return;
    }
    cl_program program = ocl_build(
        &coder->task,
        OCL_FILES("kernels/crs/transform.cl", packet ? "kernels/crs/xor.cl" : "kernels/crs/gf.cl"),
        "#define SOURCES %u\n#define TARGETS %u\n#define BAKED %d\n#define ROWS %zu\n"
        "#define COLUMNS %zu\n#define TRANSFORM %s\n#define LANE_TYPE uint%zu\n"
        "#define PACKET_LANES %zuUL\n#define STEPS_PER_ITEM %zu\n#define STREAMING %d\n",
        sources, targets, sources * targets <= MAX_BAKED_COEFFICIENTS,
        even_block(targets, packet ? MAX_PACKET_ROWS : MAX_BYTE_ROWS),
        even_block(sources, MAX_COLUMNS), numbers, coder->lane_bytes / 4,
        packet / coder->lane_bytes, steps_per_item, stream);
    free(numbers);
    coder->kernel = ocl_kernel(&coder->task, program, packet ? "crs_xor" : "crs_gf");
}

static void plan_steps(crs_plan *coder, const pb_crs_recipe *recipe, size_t shard_size,
                       const pb_options *options) {
    const bool cpu = coder->task.cpu_shape;
    const size_t lane = coder->lane_bytes = lane_bytes(cpu, options->packet);
    const size_t step_bytes = options->packet ? 8 * lane : lane;
    const size_t footprint = shard_size * (recipe->source_count + recipe->target_count);
    const bool stream = cpu && lane == CACHE_LINE && should_stream(options->stores, footprint);
    const size_t run_bytes = stream ? CPU_STREAMED_RUN_BYTES : CPU_CACHED_RUN_BYTES;
    const size_t steps_per_item = max_size(cpu ? run_bytes / step_bytes : 0, 1);

    coder->padded_bytes = round_up(shard_size, CACHE_LINE);
    coder->steps = divide_up(shard_size, step_bytes);
    coder->items = divide_up(coder->steps, steps_per_item);
    for (uint32_t j = 0; j < recipe->source_count; j++)
        coder->last_shard = max_size(coder->last_shard, recipe->sources[j]);
    for (uint32_t r = 0; r < recipe->target_count; r++)
        coder->last_shard = max_size(coder->last_shard, recipe->targets[r]);
    build_kernel(coder, recipe, options->packet, steps_per_item, stream);
}

pb_status pb_cl_crs_new(pb_cl *cl, const pb_crs_recipe *recipe, size_t shard_size,
                        const pb_options *options, pb_cl_plan **plan) {
    pb_options chosen;
    const pb_status status = ocl_plan_begin(cl, TASK_CRS, sizeof(crs_plan), options, &chosen, plan);
    if (status != PB_OK)
        return status;
    if (!recipe)
        ocl_task_reject(*plan, PB_ERROR_NULL);
    else if (!recipe->source_count || !recipe->target_count ||
             (uint64_t)recipe->source_count + recipe->target_count > PB_CRS_MAX_SHARDS)
        ocl_task_reject(*plan, PB_ERROR_CODE);
    else if (chosen.packet && shard_size % (8 * (size_t)chosen.packet))
        ocl_task_reject(*plan, PB_ERROR_SHARD_SIZE);
    else if (shard_size > cl->max_buffer_bytes)
        ocl_task_reject(*plan, PB_ERROR_DEVICE_LIMIT);
    else
        plan_steps((crs_plan *)*plan, recipe, shard_size, &chosen);
    return OCL_PLAN_END(cl, plan, pb_cl_crs_new(cl, recipe, shard_size, options, plan));
}

pb_status pb_cl_crs(pb_cl_plan *plan, cl_mem shards, size_t stride) {
    const crs_plan *coder = (crs_plan *)plan;
    pb_status status = ocl_plan_check(plan, TASK_CRS);
    if (status != PB_OK)
        return status;
    if (stride % CACHE_LINE || stride < coder->padded_bytes || stride > plan->cl->max_buffer_bytes)
        return ocl_fail(plan->cl, PB_ERROR_BUFFER, "a stride of %zu bytes does not suit the shards",
                        stride);
    status = OCL_CHECK_BUFFERS(plan, {shards, coder->last_shard * stride + coder->padded_bytes});
    if (status != PB_OK)
        return status;
    OCL_LAUNCH(plan, coder->kernel, coder->items, ARG_BUFFER(shards),
               ARG_U64(stride / coder->lane_bytes), ARG_U64(coder->steps));
    return plan->status;
}
