/* Cauchy Reed-Solomon coding on an OpenCL device, with the matrix compiled into the kernel. */
#include "algos/device/device.h"

#include <stdio.h>
#include <stdlib.h>

/* Sources times coefficients, which replace the targets or, with `adds`, are added to them. */
typedef struct {
    size_t source_count, target_count;
    uint16_t shards[PB_CRS_MAX_SHARDS]; /* the sources, then the targets */
    const uint8_t *coefficients;
    size_t pitch; /* from one row of those to the next */
    bool adds;
} shard_product;

typedef struct {
    ocl_task task;
    cl_kernel kernel;
    size_t padded_bytes; /* of a shard */
    size_t last_shard;
    size_t lane_bytes, steps, items; /* the last two for each stripe */
} crs_plan;

/* The block size that covers `count` in the fewest, most even blocks of at most `limit`. */
static size_t even_block(size_t count, size_t limit) {
    return divide_up(count, max_size(divide_up(count, limit), 1));
}

/* How much of a product a work-item takes at once. */
typedef struct {
    bool baked; /* the coefficients become straight-line code */
    size_t rows, columns;
} product_block;

/* Coefficients that stay data take registers of their own, so a GPU then has smaller blocks. On any
 * device, larger blocks than the second kind would take minutes to compile. */
enum { GPU_DATA_COLUMNS = 16, GPU_DATA_BYTE_ROWS = 8, GPU_DATA_PACKET_ROWS = 4 };
enum { MOST_DATA_COLUMNS = 32, MOST_DATA_ROWS = 16 };

static product_block block_of(const ocl_task *task, const shard_product *product, bool packets) {
    const device_crs_tuning *sizes = &task->tuning->ocl.crs;
    const bool cpu = task->cpu_shape;
    const bool baked = product->source_count * product->target_count <=
                       (cpu ? sizes->cpu_baked_coefficients : sizes->gpu_baked_coefficients);
    const size_t byte_rows = cpu ? sizes->cpu_byte_rows : sizes->gpu_byte_rows;
    const size_t packet_rows = cpu ? sizes->cpu_packet_rows : sizes->gpu_packet_rows;
    size_t rows = packets ? packet_rows : byte_rows;
    size_t columns = cpu ? sizes->cpu_columns : sizes->gpu_columns;
    if (!baked) {
        const size_t gpu_rows = packets ? GPU_DATA_PACKET_ROWS : GPU_DATA_BYTE_ROWS;
        rows = min_size(rows, cpu ? MOST_DATA_ROWS : gpu_rows);
        columns = min_size(columns, cpu ? MOST_DATA_COLUMNS : GPU_DATA_COLUMNS);
    }
    return (product_block){baked, even_block(product->target_count, rows),
                           packets ? 1 : even_block(product->source_count, columns)};
}

/* A lane is the bytes of one shard that a work-item holds at a time. On a CPU it is a cache line,
 * or half of one where whole lines would not fit the registers. Streaming needs whole lines. */
static size_t lane_bytes(const ocl_task *task, bool streams, size_t packet, size_t live_lanes) {
    const device_crs_tuning *sizes = &task->tuning->ocl.crs;
    const bool narrow = !streams && live_lanes > sizes->cpu_wide_lanes &&
                        task->cl->vector_words * sizeof(cl_uint) < CACHE_LINE;
    const size_t cpu_bytes = narrow ? CACHE_LINE / 2 : CACHE_LINE;
    size_t bytes = task->cpu_shape ? cpu_bytes : min_size(sizes->gpu_lane_bytes, CACHE_LINE);
    while (packet % bytes ||
           (!task->cpu_shape && bytes > 4 && bytes / 4 * live_lanes > sizes->gpu_lane_registers))
        bytes /= 2;
    return bytes;
}

