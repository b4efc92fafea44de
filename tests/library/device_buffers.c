/* libpbench-opencl in both shapes, on buffers that wrap host memory at any alignment, and with
 * every sort that a segmented sort can be told to use. The CPU's answers are the reference. */
#include "tests/library/expect.h"

#include <pbench/opencl.h>

#include <stdlib.h>
#include <string.h>

enum { BYTES = 1 << 15, COUNT = BYTES / sizeof(uint32_t), K = 3, SHARD = BYTES / 4, SEGMENTS = 5 };

static cl_context context;
static cl_command_queue queue;
static const size_t shifts[] = {0, 1, 4, 16};

/* The memory is never freed, since the queue may still be using it. */
static cl_mem wrapped(const void *bytes, size_t count, size_t shift) {
    uint8_t *host = aligned_alloc(64, BYTES + 64);
    EXPECT(host);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, count,
                                   memcpy(host + shift, bytes, count), NULL);
    EXPECT(buffer);
    return buffer;
}

static bool holds(cl_mem buffer, const void *expected, size_t bytes) {
    static uint8_t found[BYTES];
    EXPECT(!clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, found, 0, NULL, NULL));
    return memcmp(found, expected, bytes) == 0;
}

static uint32_t keys[COUNT], values[COUNT];

/* Few numbers and, `with_nans`, many different NaNs. Values fall, so sorting by them is unstable.
 */
static void draw(bool with_nans) {
    for (uint32_t i = 0; i < COUNT; i++) {
        const uint32_t bits = (i + 1) * 0x9E3779B9U;
        keys[i] = with_nans && bits % 5 == 0 ? bits | 0x7FC00000U : bits & 0x83800000U;
        values[i] = COUNT - i;
    }
}

static void check_coding(pb_cl *cl, pb_options options) {
    static pb_crs_recipe recipe;
    pb_crs *coder = NULL;
    pb_cl_plan *encoding = NULL;
    pb_cl_plan *copying = NULL;
    EXPECT(!pb_crs_new(K, 1, &options, &coder) && !pb_crs_solve(K, 1, 0, NULL, 0, &recipe));
    EXPECT(!pb_cl_crs_new(cl, &recipe, SHARD, &options, &encoding));
    EXPECT(!pb_cl_copy_new(cl, BYTES, &options, &copying));
    uint8_t *bytes = (uint8_t *)keys;
    uint8_t *shards[] = {bytes, bytes + SHARD, bytes + (size_t)2 * SHARD,
                         bytes + (size_t)K * SHARD};
    for (size_t i = 0; i < sizeof shifts / sizeof *shifts; i++) {
        draw(true);
        cl_mem stripe = wrapped(keys, BYTES, shifts[i]);
        cl_mem copy = wrapped(values, BYTES, shifts[i]);
        EXPECT(!pb_crs_encode(coder, (const uint8_t *const *)shards, shards + K, SHARD));
        EXPECT(!pb_cl_crs(encoding, stripe, SHARD) && holds(stripe, keys, BYTES));
        EXPECT(!pb_cl_copy(copying, copy, stripe) && holds(copy, keys, BYTES));
    }
    pb_cl_plan_free(encoding);
    pb_cl_plan_free(copying);
    pb_crs_free(coder);
}

