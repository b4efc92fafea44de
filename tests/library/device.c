/* libpbench-opencl on a caller's queue and buffers: plans outlive buffers, and refuse bad ones. */
#include "tests/library/expect.h"

#include <pbench/opencl.h>

#include <string.h>

static cl_context context;
static cl_command_queue queue;

static cl_mem buffer_of(const void *host, size_t bytes) {
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, (void *)host, NULL);
    EXPECT(buffer);
    return buffer;
}

static bool holds(cl_mem buffer, const void *expected, size_t bytes) {
    uint8_t found[1024];
    EXPECT(bytes <= sizeof found);
    EXPECT(!clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, found, 0, NULL, NULL));
    return memcmp(found, expected, bytes) == 0;
}

static void check_sorts(pb_cl *cl) {
    pb_cl_plan *plan = NULL;
    EXPECT(pb_cl_sort_new(cl, 6, false, 3, NULL, &plan) == PB_ERROR_TYPE && !plan);
    EXPECT(pb_cl_segsort_new(cl, PB_I32, false, 4, 2, NULL, &plan) == PB_OK);
    cl_mem offsets = buffer_of((uint64_t[]){0, 2, 4}, 24);
    for (int32_t turn = 0; turn < 2; turn++) {
        cl_mem keys = buffer_of((int32_t[]){5, turn, -1, -2}, 16);
        EXPECT(pb_cl_segsort(plan, keys, NULL, keys, NULL) == PB_ERROR_BUFFER);
        EXPECT(strstr(pb_cl_message(cl), "has 16 bytes, and needs 24"));
        EXPECT(pb_cl_segsort(plan, keys, keys, offsets, NULL) == PB_ERROR_PLAN);
        EXPECT(pb_cl_segsort(plan, NULL, NULL, offsets, NULL) == PB_ERROR_NULL);
        EXPECT(pb_cl_sort(plan, keys, NULL) == PB_ERROR_PLAN);
        EXPECT(pb_cl_segsort(plan, keys, NULL, offsets, NULL) == PB_OK);
        EXPECT(holds(keys, (int32_t[]){turn, 5, -2, -1}, 16));
    }
    pb_cl_plan_free(plan);
}

static void check_coder(pb_cl *cl) {
    uint8_t stripe[3][64] = {"one data shard", "and another"};
    cl_mem shards = buffer_of(stripe, sizeof stripe);
    pb_crs *coder = NULL;
    EXPECT(pb_crs_new(2, 1, NULL, &coder) == PB_OK);
    pb_crs_encode(coder, (const uint8_t *[]){stripe[0], stripe[1]}, (uint8_t *[]){stripe[2]}, 64);
    pb_crs_free(coder);

    pb_crs_recipe recipe;
    pb_cl_plan *plan = NULL;
    EXPECT(pb_crs_solve(2, 1, PB_MATRIX_ISAL, NULL, 0, &recipe) == PB_OK);
    EXPECT(pb_cl_crs_update_new(cl, &recipe, 2, 64, NULL, &plan) == PB_ERROR_SHARD);
    EXPECT(pb_cl_crs_new(cl, &recipe, 64, NULL, &plan) == PB_OK);
    EXPECT(pb_cl_crs(plan, shards, 65) == PB_ERROR_BUFFER);
    EXPECT(pb_cl_crs(plan, shards, 128) == PB_ERROR_BUFFER);
    EXPECT(pb_cl_crs_stripes(plan, shards, 64, 2, 128) == PB_ERROR_BUFFER);
    EXPECT(pb_cl_crs_stripes(plan, shards, 64, 2, 192) == PB_ERROR_BUFFER);
    EXPECT(pb_cl_crs_stripes(plan, shards, 64, SIZE_MAX, 192) == PB_ERROR_BUFFER);
    EXPECT(pb_cl_crs(plan, shards, 64) == PB_OK && holds(shards, stripe, sizeof stripe));
    pb_cl_plan_free(plan);
}

static void check_search(pb_cl *cl) {
    const uint32_t offsets[] = {0, 1, 2, 2, 2};
    const uint32_t targets[] = {1, 2};
    pb_cl_plan *plan = NULL;
    EXPECT(pb_cl_bfs_new(cl, &(pb_graph){4, offsets, .targets = targets}, NULL, &plan) == PB_OK);
    const pb_cl_graph graph = {.offsets = buffer_of(offsets, sizeof offsets),
                               .targets = buffer_of(targets, sizeof targets)};
    cl_mem parents = buffer_of(offsets, 16);
    EXPECT(pb_cl_bfs(plan, &graph, 4, parents, NULL) == PB_ERROR_ROOT);
    EXPECT(pb_cl_bfs(plan, &graph, 0, parents, NULL) == PB_OK);
    EXPECT(holds(parents, (uint32_t[]){0, 0, 1, PB_NO_PARENT}, 16));
    pb_cl_plan_free(plan);
}

int main(void) {
    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    EXPECT(!clGetPlatformIDs(1, &platform, NULL));
    EXPECT(!clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    pb_cl *cl = NULL;
    EXPECT(pb_cl_new(NULL, NULL, &cl) == PB_ERROR_NULL);
    queue = clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    EXPECT(!queue || pb_cl_new(queue, NULL, &cl) == PB_ERROR_QUEUE);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    EXPECT(pb_cl_new(queue, NULL, &cl) == PB_OK);
    check_sorts(cl);
    check_coder(cl);
    check_search(cl);
    pb_cl_free(cl);
    EXPECT(clFinish(queue) == CL_SUCCESS); /* the queue is still the caller's */
}
