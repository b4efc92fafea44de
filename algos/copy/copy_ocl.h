/* Buffer to buffer on an OpenCL device. Failures are left in the task. */
#ifndef ALGOS_COPY_COPY_OCL_H
#define ALGOS_COPY_COPY_OCL_H

#include "algos/runtime/ocl_task.h"

/* The buffers are always the device's own, so that writing and reading them measures the link. They
 * hold `bytes` rounded up to a cache line. */
typedef struct {
    ocl_task *task;
    ocl_buffer from, to;
    cl_kernel kernel;
    size_t lanes, items;
} copy_ocl;

void copy_ocl_init(copy_ocl *copy, ocl_task *task, size_t bytes, bool stream);
void copy_ocl_run(const copy_ocl *copy);

#endif
