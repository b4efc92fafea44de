/* Making and freeing plans, and keeping their first failure. */
#include "algos/device/device.h"
#include "algos/runtime/options.h"

#include <stdlib.h>

bool ocl_check(ocl_task *task, cl_int code, const char *action) {
    if (!ocl_failed(task))
        task->status = pb_cl_check(task->cl, code, action);
    return !ocl_failed(task);
}

void ocl_task_reject(ocl_task *task, pb_status status) {
    if (!ocl_failed(task))
        task->status = ocl_reject(task->cl, status);
}

pb_status ocl_plan_new(pb_cl *cl, const ocl_plan_type *type, const void *request,
                       const pb_options *options, pb_cl_plan **plan) {
    if (plan)
        *plan = NULL;
    if (!cl || !plan)
        return ocl_reject(cl, PB_ERROR_NULL);
    pb_options chosen;
    if (!options_resolve(options, &chosen))
        return ocl_reject(cl, PB_ERROR_OPTIONS);
    const tuning settings = device_tuning_of(cl->name, chosen.profile);
    size_t group_limit = floor_power_of_two(max_size(cl->max_group_size, 1));
    pb_status status = PB_OK;
    do {
        ocl_task *task = calloc(1, type->bytes);
        if (!task)
            return ocl_reject(cl, PB_ERROR_MEMORY);
        *task = (ocl_task){.cl = cl,
                           .type = type,
                           .tuning = &task->settings,
                           .settings = settings,
                           .cpu_shape = cl->cpu_shape,
                           .group_limit = group_limit};
        type->init(task, request, &chosen);
        if (!ocl_failed(task)) {
            *plan = task;
            return PB_OK;
        }
        status = task->status;
        group_limit = task->smaller_limit;
        pb_cl_plan_free(task);
    } while (group_limit > 0);
    return status;
}

pb_status ocl_plan_check(const pb_cl_plan *plan, const ocl_plan_type *type) {
    if (!plan)
        return PB_ERROR_NULL;
    return plan->type == type ? plan->status : ocl_reject(plan->cl, PB_ERROR_PLAN);
}

void pb_cl_plan_free(pb_cl_plan *plan) {
    for (size_t i = 0; plan && i < plan->kernel_count; i++)
        clReleaseKernel(plan->kernels[i]);
    for (size_t i = 0; plan && i < plan->buffer_count; i++)
        clReleaseMemObject(plan->buffers[i]);
    free(plan);
}

double pb_cl_build_ns(const pb_cl_plan *plan) {
    return plan ? plan->build_ns : 0;
}
