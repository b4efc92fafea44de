/* A task's programs and kernels, and their launches. */
#include "algos/device/device.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* Frees `head`. Returns NULL if `head` is NULL or memory runs out. */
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
                 "#define CPU_SHAPE %d\n#define GROUP_SIZE %zu\n"
                 "#define WARP_FORM %d\n#define WARP_SIZE %zu\n%s",
                 task->cpu_shape, task->group_size, task->warps, task->warp_size, defines) < 0)
        return NULL;
    source = append_file(source, "kernels/common/prelude.cl");
    for (; *files; files++)
        source = append_file(source, *files);
    return source;
}

cl_program ocl_build(ocl_task *task, const char *const *files, const char *format, ...) {
    if (ocl_failed(task))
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

cl_kernel ocl_kernel(ocl_task *task, cl_program program, const char *name) {
    if (ocl_failed(task))
        return NULL;
    cl_int code = CL_SUCCESS;
    cl_kernel kernel = clCreateKernel(program, name, &code);
    if (!ocl_check(task, code, name))
        return NULL;
    ASSERT(task->kernel_count < TASK_MAX_KERNELS);
    task->kernel_groups[task->kernel_count] = task->group_size;
    task->kernels[task->kernel_count++] = kernel;
    ocl_check_fit(task, kernel, name);
    return kernel;
}

static size_t group_size_of(const ocl_task *task, cl_kernel kernel) {
    size_t i = 0;
    while (i < task->kernel_count && task->kernels[i] != kernel)
        i++;
    ASSERT(i < task->kernel_count);
    return task->kernel_groups[i];
}

void ocl_launch(ocl_task *task, cl_kernel kernel, size_t groups, const ocl_argument *arguments,
                size_t argument_count) {
    for (cl_uint i = 0; i < argument_count && !ocl_failed(task); i++)
        ocl_check(task, clSetKernelArg(kernel, i, arguments[i].bytes, arguments[i].value),
                  "setting a kernel argument");
    if (ocl_failed(task) || groups == 0)
        return;
    const pb_cl *cl = task->cl;
    const size_t group_size = group_size_of(task, kernel);
    const size_t global = groups * group_size;
    if (global > UINT32_MAX) { /* AMD's drivers take no more, and kernels count in 32 bits */
        task->status = ocl_fail(task->cl, PB_ERROR_DEVICE_LIMIT,
                                "a launch of %zu work-items is too large", global);
        return;
    }
    cl_event *event =
        cl->options.event ? cl->options.event(cl->options.event_context, kernel) : NULL;
    ocl_check(
        task,
        clEnqueueNDRangeKernel(cl->queue, kernel, 1, NULL, &global, &group_size, 0, NULL, event),
        "launching a kernel");
}
