/* Device memory, and the commands that move it. */
#include "algos/device/device.h"

pb_status pb_cl_buffer_new(pb_cl *cl, size_t bytes, void *host, cl_mem *buffer) {
    if (!cl || !buffer)
        return ocl_reject(cl, PB_ERROR_NULL);
    *buffer = NULL;
    if (bytes > cl->max_buffer_bytes)
        return ocl_fail(cl, PB_ERROR_DEVICE_LIMIT,
                        "needs a buffer of %zu MiB, and the device's largest is %zu MiB",
                        divide_up(bytes, MIB), (size_t)cl->max_buffer_bytes / MIB);
    /* OpenCL has no empty buffers. */
    host = bytes > 0 ? host : NULL;
    cl_int code = CL_SUCCESS;
    *buffer = clCreateBuffer(cl->context, CL_MEM_READ_WRITE | (host ? CL_MEM_USE_HOST_PTR : 0),
                             max_size(bytes, 1), host, &code);
    return pb_cl_check(cl, code, "allocating device memory");
}

cl_mem ocl_buffer_new(ocl_task *task, size_t bytes) {
    cl_mem buffer = NULL;
    if (!ocl_failed(task))
        task->status = pb_cl_buffer_new(task->cl, bytes, NULL, &buffer);
    ASSERT(task->buffer_count < TASK_MAX_BUFFERS);
    if (buffer)
        task->buffers[task->buffer_count++] = buffer;
    return buffer;
}

static void write_buffer(ocl_task *task, cl_mem buffer, const void *host, size_t bytes,
                         cl_bool wait) {
    if (!ocl_failed(task) && bytes > 0)
        ocl_check(
            task,
            clEnqueueWriteBuffer(task->cl->queue, buffer, wait, 0, bytes, host, 0, NULL, NULL),
            "copying to the device");
}

void ocl_send(ocl_task *task, cl_mem buffer, const void *host, size_t bytes) {
    write_buffer(task, buffer, host, bytes, CL_TRUE);
}

void ocl_clear(ocl_task *task, cl_mem buffer, size_t bytes) {
    static const uint8_t zeros[256];
    if (bytes <= sizeof zeros)
        write_buffer(task, buffer, zeros, bytes, CL_FALSE);
    else if (!ocl_failed(task))
        ocl_check(task,
                  clEnqueueFillBuffer(task->cl->queue, buffer, zeros, sizeof(cl_uint), 0, bytes, 0,
                                      NULL, NULL),
                  "clearing device memory");
}

void ocl_fetch(ocl_task *task, cl_mem buffer, void *host, size_t bytes) {
    if (!ocl_failed(task) && bytes > 0)
        ocl_check(
            task,
            clEnqueueReadBuffer(task->cl->queue, buffer, CL_TRUE, 0, bytes, host, 0, NULL, NULL),
            "reading from the device");
}

void ocl_copy(ocl_task *task, cl_mem to, size_t to_offset, cl_mem from, size_t from_offset,
              size_t bytes) {
    if (!ocl_failed(task) && bytes > 0)
        ocl_check(task,
                  clEnqueueCopyBuffer(task->cl->queue, from, to, from_offset, to_offset, bytes, 0,
                                      NULL, NULL),
                  "copying on the device");
}

void ocl_wait(ocl_task *task) {
    if (!ocl_failed(task))
        ocl_check(task, clFinish(task->cl->queue), "waiting for the device");
}
