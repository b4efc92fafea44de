/* Empties the caches between repetitions, for --cache cold. */
#ifndef CLI_MEASURE_EVICT_H
#define CLI_MEASURE_EVICT_H

#include "cli/machine/device.h"

typedef struct evictor {
    size_t bytes;
    uint32_t threads;
    uint8_t *memory;
    const ocl_device *device; /* NULL when evicting on the host */
    cl_mem buffer;
    cl_kernel kernel;
} evictor;

/* The memory that an evictor takes. `device` may be NULL. */
size_t evictor_bytes(const device_info *device, uint32_t threads);

/* For a device's caches if there is one, or else for those of `threads` OpenMP threads. Free it
 * either way. */
bool evictor_init(evictor *evictor, ocl_device *device, uint32_t threads, error_info *error);
bool evictor_run(evictor *evictor, error_info *error);
void evictor_free(evictor *evictor);

#endif
