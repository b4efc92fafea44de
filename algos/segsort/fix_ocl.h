/* Fix sort on an OpenCL device: one radix sort of keys that have their segment's number on top. */
#ifndef ALGOS_SEGSORT_FIX_OCL_H
#define ALGOS_SEGSORT_FIX_OCL_H

#include "algos/segsort/radix_ocl.h"

typedef struct {
    ocl_task *task;
    ocl_problem problem;
    size_t segments, tile;
    /* With the segment's number in the key. */
    cl_kernel find_range, fix, unfix;
    cl_mem range, wide_keys;
    radix_ocl narrow, wide;
    /* With the segment's number as a second key, which `narrow` then sorts. */
    cl_kernel number, find_segments, gather;
    cl_mem positions, segment_numbers;
    ocl_items saved;
    radix_ocl by_key;
} fix_ocl;

/* The device memory that it takes beyond that of one radix sort. */
size_t fix_ocl_extra_bytes(ocl_problem problem);

void fix_ocl_init(fix_ocl *fix, ocl_task *task, ocl_problem problem, size_t segments);

/* Returns whether it had to widen the keys. */
bool fix_ocl_run(const fix_ocl *fix, ocl_items items, cl_mem offsets);

#endif
