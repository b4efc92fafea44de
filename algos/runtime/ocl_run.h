/* The start and the end of a run on the caller's buffers. */
#ifndef ALGOS_RUNTIME_OCL_RUN_H
#define ALGOS_RUNTIME_OCL_RUN_H

#include "algos/runtime/ocl_task.h"

/* A buffer that a run is given. With 0 bytes, it is not looked at. */
typedef struct {
    cl_mem *buffer;
    size_t bytes, alignment; /* that the kernels need */
    bool written;
} ocl_operand;

/* These say whether a run may start. A refusal leaves the plan fit for other runs. */
pb_status ocl_plan_check(const pb_cl_plan *plan, task_kind kind);

/* A driver may hand kernels the very memory that a buffer wraps. Where that is not aligned, the
 * operand becomes a copy. After a success, end with ocl_run_end(). */
pb_status ocl_run_begin(ocl_task *task, const ocl_operand *operands, size_t count);
#define OCL_RUN_BEGIN(task, ...)                                                                   \
    ocl_run_begin(task, (const ocl_operand[]){__VA_ARGS__},                                        \
                  sizeof((const ocl_operand[]){__VA_ARGS__}) / sizeof(ocl_operand))

/* Copies back what was written, and returns the task's status. */
pb_status ocl_run_end(ocl_task *task);

#endif
