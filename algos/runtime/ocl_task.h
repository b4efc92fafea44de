/* One algorithm's kernels and scratch buffers on a device: the start of every public plan.
 *
 * A task remembers its first failure and ignores every call after it, so host code reads as a plain
 * list of steps and looks at `status` once at the end. It owns what it creates. */
#ifndef ALGOS_RUNTIME_OCL_TASK_H
#define ALGOS_RUNTIME_OCL_TASK_H

#include "algos/runtime/ocl_queue.h"

typedef enum { TASK_COPY, TASK_CRS, TASK_SORT, TASK_SEGSORT, TASK_BFS } task_kind;

enum { TASK_MAX_KERNELS = 16, TASK_MAX_BUFFERS = 56, TASK_MAX_OPERANDS = 5 };

/* An aligned copy that takes the place of a caller's buffer for one run. */
typedef struct {
    cl_mem given, copy;
    size_t bytes;
    bool written;
} ocl_stand_in;

typedef struct pb_cl_plan {
    pb_cl *cl;
    task_kind kind;
    bool cpu_shape;
    size_t group_size; /* GROUP_SIZE in kernels: 1 in the CPU shape, at most 256 in the GPU shape */
    size_t warp_size;  /* WARP_SIZE and WARP_FORM, for kernels/common/warp.cl */
    pb_cl_warps warps;
    double build_ns; /* what its programs took when they were first built */
    pb_status status;
    size_t kernel_count, buffer_count, stand_in_count;
    cl_kernel kernels[TASK_MAX_KERNELS];
    cl_mem buffers[TASK_MAX_BUFFERS];
    ocl_stand_in stand_ins[TASK_MAX_OPERANDS];
} ocl_task;

/* Starts making a plan: a zeroed struct of `bytes` whose first member is its task. It resolves the
 * caller's options into `chosen`. After a success, end with OCL_PLAN_END(). */
pb_status ocl_plan_begin(pb_cl *cl, task_kind kind, size_t bytes, const pb_options *options,
                         pb_options *chosen, pb_cl_plan **plan);

/* Returns the task's status. If that is a failure, the plan is freed and set to NULL. */
pb_status ocl_plan_end(pb_cl_plan **plan);

/* Ends a plan, and gives its status. If a kernel did not fit the device, that comes from `again`: a
 * call that makes the plan anew, which then has smaller work-groups. */
#define OCL_PLAN_END(cl, plan, again)                                                              \
    ((cl)->retry_group_size ? (ocl_plan_end(plan), again) : ocl_plan_end(plan))

/* Fails the task, for a bad argument or a lack of host memory. */
void ocl_task_reject(ocl_task *task, pb_status status);

/* Builds the formatted definitions, kernels/common/prelude.cl and the NULL-terminated `files` as
 * one text. The queue keeps the program. */
cl_program ocl_build(ocl_task *task, const char *const *files, const char *format, ...)
    PRINTF_LIKE(3, 4);
#define OCL_FILES(...) ((const char *const[]){__VA_ARGS__, NULL})

cl_kernel ocl_kernel(ocl_task *task, cl_program program, const char *name);

/* Device memory, uninitialised. */
cl_mem ocl_buffer_new(ocl_task *task, size_t bytes);

/* These move the start of a buffer, and wait for it. After a failure, `host` stays as it was. */
void ocl_send(ocl_task *task, cl_mem buffer, const void *host, size_t bytes);
void ocl_fetch(ocl_task *task, cl_mem buffer, void *host, size_t bytes);

void ocl_copy(ocl_task *task, cl_mem to, size_t to_offset, cl_mem from, size_t from_offset,
              size_t bytes);

void ocl_wait(ocl_task *task);

/* Zeroes the first `bytes` of a buffer of 32-bit counters. */
void ocl_clear(ocl_task *task, cl_mem buffer, size_t bytes);

/* A work-group's share: `per_item` for each work-item in the GPU shape, or else `cpu_tile`. */
static inline size_t ocl_tile(const ocl_task *task, size_t per_item, size_t cpu_tile) {
    return task->cpu_shape ? cpu_tile : per_item * task->group_size;
}

/* The work-items to launch for a kernel's FOR_EACH_IN_TILE, and for its FOR_EACH_INDEX. */
static inline size_t ocl_tiled(const ocl_task *task, size_t count, size_t tile) {
    return divide_up(count, tile) * task->group_size;
}
size_t ocl_indexed(const ocl_task *task, size_t count);

typedef struct {
    size_t bytes;
    const void *value;
} ocl_argument;

/* Starts at least `items` work-items, in whole groups. */
void ocl_launch(ocl_task *task, cl_kernel kernel, size_t items, const ocl_argument *arguments,
                size_t argument_count);

#define OCL_LAUNCH(task, kernel, items, ...)                                                       \
    ocl_launch(task, kernel, items, (const ocl_argument[]){__VA_ARGS__},                           \
               sizeof((const ocl_argument[]){__VA_ARGS__}) / sizeof(ocl_argument))
#define ARG_BUFFER(buffer) ((ocl_argument){sizeof(cl_mem), &(buffer)})
#define ARG_U32(value) ((ocl_argument){sizeof(cl_uint), &(cl_uint){(cl_uint)(value)}})
#define ARG_U64(value) ((ocl_argument){sizeof(cl_ulong), &(cl_ulong){(cl_ulong)(value)}})

#endif