/* The shards and the coefficients, each with a comma. NULL if memory has run out. */
static char *list_numbers(const shard_product *product) {
    const size_t columns = product->source_count;
    const size_t shards = columns + product->target_count;
    const size_t room = (shards + columns * product->target_count) * sizeof "256,";
    char *text = malloc(room);
    size_t used = 0;
    for (size_t i = 0; text && i < shards; i++)
        used += (size_t)snprintf(text + used, room - used, "%u,", product->shards[i]);
    for (size_t i = 0; text && i < columns * product->target_count; i++)
        used += (size_t)snprintf(text + used, room - used, "%u,",
                                 product->coefficients[i / columns * product->pitch + i % columns]);
    return text;
}

static void plan_kernel(crs_plan *coder, const shard_product *product, size_t shard_size,
                        const pb_options *options) {
    const bool cpu = coder->task.cpu_shape;
    const device_crs_tuning *sizes = &coder->task.tuning->ocl.crs;
    const size_t packet = options->packet;
    const size_t sources = product->source_count;
    const size_t targets = product->target_count;
    const product_block block = block_of(&coder->task, product, packet);
    const bool stream = cpu && packet % CACHE_LINE == 0 && !product->adds &&
                        should_stream(sizes->cpu_stream_from_bytes, options->stores,
                                      shard_size * (sources + targets));
    const size_t lane = lane_bytes(&coder->task, stream, packet,
                                   packet ? 8 * (block.rows + 1) : block.rows + block.columns);
    const size_t step_bytes = packet ? 8 * lane : lane;
    const size_t run_bytes = stream ? sizes->cpu_streamed_run_bytes : sizes->cpu_cached_run_bytes;
    const size_t steps_per_item = max_size(cpu ? run_bytes / step_bytes : 0, 1);
    const size_t ahead = packet ? sizes->cpu_packet_prefetch_bytes : sizes->cpu_prefetch_bytes;

    ocl_set_groups(&coder->task, sizes->gpu_group_size);
    coder->lane_bytes = lane;
    coder->padded_bytes = round_up(shard_size, CACHE_LINE);
    coder->steps = divide_up(shard_size, step_bytes);
    coder->items = divide_up(coder->steps, steps_per_item);
    for (size_t i = 0; i < sources + targets; i++)
        coder->last_shard = max_size(coder->last_shard, product->shards[i]);
    char *numbers = list_numbers(product);
    if (!numbers) {
        ocl_task_reject(&coder->task, PB_ERROR_MEMORY);
        return;
    }
    cl_program program = ocl_build(
        &coder->task,
        OCL_FILES("kernels/crs/transform.cl", packet ? "kernels/crs/xor.cl" : "kernels/crs/gf.cl",
                  "kernels/crs/stripes.cl"),
        "#define SOURCES %zu\n#define TARGETS %zu\n#define BAKED %d\n#define ROWS %zu\n"
        "#define COLUMNS %zu\n#define TRANSFORM %s\n#define LANE_TYPE uint%.0zu\n#define ADDS %d\n"
        "#define PACKET_LANES %zuUL\n#define STEPS_PER_ITEM %zu\n#define STREAMING %d\n"
        "#define PREFETCH_STEPS %zu\n",
        sources, targets, block.baked, block.rows, block.columns, numbers, lane > 4 ? lane / 4 : 0,
        product->adds, packet / lane, steps_per_item, stream, cpu ? ahead / lane : 0);
    free(numbers);
    coder->kernel = ocl_kernel(&coder->task, program, packet ? "crs_xor" : "crs_gf");
}

/* With `changed`, only that column of the recipe, which reads the shard after the last. */
static shard_product product_of(const pb_crs_recipe *recipe, const uint32_t *changed) {
    const uint32_t k = recipe->source_count;
    shard_product product = {changed ? 1 : k, recipe->target_count,
                             .coefficients = recipe->coefficients + (changed ? *changed : 0),
                             .pitch = k, .adds = changed};
    for (size_t j = 0; j < product.source_count; j++)
        product.shards[j] = (uint16_t)(changed ? k + recipe->target_count : recipe->sources[j]);
    for (size_t r = 0; r < product.target_count; r++)
        product.shards[product.source_count + r] = recipe->targets[r];
    return product;
}

