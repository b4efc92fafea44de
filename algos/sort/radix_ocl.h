/* The stable LSD radix sort on a device. */
#ifndef ALGOS_SORT_RADIX_OCL_H
#define ALGOS_SORT_RADIX_OCL_H

#include "algos/device/scan.h"
#include "algos/sort/items_ocl.h"

typedef struct {
    ocl_task *task;
    bool onesweep; /* or else every pass counts and scans, and no group waits for another */
    cl_kernel count, scatter;
    size_t tile;
    uint32_t key_bits;
    ocl_scan scan;
    ocl_items spare;
    cl_mem counts, states;
} radix_ocl;

/* How many keys a work-group takes in a pass. */
size_t radix_ocl_tile(const ocl_task *task, ocl_problem problem);

/* Builds the digit passes, followed by the shape's one of two kernel files. */
cl_program radix_ocl_build(ocl_task *task, ocl_problem problem, const char *gpu_file,
                           const char *cpu_file);

/* For sorting up to `max_ranges` ranges at once. */
void radix_ocl_init(radix_ocl *radix, ocl_task *task, ocl_problem problem, size_t max_ranges);

/* Sorts items [first, end) by their keys' low `bits`. Returns the buffers that hold the result:
 * `items` itself after an even number of bytes. */
ocl_items radix_ocl_run(const radix_ocl *radix, ocl_items items, size_t first, size_t end,
                        uint32_t bits);

/* Sorts many ranges in place, in the GPU shape. kernels/sort/tiles.cl describes their list. */
void radix_ocl_run_listed(const radix_ocl *radix, ocl_items items, cl_mem listed, size_t tiles);

#endif
