/* Exclusive prefix sums on a device, in place. */
#ifndef ALGOS_DEVICE_SCAN_H
#define ALGOS_DEVICE_SCAN_H

#include "algos/device/device.h"

enum { SCAN_MAX_LEVELS = 12 };

typedef struct {
    ocl_task *task;
    cl_kernel tiles, add;
    size_t tile;
    cl_mem totals[SCAN_MAX_LEVELS];
} ocl_scan;

/* For up to `max_count` sums of 4 or 8 bytes; fewer than 2^32 - 2^19 of them. It takes the task's
 * present groups. */
void ocl_scan_init(ocl_scan *scan, ocl_task *task, const device_scan_tuning *sizes,
                   size_t sum_bytes, size_t max_count);
void ocl_scan_run(const ocl_scan *scan, cl_mem data, size_t count);

#endif