typedef struct {
    const pb_crs_recipe *recipe;
    const uint32_t *changed; /* the data shard of an update, or else NULL */
    size_t shard_size;
} crs_request;

static void init_coder(ocl_task *task, const void *request, const pb_options *options) {
    const crs_request *wanted = request;
    const pb_crs_recipe *recipe = wanted->recipe;
    const uint32_t *changed = wanted->changed;
    const size_t shard_size = wanted->shard_size;
    if (!recipe) {
        ocl_task_reject(task, PB_ERROR_NULL);
    } else if (!recipe->source_count || !recipe->target_count ||
               (uint64_t)recipe->source_count + recipe->target_count > PB_CRS_MAX_SHARDS) {
        ocl_task_reject(task, PB_ERROR_CODE);
    } else if (changed && *changed >= recipe->source_count) {
        ocl_task_reject(task, PB_ERROR_SHARD);
    } else if (options->packet && shard_size % (8 * (size_t)options->packet)) {
        ocl_task_reject(task, PB_ERROR_SHARD_SIZE);
    } else if (shard_size > task->cl->max_buffer_bytes) {
        ocl_task_reject(task, PB_ERROR_DEVICE_LIMIT);
    } else {
        const shard_product product = product_of(recipe, changed);
        plan_kernel((crs_plan *)task, &product, shard_size, options);
    }
}

static const ocl_plan_type crs_type = {sizeof(crs_plan), init_coder};

pb_status pb_cl_crs_new(pb_cl *cl, const pb_crs_recipe *recipe, size_t shard_size,
                        const pb_options *options, pb_cl_plan **plan) {
    return ocl_plan_new(cl, &crs_type, &(crs_request){recipe, NULL, shard_size}, options, plan);
}

pb_status pb_cl_crs_update_new(pb_cl *cl, const pb_crs_recipe *encoder, uint32_t index,
                               size_t shard_size, const pb_options *options, pb_cl_plan **plan) {
    return ocl_plan_new(cl, &crs_type, &(crs_request){encoder, &index, shard_size}, options, plan);
}

pb_status pb_cl_crs_stripes(pb_cl_plan *plan, cl_mem shards, size_t stride, size_t stripes,
                            size_t stripe_stride) {
    const crs_plan *coder = (crs_plan *)plan;
    pb_status status = ocl_plan_check(plan, &crs_type);
    if (status != PB_OK || stripes == 0)
        return status;
    const size_t most = plan->cl->max_buffer_bytes;
    if (stride % CACHE_LINE || stride < coder->padded_bytes || stride > most)
        return ocl_fail(plan->cl, PB_ERROR_BUFFER, "a stride of %zu bytes does not suit the shards",
                        stride);
    const size_t stripe_bytes = coder->last_shard * stride + coder->padded_bytes;
    if (stripes > 1 && (stripe_stride % CACHE_LINE || stripe_stride < stripe_bytes ||
                        stripe_stride > most / (stripes - 1)))
        return ocl_fail(plan->cl, PB_ERROR_BUFFER,
                        "a stride of %zu bytes does not suit %zu stripes", stripe_stride, stripes);
    status = OCL_RUN_BEGIN(
        plan, {&shards, (stripes - 1) * stripe_stride + stripe_bytes, coder->lane_bytes, true});
    if (status != PB_OK)
        return status;
    OCL_LAUNCH(plan, coder->kernel, divide_up(stripes * coder->items, plan->group_size),
               ARG_BUFFER(shards), ARG_U64(stride / coder->lane_bytes), ARG_U64(coder->steps),
               ARG_U64(stripes), ARG_U64(stripe_stride / coder->lane_bytes));
    return ocl_run_end(plan);
}

pb_status pb_cl_crs(pb_cl_plan *plan, cl_mem shards, size_t stride) {
    return pb_cl_crs_stripes(plan, shards, stride, 1, 0);
}
