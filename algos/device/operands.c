/* Checks the caller's buffers before a run, and replaces misaligned ones with copies. */
#include "algos/device/device.h"

static pb_status check_size(pb_cl *cl, ocl_operand operand) {
    size_t bytes = 0;
    if (!*operand.buffer)
        return ocl_reject(cl, PB_ERROR_NULL);
    const cl_int code =
        clGetMemObjectInfo(*operand.buffer, CL_MEM_SIZE, sizeof bytes, &bytes, NULL);
    if (code == CL_SUCCESS && bytes < operand.bytes)
        return ocl_fail(cl, PB_ERROR_BUFFER, "a buffer has %zu bytes, and needs %zu", bytes,
                        operand.bytes);
    return pb_cl_check(cl, code, "asking for a buffer's size");
}

static pb_status align(ocl_task *task, ocl_operand operand) {
    void *host = NULL;
    clGetMemObjectInfo(*operand.buffer, CL_MEM_HOST_PTR, sizeof host, &host, NULL);
    if (is_aligned(host, operand.alignment))
        return PB_OK;
    ocl_aligned_copy made = {*operand.buffer, NULL, operand.bytes, operand.written};
    const pb_status status = pb_cl_buffer_new(task->cl, made.bytes, NULL, &made.copy);
    if (status != PB_OK)
        return status;
    ASSERT(task->aligned_copy_count < TASK_MAX_OPERANDS);
    task->aligned_copies[task->aligned_copy_count++] = made;
    *operand.buffer = made.copy;
    return PB_OK;
}

/* The queue keeps a buffer until the commands that use it are done. */
static void release_aligned_copies(ocl_task *task) {
    while (task->aligned_copy_count > 0)
        clReleaseMemObject(task->aligned_copies[--task->aligned_copy_count].copy);
}

pb_status ocl_run_begin(ocl_task *task, const ocl_operand *operands, size_t count) {
    for (const ocl_operand *operand = operands; operand < operands + count; operand++) {
        pb_status status = operand->bytes ? check_size(task->cl, *operand) : PB_OK;
        if (status == PB_OK && operand->bytes)
            status = align(task, *operand);
        if (status != PB_OK) {
            release_aligned_copies(task);
            return status;
        }
    }
    for (size_t i = 0; i < task->aligned_copy_count; i++) {
        const ocl_aligned_copy *own = &task->aligned_copies[i];
        ocl_copy(task, own->copy, 0, own->given, 0, own->bytes);
    }
    return PB_OK;
}

pb_status ocl_run_end(ocl_task *task) {
    for (size_t i = 0; i < task->aligned_copy_count; i++) {
        const ocl_aligned_copy *own = &task->aligned_copies[i];
        if (own->written)
            ocl_copy(task, own->given, 0, own->copy, 0, own->bytes);
    }
    release_aligned_copies(task);
    return task->status;
}
