/* Every sort on an OpenCL device, in place, in the order that sorter.h describes. */
#ifndef ALGOS_SORT_SORTER_OCL_H
#define ALGOS_SORT_SORTER_OCL_H

#include "algos/sort/radix_ocl.h"

enum { SORTER_OCL_KERNELS = 4 };

typedef struct {
    ocl_task *task;
    sort_method method;
    sort_shape shape;
    size_t tile;
    cl_kernel kernels[SORTER_OCL_KERNELS];
    ocl_items spare;
    ocl_buffer progress; /* one word, from which the host learns when to stop */
    ocl_buffer ranges[2], sides;
    ocl_scan scan;
    radix_ocl radix;
} sorter_ocl;

/* The device memory that it takes, beyond the items themselves. */
size_t sorter_ocl_bytes(sort_method method, sort_shape shape);

void sorter_ocl_init(sorter_ocl *sorter, ocl_task *task, sort_method method, sort_shape shape);
void sorter_ocl_run(const sorter_ocl *sorter, ocl_items items);

#endif
