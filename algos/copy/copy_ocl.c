/* Buffer to buffer on an OpenCL device. */
#include "algos/device/device.h"

typedef struct {
    ocl_task task;
    cl_kernel kernel;
    size_t bytes, lane_bytes, lanes, groups;
} copy_plan;

static void init_copy(ocl_task *task, const void *request, const pb_options *options) {
    copy_plan *copy = (copy_plan *)task;
    const size_t bytes = *(const size_t *)request;
    if (bytes % CACHE_LINE)
        ocl_task_reject(task, PB_ERROR_BUFFER);
    const device_copy_tuning *sizes = &task->tuning->ocl.copy;
    ocl_set_groups(task, sizes->gpu_group_size);
    const size_t lane_bytes = task->cpu_shape ? CACHE_LINE : sizeof(cl_uint4);
    const size_t lanes_per_item =
        task->cpu_shape ? sizes->cpu_run_bytes / lane_bytes : sizes->gpu_vectors_per_item;
    copy->bytes = bytes;
    copy->lane_bytes = lane_bytes;
    copy->lanes = bytes / lane_bytes;
    copy->groups = divide_up(copy->lanes, lanes_per_item * task->group_size);
    cl_program program = ocl_build(
        task, OCL_FILES("kernels/copy/copy.cl"),
        "#define LANE_TYPE uint%zu\n#define LANES_PER_ITEM %zu\n#define STREAMING %d\n",
        lane_bytes / 4, lanes_per_item,
        task->cpu_shape && should_stream(sizes->cpu_stream_from_bytes, options->stores, 2 * bytes));
    copy->kernel = ocl_kernel(task, program, "copy");
}

static const ocl_plan_type copy_type = {sizeof(copy_plan), init_copy};

pb_status pb_cl_copy_new(pb_cl *cl, size_t bytes, const pb_options *options, pb_cl_plan **plan) {
    return ocl_plan_new(cl, &copy_type, &bytes, options, plan);
}

pb_status pb_cl_copy(pb_cl_plan *plan, cl_mem to, cl_mem from) {
    const copy_plan *copy = (copy_plan *)plan;
    pb_status status = ocl_plan_check(plan, &copy_type);
    if (status == PB_OK)
        status = OCL_RUN_BEGIN(plan, {&to, copy->bytes, copy->lane_bytes, true},
                               {&from, copy->bytes, copy->lane_bytes, false});
    if (status != PB_OK)
        return status;
    OCL_LAUNCH(plan, copy->kernel, copy->groups, ARG_BUFFER(from), ARG_BUFFER(to),
               ARG_U64(copy->lanes));
    return ocl_run_end(plan);
}
