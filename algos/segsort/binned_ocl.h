/* The binned sort on an OpenCL device: each segment goes to the kernel that suits its length. */
#ifndef ALGOS_SEGSORT_BINNED_OCL_H
#define ALGOS_SEGSORT_BINNED_OCL_H

#include "algos/segsort/radix_ocl.h"

enum { OCL_MAX_BINS = 17 };

typedef struct {
    ocl_task *task;
    size_t segments, tile, index_tile;
    uint32_t first_bin, last_bin; /* those that networks sort */
    size_t longest;               /* that one work-group sorts */
    uint64_t list_starts[OCL_MAX_BINS + 1];
    cl_kernel fill, by_network, by_radix;
    radix_ocl radix;
    cl_mem counts, next_counts, starts, members, long_tiles;
} binned_ocl;

/* With its segment's start, a 64-bit key takes as much local memory as a pair. */
static inline size_t seg_item_bytes(ocl_problem problem) {
    problem.pairs |= pb_type_bytes(problem.type) == 8;
    return ocl_item_bytes(problem);
}

/* About the device memory that it takes beyond that of one radix sort. */
size_t binned_ocl_extra_bytes(ocl_problem problem, size_t segments);

/* The CPU shape sorts only the segments that fit its tile. */
void binned_ocl_init(binned_ocl *binned, ocl_task *task, ocl_problem problem, size_t segments);

/* Waits once. Returns the length of the longest segment that it has left unsorted, or 0. */
size_t binned_ocl_run(binned_ocl *binned, ocl_items items, cl_mem offsets);

#endif
