#include "algos/runtime/ocl_task.h"

#include "algos/runtime/clock.h"
#include "algos/runtime/embedded.h"
#include "algos/runtime/memory.h"
#include "algos/runtime/text.h"

#include <stdlib.h>
#include <string.h>

/* The largest size that every current GPU accepts. */
#define GPU_GROUP_SIZE ((size_t)256)

/* Long enough to hide the cost of starting a work-item on a CPU. */
#define CPU_INDEX_TILE ((size_t)2048)

static bool step(ocl_task *task, cl_int code, const char *action) {
    task->failed = task->failed || !ocl_ok(code, action, &task->error);
    return !task->failed;
}

ocl_task ocl_task_start(ocl_device *device) {
    size_t group_size = device->shape == SHAPE_CPU ? 1 : GPU_GROUP_SIZE;
    while (group_size > max_size(device->info.max_group_size, 1))
        group_size /= 2;
    return (ocl_task){.device = device, .group_size = group_size};
}

bool ocl_task_ok(const ocl_task *task, pb_error *error) {
    if (task->failed)
        *error = task->error;
    return !task->failed;
}

void ocl_task_release(ocl_task *task) {
    /* After a failure, queued commands may still point into host memory. */
    clFinish(task->device->queue);
    for (size_t i = 0; i < task->kernel_count; i++)
        clReleaseKernel(task->kernels[i]);
    for (size_t i = 0; i < task->buffer_count; i++)
        clReleaseMemObject(task->buffers[i]);
    free(task->kernels);
    free(task->buffers);
    *task = ocl_task_start(task->device);
}

static void report_build_log(ocl_task *task, cl_program program) {
    size_t bytes = 0;
    cl_device_id id = task->device->info.id;
    clGetProgramBuildInfo(program, id, CL_PROGRAM_BUILD_LOG, 0, NULL, &bytes);
    char *log = array_new(bytes + 1, 1);
    clGetProgramBuildInfo(program, id, CL_PROGRAM_BUILD_LOG, bytes, log, NULL);
    const pb_error cause = task->error;
    error_set(&task->error, cause.kind, "%s; build log: %s", cause.message, *log ? log : "empty");
    free(log);
}

static const ocl_program *compile(ocl_task *task, const char *source) {
    ocl_device *device = task->device;
    const uint64_t start = clock_ns();
    cl_int code = CL_SUCCESS;
    cl_program program = clCreateProgramWithSource(device->context, 1, &source, NULL, &code);
    if (!step(task, code, "loading kernels"))
        return NULL;
    code = clBuildProgram(program, 1, &device->info.id, "-cl-std=CL1.2 -w", NULL, NULL);
    if (!step(task, code, "building kernels")) {
        report_build_log(task, program);
        clReleaseProgram(program);
        program = NULL;
    }
    ocl_program *built = array_new(1, sizeof *built);
    *built = (ocl_program){device->programs, must(strdup(source)), program, task->error,
                           clock_ns_since(start)};
    device->programs = built;
    return built;
}

cl_program ocl_build(ocl_task *task, const char *defines, const char *const *files) {
    if (task->failed)
        return NULL;
    char *source = text_new("#define CPU_SHAPE %d\n#define GROUP_SIZE %zu\n"
                            "#define INDEX_TILE %zuU\n%s\n%s",
                            task->device->shape == SHAPE_CPU, task->group_size,
                            ocl_tile(task, 1, CPU_INDEX_TILE),
                            embedded_text("kernels/common/prelude.cl"), defines);
    for (; *files; files++)
        text_append(&source, "#line 1 \"%s\"\n%s", *files, embedded_text(*files));

    const ocl_program *built = task->device->programs;
    while (built && strcmp(built->source, source) != 0)
        built = built->next;
    if (!built)
        built = compile(task, source);
    free(source);
    if (!built)
        return NULL;
    if (!built->program) {
        task->failed = true;
        task->error = built->failure;
    }
    task->build_ns += built->build_ns;
    return built->program;
}

cl_kernel ocl_kernel(ocl_task *task, cl_program program, const char *name) {
    if (task->failed)
        return NULL;
    cl_int code = CL_SUCCESS;
    cl_kernel kernel = clCreateKernel(program, name, &code);
    if (!step(task, code, name))
        return NULL;
    task->kernels = array_grow(task->kernels, task->kernel_count, sizeof(cl_kernel));
    task->kernels[task->kernel_count++] = kernel;

    size_t limit = 0;
    code = clGetKernelWorkGroupInfo(kernel, task->device->info.id, CL_KERNEL_WORK_GROUP_SIZE,
                                    sizeof limit, &limit, NULL);
    if (step(task, code, name) && limit < task->group_size) {
        task->failed = true;
        error_set(&task->error, ERROR_CAPACITY,
                  "%s needs work-groups of %zu, and the device allows it %zu", name,
                  task->group_size, limit);
    }
    return kernel;
}

