/* Segmented sorting of 32-bit keys on an OpenCL device, in place. */
#ifndef ALGOS_SEGSORT_SEGSORTER_OCL_H
#define ALGOS_SEGSORT_SEGSORTER_OCL_H

#include "algos/segsort/strategy.h"
#include "algos/sort/radix_ocl.h"

typedef struct {
    ocl_task *task;
    seg_strategy strategy;
    sort_shape shape;
    size_t segments, tile;
    cl_kernel survey, fix, unfix, sort_tiles, merge_level, count_bins, fill_bins, sort_bin,
        by_group;
    radix_ocl radix, wide_radix;
    ocl_items spare;
    ocl_buffer counters, wide_keys, spans, members;
} segsorter_ocl;

/* SEG_LOOP is steered by the host, from its own copy of the offsets. */
typedef struct {
    ocl_items items;
    ocl_buffer offsets;
    const uint64_t *host_offsets;
} ocl_segment_list;

/* The device memory that it takes, beyond the items and offsets. */
size_t segsorter_ocl_bytes(seg_strategy strategy, sort_shape shape, size_t segments);

void segsorter_ocl_init(segsorter_ocl *sorter, ocl_task *task, seg_strategy strategy,
                        sort_shape shape, size_t segments);

/* Returns whether SEG_FIX had to widen its keys. */
bool segsorter_ocl_run(const segsorter_ocl *sorter, ocl_segment_list list);

#endif
