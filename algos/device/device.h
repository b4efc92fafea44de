/* The one interface through which the algorithms use OpenCL: plans, programs, buffers and launches.
 *
 * Every plan starts with a task, which owns the kernels and buffers that are made through it. A
 * task remembers its first failure and ignores every call after it, so host code reads as a plain
 * list of steps and looks at `status` once at the end. */
#ifndef ALGOS_DEVICE_DEVICE_H
#define ALGOS_DEVICE_DEVICE_H

#include "algos/device/queue.h"
#include "algos/runtime/tuning.h"

/* ---- Plans (task.c) ---- */

enum { TASK_MAX_KERNELS = 16, TASK_MAX_BUFFERS = 56, TASK_MAX_OPERANDS = 5 };

typedef struct pb_cl_plan ocl_task;

/* One kind of plan: a struct of `bytes` whose first member is its task. `init` fills in the rest,
 * which starts as zeros, from the arguments of the public call. */
typedef struct {
    size_t bytes;
    void (*init)(ocl_task *task, const void *request, const pb_options *options);
} ocl_plan_type;

/* Takes the place of a caller's misaligned buffer for one run. */
typedef struct {
    cl_mem given, copy;
    size_t bytes;
    bool written;
} ocl_aligned_copy;

struct pb_cl_plan {
    pb_cl *cl;
    const ocl_plan_type *type;
    const tuning *tuning; /* points to `settings` */
    tuning settings;
    bool cpu_shape;
    size_t group_limit; /* a power of two */
    /* GROUP_SIZE, WARP_SIZE and WARP_FORM of the next program, from ocl_set_groups(). */
    size_t group_size, warp_size;
    pb_cl_warps warps;
    double build_ns; /* what its programs took when they were first built */
    pb_status status;
    size_t smaller_limit; /* of groups, to try next if a kernel did not fit the device, or else 0 */
    size_t kernel_count, buffer_count, aligned_copy_count;
    cl_kernel kernels[TASK_MAX_KERNELS];
    size_t kernel_groups[TASK_MAX_KERNELS]; /* the group size that each was built for */
    cl_mem buffers[TASK_MAX_BUFFERS];
    ocl_aligned_copy aligned_copies[TASK_MAX_OPERANDS];
};

/* The entry point of every public call that makes a plan. While a kernel does not fit the device,
 * it calls `init` again on a fresh plan with smaller work-groups. */
pb_status ocl_plan_new(pb_cl *cl, const ocl_plan_type *type, const void *request,
                       const pb_options *options, pb_cl_plan **plan);

/* Whether a plan is of this type and may run. A refusal leaves it fit for other runs. */
pb_status ocl_plan_check(const pb_cl_plan *plan, const ocl_plan_type *type);

static inline bool ocl_failed(const ocl_task *task) {
    return task->status != PB_OK;
}

/* Fails the task, for a bad argument or a lack of host memory. */
void ocl_task_reject(ocl_task *task, pb_status status);

/* Fails the task if `code` is an error. Returns whether the task is still sound. */
bool ocl_check(ocl_task *task, cl_int code, const char *action);

/* ---- Buffers (buffers.c) ---- */

/* Device memory, uninitialised. */
cl_mem ocl_buffer_new(ocl_task *task, size_t bytes);

/* These copy to and from the start of a buffer, and wait. A failed task leaves `host` as it was. */
void ocl_send(ocl_task *task, cl_mem buffer, const void *host, size_t bytes);
void ocl_fetch(ocl_task *task, cl_mem buffer, void *host, size_t bytes);

void ocl_copy(ocl_task *task, cl_mem to, size_t to_offset, cl_mem from, size_t from_offset,
              size_t bytes);

/* Zeroes the first `bytes` of a buffer of 32-bit counters. */
void ocl_clear(ocl_task *task, cl_mem buffer, size_t bytes);

void ocl_wait(ocl_task *task);

/* ---- The caller's buffers (operands.c) ---- */

