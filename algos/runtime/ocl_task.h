/* One algorithm's kernels and buffers on a device.
 *
 * A task remembers its first failure and ignores every call after it, so host code reads as a plain
 * list of steps and asks ocl_task_ok() once at the end. It owns what it creates. */
#ifndef ALGOS_RUNTIME_OCL_TASK_H
#define ALGOS_RUNTIME_OCL_TASK_H

#include "algos/runtime/ocl_device.h"

typedef struct {
    ocl_device *device;
    size_t group_size; /* GROUP_SIZE in kernels: 1 in the CPU shape, at most 256 in the GPU shape */
    double build_ns;   /* what its programs took when they were first built */
    bool failed;
    pb_error error;
    cl_kernel *kernels;
    cl_mem *buffers;
    size_t kernel_count, buffer_count;
} ocl_task;

typedef struct {
    cl_mem memory;
    bool wraps_host;
} ocl_buffer;

typedef struct {
    size_t bytes;
    const void *value;
} ocl_argument;

ocl_task ocl_task_start(ocl_device *device);
bool ocl_task_ok(const ocl_task *task, pb_error *error);
void ocl_task_release(ocl_task *task);

/* Builds kernels/common/prelude.cl, `defines` and the NULL-terminated embedded `files` as one text.
 * The device keeps the program. */
cl_program ocl_build(ocl_task *task, const char *defines, const char *const *files);
#define OCL_FILES(...) ((const char *const[]){__VA_ARGS__, NULL})

cl_kernel ocl_kernel(ocl_task *task, cl_program program, const char *name);

/* Device memory, uninitialised. With `host`, the device works in that memory instead; it must then
 * be the one that ocl_write() and ocl_read() are given, and they copy nothing. */
ocl_buffer ocl_buffer_new(ocl_task *task, size_t bytes, void *host);

/* Whether wrapping host memory suits the device: it is the CPU, used as one. */
bool ocl_prefers_host_memory(const ocl_device *device);

/* These move bytes [offset, offset + bytes) of a buffer and its host image. Like launches, they
 * only enqueue: ocl_wait() completes them. */
void ocl_write(ocl_task *task, ocl_buffer buffer, const void *host, size_t offset, size_t bytes);
void ocl_read(ocl_task *task, ocl_buffer buffer, void *host, size_t offset, size_t bytes);
void ocl_wait(ocl_task *task);

/* Reads the start of a buffer, and waits for it. After a failure, `host` stays as it was. */
void ocl_fetch(ocl_task *task, ocl_buffer buffer, void *host, size_t bytes);

/* Zeroes a small buffer of counters. */
enum { OCL_MAX_CLEAR_BYTES = 256 };
void ocl_clear(ocl_task *task, ocl_buffer buffer, size_t bytes);

/* A work-group's share: `per_item` for each work-item in the GPU shape, or else `cpu_tile`. */
static inline size_t ocl_tile(const ocl_task *task, size_t per_item, size_t cpu_tile) {
    return task->device->shape == SHAPE_CPU ? cpu_tile : per_item * task->group_size;
}

/* The work-items to launch for a kernel's FOR_EACH_IN_TILE, and for its FOR_EACH_INDEX. */
static inline size_t ocl_tiled(const ocl_task *task, size_t count, size_t tile) {
    return divide_up(count, tile) * task->group_size;
}
size_t ocl_indexed(const ocl_task *task, size_t count);

/* Starts at least `items` work-items, in whole groups. */
void ocl_launch(ocl_task *task, cl_kernel kernel, size_t items, const ocl_argument *arguments,
                size_t argument_count);

#define OCL_LAUNCH(task, kernel, items, ...)                                                       \
    ocl_launch(task, kernel, items, (const ocl_argument[]){__VA_ARGS__},                           \
               sizeof((const ocl_argument[]){__VA_ARGS__}) / sizeof(ocl_argument))
#define ARG_BUFFER(buffer) ((ocl_argument){sizeof(cl_mem), &(buffer).memory})
#define ARG_U32(value) ((ocl_argument){sizeof(cl_uint), &(cl_uint){(cl_uint)(value)}})
#define ARG_U64(value) ((ocl_argument){sizeof(cl_ulong), &(cl_ulong){(cl_ulong)(value)}})

#endif
