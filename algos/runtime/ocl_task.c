#include "algos/runtime/ocl_task.h"

#include "algos/runtime/options.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* The largest size that every current GPU accepts. */
#define GPU_GROUP_SIZE ((size_t)256)

/* Long enough to hide the cost of starting a work-item on a CPU. */
#define CPU_INDEX_TILE ((size_t)2048)

static bool failed(const ocl_task *task) {
    return task->status != PB_OK;
}

static bool step(ocl_task *task, cl_int code, const char *action) {
    if (!failed(task))
        task->status = pb_cl_check(task->cl, code, action);
    return !failed(task);
}

void ocl_task_reject(ocl_task *task, pb_status status) {
    if (!failed(task))
        task->status = ocl_reject(task->cl, status);
}

pb_status ocl_plan_begin(pb_cl *cl, task_kind kind, size_t bytes, const pb_options *options,
                         pb_options *chosen, pb_cl_plan **plan) {
    if (plan)
        *plan = NULL;
    if (!cl || !plan)
        return ocl_reject(cl, PB_ERROR_NULL);
    if (!options_resolve(options, chosen))
        return ocl_reject(cl, PB_ERROR_OPTIONS);
    if (!(*plan = calloc(1, bytes)))
        return ocl_reject(cl, PB_ERROR_MEMORY);
    size_t group_size = cl->cpu_shape ? 1 : GPU_GROUP_SIZE;
    while (group_size > max_size(cl->max_group_size, 1))
        group_size /= 2;
    if (cl->retry_group_size)
        group_size = cl->retry_group_size;
    cl->retry_group_size = 0;
    **plan = (ocl_task){cl,
                        kind,
                        cl->cpu_shape,
                        .group_size = group_size,
                        .warp_size = min_size(cl->warp_size, group_size),
                        .warps = group_size < cl->warp_size ? PB_WARPS_LOCAL : cl->warps};
    return PB_OK;
}

