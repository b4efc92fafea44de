/* The OpenCL methods' settings. */
#ifndef ALGOS_RUNTIME_TUNING_DEVICE_H
#define ALGOS_RUNTIME_TUNING_DEVICE_H

#include "algos/runtime/base.h"

typedef struct {
    /* Mean segment lengths from which a CPU device changes its method of segmented sorting. */
    size_t cpu_device_fix_from, cpu_device_loop_from, cpu_device_radix_from;
    size_t cpu_device_segments_per_unit; /* with fewer, sorting one to a core leaves cores idle */
    /* Up to here, a group for each segment is done before the binned sort's launches and round
     * trip, even if one segment has all the keys. */
    size_t gpu_few_keys, gpu_few_segments;
} device_tuning;

device_tuning default_device_tuning(void);

#endif
