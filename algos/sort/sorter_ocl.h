/* Every sort on an OpenCL device, in place. */
#ifndef ALGOS_SORT_SORTER_OCL_H
#define ALGOS_SORT_SORTER_OCL_H

#include "algos/sort/radix_ocl.h"

enum { SORTER_MAX_KERNELS = 4 };

typedef struct {
    ocl_task *task;
    pb_sort_method method;
    ocl_problem problem;
    size_t tile, index_tile;
    size_t insertion_run; /* the keys that are in order when merging starts */
    cl_kernel kernels[SORTER_MAX_KERNELS];
    ocl_items spare;
    cl_mem progress; /* one word, from which the host learns when to stop */
    cl_mem ranges[2], sides;
    ocl_scan scan;
    radix_ocl radix;
} sorter_ocl;

bool sort_runs_on_devices(pb_sort_method method);

/* Fails the task if the problem is stable and the method is not. */
void sorter_ocl_init(sorter_ocl *sorter, ocl_task *task, ocl_problem problem,
                     pb_sort_method method);

/* Sorts the first `count` items, up to the problem's own count. */
void sorter_ocl_run(const sorter_ocl *sorter, ocl_items items, size_t count);

#endif
