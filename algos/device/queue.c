#include "algos/device/queue.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static const struct {
    cl_int code;
    pb_status status;
    const char *meaning;
} known_codes[] = {
    {CL_DEVICE_NOT_AVAILABLE, PB_ERROR_DEVICE, "the device is not available"},
    {CL_COMPILER_NOT_AVAILABLE, PB_ERROR_DEVICE, "the driver has no compiler"},
    {CL_OUT_OF_RESOURCES, PB_ERROR_DEVICE, "out of resources"},
    {CL_MEM_OBJECT_ALLOCATION_FAILURE, PB_ERROR_MEMORY, "out of device memory"},
    {CL_OUT_OF_HOST_MEMORY, PB_ERROR_MEMORY, "out of host memory"},
    {CL_INVALID_BUFFER_SIZE, PB_ERROR_DEVICE_LIMIT, "the buffer is too large"},
};

pb_status ocl_fail(pb_cl *cl, pb_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (cl)
        vsnprintf(cl->message, sizeof cl->message, format, arguments);
    va_end(arguments);
    return status;
}

pb_status ocl_reject(pb_cl *cl, pb_status status) {
    ocl_fail(cl, status, "%s", pb_status_message(status));
    return status;
}

pb_status pb_cl_check(pb_cl *cl, cl_int code, const char *action) {
    if (code == CL_SUCCESS)
        return PB_OK;
    size_t i = 0;
    while (i < COUNT_OF(known_codes) && known_codes[i].code != code)
        i++;
    const bool known = i < COUNT_OF(known_codes);
    return ocl_fail(cl, known ? known_codes[i].status : PB_ERROR_DEVICE, "%s: %s (OpenCL error %d)",
                    action ? action : "OpenCL", known ? known_codes[i].meaning : "failed", code);
}

#define ASK_QUEUE(name, type, field)                                                               \
    clGetCommandQueueInfo(cl->queue, name, sizeof(type), &(field), NULL)

static pb_status describe_queue(pb_cl *cl) {
    cl_command_queue_properties properties = 0;
    if (ASK_QUEUE(CL_QUEUE_CONTEXT, cl_context, cl->context) ||
        ASK_QUEUE(CL_QUEUE_DEVICE, cl_device_id, cl->device) ||
        ASK_QUEUE(CL_QUEUE_PROPERTIES, cl_command_queue_properties, properties))
        return PB_ERROR_DEVICE;
    if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        return PB_ERROR_QUEUE;
    return ocl_describe_device(cl);
}

pb_status pb_cl_new(cl_command_queue queue, const pb_cl_options *options, pb_cl **cl) {
    if (!cl)
        return PB_ERROR_NULL;
    *cl = NULL;
    if (!queue)
        return PB_ERROR_NULL;
    if (options && (options->shape > PB_SHAPE_CPU || options->warps > PB_WARPS_AMDGCN))
        return PB_ERROR_OPTIONS;
    pb_cl *made = malloc(sizeof *made);
    if (!made)
        return PB_ERROR_MEMORY;
    if (clRetainCommandQueue(queue) != CL_SUCCESS) {
        free(made);
        return PB_ERROR_DEVICE;
    }
    *made = (pb_cl){.queue = queue, .options = options ? *options : (pb_cl_options){0}};
    const pb_status status = describe_queue(made);
    if (status == PB_OK)
        *cl = made;
    else
        pb_cl_free(made);
    return status;
}

void pb_cl_free(pb_cl *cl) {
    if (!cl)
        return;
    ocl_free_programs(cl);
    clReleaseCommandQueue(cl->queue);
    free(cl);
}

const char *pb_cl_message(const pb_cl *cl) {
    return cl ? cl->message : pb_status_message(PB_ERROR_NULL);
}

pb_cl_shape pb_cl_shape_of(const pb_cl *cl) {
    return !cl ? PB_SHAPE_AUTO : cl->cpu_shape ? PB_SHAPE_CPU : PB_SHAPE_GPU;
}

pb_cl_warps pb_cl_warps_of(const pb_cl *cl) {
    return !cl || cl->cpu_shape ? PB_WARPS_AUTO : cl->warps;
}