ocl_buffer ocl_buffer_new(ocl_task *task, size_t bytes, void *host) {
    ocl_buffer buffer = {.wraps_host = host != NULL};
    const cl_ulong limit = task->device->info.max_buffer_bytes;
    if (!task->failed && bytes > limit) {
        task->failed = true;
        error_set(&task->error, ERROR_CAPACITY,
                  "needs a buffer of %zu MiB, and the device's largest is %zu MiB",
                  divide_up(bytes, MIB), (size_t)limit / MIB);
    }
    if (task->failed)
        return buffer;
    cl_int code = CL_SUCCESS;
    buffer.memory =
        clCreateBuffer(task->device->context, CL_MEM_READ_WRITE | (host ? CL_MEM_USE_HOST_PTR : 0),
                       max_size(bytes, 1), host, &code);
    if (step(task, code, "allocating device memory")) {
        task->buffers = array_grow(task->buffers, task->buffer_count, sizeof(cl_mem));
        task->buffers[task->buffer_count++] = buffer.memory;
    }
    return buffer;
}

bool ocl_prefers_host_memory(const ocl_device *device) {
    return device->shape == SHAPE_CPU && device->info.type & CL_DEVICE_TYPE_CPU;
}

/* Mapping and unmapping is how OpenCL hands wrapped memory between host and device. */
static void hand_over(ocl_task *task, ocl_buffer buffer, cl_map_flags flags, size_t offset,
                      size_t bytes) {
    cl_command_queue queue = task->device->queue;
    cl_int code = CL_SUCCESS;
    void *mapped = clEnqueueMapBuffer(queue, buffer.memory, CL_FALSE, flags, offset, bytes, 0, NULL,
                                      NULL, &code);
    if (step(task, code, "mapping a buffer"))
        step(task, clEnqueueUnmapMemObject(queue, buffer.memory, mapped, 0, NULL, NULL),
             "unmapping a buffer");
}

void ocl_write(ocl_task *task, ocl_buffer buffer, const void *host, size_t offset, size_t bytes) {
    if (task->failed || bytes == 0)
        return;
    if (buffer.wraps_host)
        hand_over(task, buffer, CL_MAP_WRITE_INVALIDATE_REGION, offset, bytes);
    else
        step(task,
             clEnqueueWriteBuffer(task->device->queue, buffer.memory, CL_FALSE, offset, bytes,
                                  (const uint8_t *)host + offset, 0, NULL, NULL),
             "copying to the device");
}

void ocl_read(ocl_task *task, ocl_buffer buffer, void *host, size_t offset, size_t bytes) {
    if (task->failed || bytes == 0)
        return;
    if (buffer.wraps_host)
        hand_over(task, buffer, CL_MAP_READ, offset, bytes);
    else
        step(task,
             clEnqueueReadBuffer(task->device->queue, buffer.memory, CL_FALSE, offset, bytes,
                                 (uint8_t *)host + offset, 0, NULL, NULL),
             "copying from the device");
}

void ocl_wait(ocl_task *task) {
    task->failed = task->failed || !ocl_finish(task->device, &task->error);
}

void ocl_fetch(ocl_task *task, ocl_buffer buffer, void *host, size_t bytes) {
    if (!task->failed)
        step(task,
             clEnqueueReadBuffer(task->device->queue, buffer.memory, CL_TRUE, 0, bytes, host, 0,
                                 NULL, NULL),
             "reading from the device");
}

void ocl_clear(ocl_task *task, ocl_buffer buffer, size_t bytes) {
    static const uint8_t zeros[OCL_MAX_CLEAR_BYTES];
    ocl_write(task, buffer, zeros, 0, bytes);
}

size_t ocl_indexed(const ocl_task *task, size_t count) {
    return ocl_tiled(task, count, ocl_tile(task, 1, CPU_INDEX_TILE));
}

void ocl_launch(ocl_task *task, cl_kernel kernel, size_t items, const ocl_argument *arguments,
                size_t argument_count) {
    for (cl_uint i = 0; i < argument_count && !task->failed; i++)
        step(task, clSetKernelArg(kernel, i, arguments[i].bytes, arguments[i].value),
             "setting a kernel argument");
    if (task->failed || items == 0)
        return;
    const size_t global = round_up(items, task->group_size);
    step(task,
         clEnqueueNDRangeKernel(task->device->queue, kernel, 1, NULL, &global, &task->group_size, 0,
                                NULL, ocl_next_event(task->device)),
         "launching a kernel");
}
