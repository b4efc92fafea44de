/* Buffer to buffer on an OpenCL device. */
#include "algos/runtime/ocl_run.h"
#include "algos/runtime/tuning.h"

/* On a GPU, enough loads in flight to fill the bus without starving small inputs of work-items. On
 * a CPU, a run long enough for its prefetchers. */
enum { GPU_LANES_PER_ITEM = 4, CPU_LANES_PER_ITEM = 1024 };

typedef struct {
    ocl_task task;
    cl_kernel kernel;
    size_t bytes, lane_bytes, lanes, items;
} copy_plan;

pb_status pb_cl_copy_new(pb_cl *cl, size_t bytes, const pb_options *options, pb_cl_plan **plan) {
    pb_options chosen;
    const pb_status status =
        ocl_plan_begin(cl, TASK_COPY, sizeof(copy_plan), options, &chosen, plan);
    if (status != PB_OK)
        return status;
    copy_plan *copy = (copy_plan *)*plan;
    if (bytes % CACHE_LINE)
        ocl_task_reject(*plan, PB_ERROR_BUFFER);
    const size_t lane_bytes = cl->cpu_shape ? CACHE_LINE : 16;
    const size_t lanes_per_item = cl->cpu_shape ? CPU_LANES_PER_ITEM : GPU_LANES_PER_ITEM;
    copy->bytes = bytes;
    copy->lane_bytes = lane_bytes;
    copy->lanes = bytes / lane_bytes;
    copy->items = divide_up(copy->lanes, lanes_per_item);
    cl_program program =
        ocl_build(*plan, OCL_FILES("kernels/copy/copy.cl"),
                  "#define LANE_TYPE uint%zu\n#define LANES_PER_ITEM %zu\n#define STREAMING %d\n",
                  lane_bytes / 4, lanes_per_item,
                  cl->cpu_shape && should_stream(machine_tuning(), chosen.stores, 2 * bytes));
    copy->kernel = ocl_kernel(*plan, program, "copy");
    return OCL_PLAN_END(cl, plan, pb_cl_copy_new(cl, bytes, options, plan));
}

pb_status pb_cl_copy(pb_cl_plan *plan, cl_mem to, cl_mem from) {
    const copy_plan *copy = (copy_plan *)plan;
    pb_status status = ocl_plan_check(plan, TASK_COPY);
    if (status == PB_OK)
        status = OCL_RUN_BEGIN(plan, {&to, copy->bytes, copy->lane_bytes, true},
                               {&from, copy->bytes, copy->lane_bytes, false});
    if (status != PB_OK)
        return status;
    OCL_LAUNCH(plan, copy->kernel, copy->items, ARG_BUFFER(from), ARG_BUFFER(to),
               ARG_U64(copy->lanes));
    return ocl_run_end(plan);
}