/* A buffer that a run is given. With 0 bytes, it is not looked at. */
typedef struct {
    cl_mem *buffer;
    size_t bytes, alignment; /* that the kernels need */
    bool written;
} ocl_operand;

/* Checks the operands' sizes. A driver may hand kernels the very host memory that a buffer wraps,
 * so a misaligned operand is replaced with a copy. After a success, end with ocl_run_end(). */
pb_status ocl_run_begin(ocl_task *task, const ocl_operand *operands, size_t count);
#define OCL_RUN_BEGIN(task, ...)                                                                   \
    ocl_run_begin(task, (const ocl_operand[]){__VA_ARGS__},                                        \
                  sizeof((const ocl_operand[]){__VA_ARGS__}) / sizeof(ocl_operand))

/* Copies back what was written, and returns the task's status. */
pb_status ocl_run_end(ocl_task *task);

/* ---- Holding settings to the device's limits (limits.c) ---- */

/* It gives 0 for 0. */
static inline size_t floor_power_of_two(size_t value) {
    return value ? (size_t)1 << (bit_length(value) - 1) : 0;
}

/* Chooses the groups of the programs that are built from now on. In the CPU shape they have one
 * work-item. A plan calls this before it works out any tile. */
void ocl_set_groups(ocl_task *task, size_t gpu_group_size);

/* A work-group's share: `per_item` for each work-item in the GPU shape, or else `cpu_tile`. */
static inline size_t ocl_tile(const ocl_task *task, size_t per_item, size_t cpu_tile) {
    return task->cpu_shape ? cpu_tile : per_item * task->group_size;
}

/* The local memory that a kernel's arrays may take. */
size_t ocl_local_room(const ocl_task *task);

/* Whether a group has 48 KiB of local memory, and a work-item over a hundred registers. */
bool ocl_has_room(const ocl_task *task);

/* The local memory that a kernel takes for each row of its tile, and besides the tile. A row
 * usually has one element for each work-item. */
typedef struct {
    size_t row_bytes, other_bytes;
} ocl_local_use;

/* The most rows that fit, from `least` up to `wanted`. If not even the least do, it fails the task,
 * which is then planned again with smaller groups. */
size_t ocl_fit_rows(ocl_task *task, ocl_local_use use, size_t least, size_t wanted);

/* Fails the task in that way if a kernel that has been built exceeds the device's limits. */
void ocl_check_fit(ocl_task *task, cl_kernel kernel, const char *name);

/* ---- Programs and launches (kernels.c) ---- */

/* Builds the formatted definitions, kernels/common/prelude.cl and the NULL-terminated `files` as
 * one text. The queue keeps the program. */
cl_program ocl_build(ocl_task *task, const char *const *files, const char *format, ...)
    PRINTF_LIKE(3, 4);
#define OCL_FILES(...) ((const char *const[]){__VA_ARGS__, NULL})

cl_kernel ocl_kernel(ocl_task *task, cl_program program, const char *name);

typedef struct {
    size_t bytes;
    const void *value;
} ocl_argument;

/* Starts work-groups of the size that the kernel was built for. */
void ocl_launch(ocl_task *task, cl_kernel kernel, size_t groups, const ocl_argument *arguments,
                size_t argument_count);

#define OCL_LAUNCH(task, kernel, groups, ...)                                                      \
    ocl_launch(task, kernel, groups, (const ocl_argument[]){__VA_ARGS__},                          \
               sizeof((const ocl_argument[]){__VA_ARGS__}) / sizeof(ocl_argument))
#define ARG_BUFFER(buffer) ((ocl_argument){sizeof(cl_mem), &(buffer)})
#define ARG_U32(value) ((ocl_argument){sizeof(cl_uint), &(cl_uint){(cl_uint)(value)}})
#define ARG_U64(value) ((ocl_argument){sizeof(cl_ulong), &(cl_ulong){(cl_ulong)(value)}})

#endif
