/* The stable LSD radix sort on a device. */
#ifndef ALGOS_SORT_RADIX_OCL_H
#define ALGOS_SORT_RADIX_OCL_H

#include "algos/device/scan.h"
#include "algos/sort/digits_ocl.h"

typedef struct {
    ocl_task *task;
    bool onesweep; /* or else every pass counts and scans, and no group waits for another */
    cl_kernel count, scatter, copy_back;
    ocl_digits digits;
    uint32_t key_bits;
    ocl_scan scan;
    ocl_items spare;
    cl_mem counts, states;
} radix_ocl;

/* The settings of the family that sorts. */
typedef struct {
    const device_radix_tuning *passes;
    const device_scan_tuning *scan;
} radix_ocl_settings;

/* For sorting up to `max_ranges` ranges at once. It sets the task's groups. */
void radix_ocl_init(radix_ocl *radix, ocl_task *task, radix_ocl_settings settings,
                    ocl_problem problem, size_t max_ranges);

/* Sorts items [first, end) in place. */
void radix_ocl_run(const radix_ocl *radix, ocl_items items, size_t first, size_t end);

/* Sorts the first `count` items, whose keys are below 2^bits. Returns the buffers that hold the
 * result: `items` itself after an even number of passes. */
ocl_items radix_ocl_run_bits(const radix_ocl *radix, ocl_items items, size_t count, uint32_t bits);

/* Sorts many ranges in place, in the GPU shape. kernels/sort/tiles.cl describes their list. */
void radix_ocl_run_listed(const radix_ocl *radix, ocl_items items, cl_mem listed, size_t tiles);

#endif
