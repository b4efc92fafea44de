/* The segmented sort's two radix sorts on an OpenCL device, with its own settings for each. */
#ifndef ALGOS_SEGSORT_RADIX_OCL_H
#define ALGOS_SEGSORT_RADIX_OCL_H

#include "algos/sort/radix_ocl.h"

enum { GPU_RADIX_GROUPS = 1 << 16 }; /* in one launch, which must have fewer than 2^32 work-items */

/* radix_ocl_init(), for the sort that takes the whole device. */
void shared_radix_init(radix_ocl *radix, ocl_task *task, ocl_problem problem, size_t max_ranges);

/* The sizes for sorting a segment in one group. It sets the task's groups, for the next call. */
ocl_digits group_radix_digits(ocl_task *task, pb_type type);
cl_program group_radix_build(ocl_task *task, ocl_problem problem, ocl_digits digits);

#endif