static void check_search(pb_cl *cl, size_t shift) {
    const uint32_t offsets[] = {0, 1, 3, 4, 4};
    const uint32_t targets[] = {1, 0, 2, 1};
    pb_cl_plan *plan = NULL;
    EXPECT(!pb_cl_bfs_new(cl, &(pb_graph){4, offsets, targets, offsets, targets}, NULL, &plan));
    cl_mem starts = wrapped(offsets, sizeof offsets, shift);
    cl_mem ends = wrapped(targets, sizeof targets, shift);
    cl_mem parents = wrapped(targets, sizeof targets, shift);
    EXPECT(!pb_cl_bfs(plan, &(pb_cl_graph){starts, ends, starts, ends}, 0, parents, NULL));
    EXPECT(holds(parents, (uint32_t[]){0, 0, 1, PB_NO_PARENT}, sizeof targets));

    const pb_cl_graph graph = {starts, ends, starts, ends};
    EXPECT(pb_cl_bfs_depths(NULL, &graph, 0, parents, NULL) == PB_ERROR_NULL);
    EXPECT(pb_cl_bfs_depths(plan, NULL, 0, parents, NULL) == PB_ERROR_NULL);
    EXPECT(pb_cl_bfs_depths(plan, &graph, 4, parents, NULL) == PB_ERROR_ROOT);
    EXPECT(pb_cl_bfs_depths(plan, &graph, 0, wrapped(targets, 12, 0), NULL) == PB_ERROR_BUFFER);
    EXPECT(holds(parents, (uint32_t[]){0, 0, 1, PB_NO_PARENT}, sizeof targets));
    EXPECT(!pb_cl_bfs_depths(plan, &graph, 2, parents, NULL));
    EXPECT(holds(parents, (uint32_t[]){2, 1, 0, UINT32_MAX}, sizeof targets));
    pb_cl_plan_free(plan);
}

static void check_segsort(pb_cl *cl, pb_options options, bool pairs, size_t shift) {
    const bool stable = options.sort == PB_SORT_RADIX_LSD;
    const size_t count = stable ? COUNT : 400;
    const uint64_t offsets[SEGMENTS + 1] = {0, 7, 7, 47, 347, count};
    pb_cl_plan *plan = NULL;
    EXPECT(!pb_cl_segsort_new(cl, PB_F32, pairs, count, SEGMENTS, &options, &plan));
    draw(stable);
    cl_mem on_keys = wrapped(keys, BYTES, shift);
    cl_mem on_values = pairs ? wrapped(values, BYTES, shift) : NULL;
    EXPECT(!pb_cl_segsort(plan, on_keys, on_values, wrapped(offsets, sizeof offsets, shift), NULL));
    for (size_t i = 0; i < SEGMENTS; i++)
        EXPECT(!pb_sort(PB_F32, keys + offsets[i], values + offsets[i], offsets[i + 1] - offsets[i],
                        &options));
    EXPECT(holds(on_keys, keys, BYTES) && (!pairs || holds(on_values, values, BYTES)));
    pb_cl_plan_free(plan);
}

static void check_shape(pb_cl_shape shape) {
    pb_cl *cl = NULL;
    EXPECT(!pb_cl_new(queue, &(pb_cl_options){.shape = shape}, &cl));
    check_coding(cl, (pb_options){.stores = PB_STORES_STREAMING});
    check_coding(cl, (pb_options){.packet = 64});
    check_search(cl, 1);
    for (pb_segsort_method method = 0; method <= PB_SEGSORT_LOOP; method++) {
        const pb_options options = {.sort = PB_SORT_RADIX_LSD, .segsort = method};
        check_segsort(cl, options, true, shifts[method % 4]);
        check_segsort(cl, options, false, 0);
    }
    for (pb_sort_method sort = PB_SORT_BITONIC; sort <= PB_SORT_QUICK; sort++)
        check_segsort(cl, (pb_options){.sort = sort}, false, shifts[sort % 4]);
    pb_cl_plan *plan = NULL;
    EXPECT(pb_cl_segsort_new(cl, PB_U32, false, 9, 2, &(pb_options){.sort = PB_SORT_IN_PLACE},
                             &plan) == PB_ERROR_UNSUPPORTED);
    pb_cl_free(cl);
}

int main(void) {
    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    EXPECT(!clGetPlatformIDs(1, &platform, NULL));
    EXPECT(!clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    check_shape(PB_SHAPE_CPU);
    check_shape(PB_SHAPE_GPU);
}
