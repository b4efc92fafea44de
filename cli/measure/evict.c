#include "cli/measure/evict.h"

#include "datasets/support/embedded.h"
#include "datasets/support/memory.h"

#include <stdlib.h>
#include <string.h>

/* Replacement is not strictly oldest-first, so one cache's worth would leave some lines in. */
#define CACHE_MULTIPLE 3
/* GPU drivers report a first-level cache, or none. This covers the largest last-level ones. */
#define MIN_GPU_BYTES (256 * MIB)
/* About the fewest cores that share one last-level cache on a CPU that has several. */
#define THREADS_PER_CACHE 8

size_t evictor_bytes(const device_info *device, uint32_t threads) {
    if (device && !device_is_cpu(device))
        return min_size(max_size(CACHE_MULTIPLE * device->cache, MIN_GPU_BYTES),
                        device->max_buffer);
    if (device)
        threads = (uint32_t)device->compute_units;
    return CACHE_MULTIPLE * (pb_cache_bytes(0) * divide_up(threads, THREADS_PER_CACHE) +
                             pb_cache_bytes(2) * threads);
}

static bool init_on_device(evictor *evictor, error_info *error) {
    const ocl_device *device = evictor->device;
    pb_cl *library = device->handles.library;
    if (!ocl_status_ok(device, pb_cl_buffer_new(library, evictor->bytes, NULL, &evictor->buffer),
                       error))
        return false;
    const cl_ulong lines = evictor->bytes / CACHE_LINE;
    return ocl_plain_kernel(device, embedded_text("kernels/common/evict.cl"), "evict",
                            &evictor->kernel, error) &&
           ocl_ok(device, clSetKernelArg(evictor->kernel, 0, sizeof(cl_mem), &evictor->buffer),
                  "setting a kernel argument", error) &&
           ocl_ok(device, clSetKernelArg(evictor->kernel, 1, sizeof lines, &lines),
                  "setting a kernel argument", error);
}

bool evictor_init(evictor *evictor, ocl_device *device, uint32_t threads, error_info *error) {
    *evictor = (struct evictor){.bytes = evictor_bytes(device ? &device->info : NULL, threads),
                                .threads = threads,
                                .device = device};
    if (device)
        return init_on_device(evictor, error);
    evictor->memory = buffer_new(evictor->bytes, error);
    if (evictor->memory)
        memset(evictor->memory, 0, evictor->bytes);
    return evictor->memory != NULL;
}

bool evictor_run(evictor *evictor, error_info *error) {
    const size_t lines = evictor->bytes / CACHE_LINE;
    const ocl_device *device = evictor->device;
    if (device) {
        const size_t items = round_up(lines, 256); /* so that the driver can pick large groups */
        return ocl_ok(device,
                      clEnqueueNDRangeKernel(device->handles.queue, evictor->kernel, 1, NULL,
                                             &items, NULL, 0, NULL, NULL),
                      "emptying the caches", error) &&
               ocl_finish(device, error);
    }
    /* Reads only: dirty lines would be written back during the timed run. */
    const volatile uint8_t *memory = evictor->memory;
#pragma omp parallel for schedule(static) num_threads(evictor->threads)
    for (size_t line = 0; line < lines; line++)
        (void)memory[line * CACHE_LINE];
    return true;
}

void evictor_free(evictor *evictor) {
    if (evictor->kernel)
        clReleaseKernel(evictor->kernel);
    if (evictor->buffer)
        clReleaseMemObject(evictor->buffer);
    free(evictor->memory);
}
