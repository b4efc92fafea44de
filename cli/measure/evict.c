#include "cli/measure/evict.h"

#include "algos/runtime/cpu.h"
#include "datasets/support/memory.h"

#include <stdlib.h>
#include <string.h>

/* Replacement is not strictly oldest-first, so one cache's worth would leave some lines in. */
#define CACHE_MULTIPLE 3
/* GPU drivers report a first-level cache, or none. This covers the largest last-level ones. */
#define MIN_GPU_BYTES (256 * MIB)
/* About the fewest cores that share one last-level cache on a CPU that has several. */
#define THREADS_PER_CACHE 8

size_t evictor_bytes(const ocl_info *device, uint32_t threads) {
    if (device && !(device->type & CL_DEVICE_TYPE_CPU))
        return min_size(max_size(CACHE_MULTIPLE * device->cache_bytes, MIN_GPU_BYTES),
                        device->max_buffer_bytes);
    if (device)
        threads = device->compute_units;
    return CACHE_MULTIPLE * (cpu_last_cache_bytes() * divide_up(threads, THREADS_PER_CACHE) +
                             cpu_cache_bytes(2) * threads);
}

bool evictor_init(evictor *evictor, ocl_device *device, uint32_t threads, pb_error *error) {
    *evictor = (struct evictor){.bytes = evictor_bytes(device ? &device->info : NULL, threads),
                                .threads = threads};
    if (!device) {
        evictor->memory = buffer_new(evictor->bytes, error);
        if (evictor->memory)
            memset(evictor->memory, 0, evictor->bytes);
        return evictor->memory != NULL;
    }
    ocl_task *task = &evictor->task;
    *task = ocl_task_start(device);
    evictor->buffer = ocl_buffer_new(task, evictor->bytes, NULL);
    evictor->kernel =
        ocl_kernel(task, ocl_build(task, "", OCL_FILES("kernels/common/evict.cl")), "evict");
    return ocl_task_ok(task, error);
}

bool evictor_run(evictor *evictor, pb_error *error) {
    const size_t lines = evictor->bytes / CACHE_LINE;
    ocl_device *device = evictor->task.device;
    if (device) {
        const bool profiling = device->profiling;
        device->profiling = false; /* this kernel is no part of the case's kernel time */
        OCL_LAUNCH(&evictor->task, evictor->kernel, lines, ARG_BUFFER(evictor->buffer),
                   ARG_U64(lines));
        device->profiling = profiling;
        ocl_wait(&evictor->task);
        return ocl_task_ok(&evictor->task, error);
    }
    /* Reads only: dirty lines would be written back during the timed run. */
    const volatile uint8_t *memory = evictor->memory;
#pragma omp parallel for schedule(static) num_threads(evictor->threads)
    for (size_t line = 0; line < lines; line++)
        (void)memory[line * CACHE_LINE];
    return true;
}

void evictor_free(evictor *evictor) {
    if (evictor->task.device)
        ocl_task_release(&evictor->task);
    free(evictor->memory);
}