pb_status ocl_plan_end(pb_cl_plan **plan) {
    const pb_status status = (*plan)->status;
    if (status != PB_OK) {
        pb_cl_plan_free(*plan);
        *plan = NULL;
    }
    return status;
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

/* Frees `head`. NULL if that is, or if memory runs out. */
static char *append_file(char *head, const char *path) {
    char *text = NULL;
    if (head && asprintf(&text, "%s\n#line 1 \"%s\"\n%s", head, path, embedded_text(path)) < 0)
        text = NULL;
    free(head);
    return text;
}

static char *compose(const ocl_task *task, const char *defines, const char *const *files) {
    char *source = NULL;
    if (asprintf(&source,
                 "#define CPU_SHAPE %d\n#define GROUP_SIZE %zu\n#define INDEX_TILE %zuU\n"
                 "#define WARP_FORM %d\n#define WARP_SIZE %zu\n%s",
                 task->cpu_shape, task->group_size, ocl_tile(task, 1, CPU_INDEX_TILE), task->warps,
                 task->warp_size, defines) < 0)
        return NULL;
    source = append_file(source, "kernels/common/prelude.cl");
    for (; *files; files++)
        source = append_file(source, *files);
    return source;
}

cl_program ocl_build(ocl_task *task, const char *const *files, const char *format, ...) {
    if (failed(task))
        return NULL;
    va_list arguments;
    va_start(arguments, format);
    char *defines = NULL;
    if (vasprintf(&defines, format, arguments) < 0)
        defines = NULL;
    va_end(arguments);
    char *source = defines ? compose(task, defines, files) : NULL;
    free(defines);
    const ocl_program *built = source ? ocl_program_for(task->cl, source) : NULL;
    if (!built) {
        ocl_task_reject(task, PB_ERROR_MEMORY);
        return NULL;
    }
    if (built->status != PB_OK)
        task->status = ocl_fail(task->cl, built->status, "%s", built->message);
    task->build_ns += built->build_ns;
    return built->program;
}

#define ASK_KERNEL(name, field)                                                                    \
    clGetKernelWorkGroupInfo(kernel, cl->device, name, sizeof(field), &(field), NULL)

/* Only a built kernel knows how large its groups may be. Smaller groups need less local memory. */
static void check_fit(ocl_task *task, cl_kernel kernel, const char *name) {
    pb_cl *cl = task->cl;
    size_t limit = 0;
    cl_ulong local_bytes = 0;
    if (!step(task, ASK_KERNEL(CL_KERNEL_WORK_GROUP_SIZE, limit), name) ||
        !step(task, ASK_KERNEL(CL_KERNEL_LOCAL_MEM_SIZE, local_bytes), name) ||
        (task->group_size <= limit && local_bytes <= cl->local_bytes))
        return;
    task->status =
        ocl_fail(cl, PB_ERROR_DEVICE_LIMIT,
                 "%s needs work-groups of %zu with %zu bytes of local memory, and the "
                 "device allows it %zu with %zu",
                 name, task->group_size, (size_t)local_bytes, limit, (size_t)cl->local_bytes);
    cl->retry_group_size = task->group_size / 2;
    while (cl->retry_group_size > limit)
        cl->retry_group_size /= 2;
}

cl_kernel ocl_kernel(ocl_task *task, cl_program program, const char *name) {
    if (failed(task))
        return NULL;
    cl_int code = CL_SUCCESS;
    cl_kernel kernel = clCreateKernel(program, name, &code);
    if (!step(task, code, name))
        return NULL;
    ASSERT(task->kernel_count < TASK_MAX_KERNELS);
    task->kernels[task->kernel_count++] = kernel;

    check_fit(task, kernel, name);
    return kernel;
}

cl_mem ocl_buffer_new(ocl_task *task, size_t bytes) {
    cl_mem buffer = NULL;
    if (!failed(task))
        task->status = pb_cl_buffer_new(task->cl, bytes, NULL, &buffer);
    ASSERT(task->buffer_count < TASK_MAX_BUFFERS);
    if (buffer)
        task->buffers[task->buffer_count++] = buffer;
    return buffer;
}

static void write_buffer(ocl_task *task, cl_mem buffer, const void *host, size_t bytes,
                         cl_bool wait) {
    if (!failed(task) && bytes > 0)
        step(task,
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
    else if (!failed(task))
        step(task,
             clEnqueueFillBuffer(task->cl->queue, buffer, zeros, sizeof(cl_uint), 0, bytes, 0, NULL,
                                 NULL),
             "clearing device memory");
}

void ocl_fetch(ocl_task *task, cl_mem buffer, void *host, size_t bytes) {
    if (!failed(task))
        step(task,
             clEnqueueReadBuffer(task->cl->queue, buffer, CL_TRUE, 0, bytes, host, 0, NULL, NULL),
             "reading from the device");
}

void ocl_copy(ocl_task *task, cl_mem to, size_t to_offset, cl_mem from, size_t from_offset,
              size_t bytes) {
    if (!failed(task) && bytes > 0)
        step(task,
             clEnqueueCopyBuffer(task->cl->queue, from, to, from_offset, to_offset, bytes, 0, NULL,
                                 NULL),
             "copying on the device");
}

void ocl_wait(ocl_task *task) {
    if (!failed(task))
        step(task, clFinish(task->cl->queue), "waiting for the device");
}

size_t ocl_indexed(const ocl_task *task, size_t count) {
    return ocl_tiled(task, count, ocl_tile(task, 1, CPU_INDEX_TILE));
}

void ocl_launch(ocl_task *task, cl_kernel kernel, size_t items, const ocl_argument *arguments,
                size_t argument_count) {
    for (cl_uint i = 0; i < argument_count && !failed(task); i++)
        step(task, clSetKernelArg(kernel, i, arguments[i].bytes, arguments[i].value),
             "setting a kernel argument");
    if (failed(task) || items == 0)
        return;
    const pb_cl *cl = task->cl;
    const size_t global = round_up(items, task->group_size);
    if (global > UINT32_MAX) { /* AMD's drivers take no more, and kernels count in 32 bits */
        task->status = ocl_fail(task->cl, PB_ERROR_DEVICE_LIMIT,
                                "a launch of %zu work-items is too large", global);
        return;
    }
    cl_event *event =
        cl->options.event ? cl->options.event(cl->options.event_context, kernel) : NULL;
    step(task,
         clEnqueueNDRangeKernel(cl->queue, kernel, 1, NULL, &global, &task->group_size, 0, NULL,
                                event),
         "launching a kernel");
}
