#include "cli/measure/admission.h"

#include "cli/machine/affinity.h"

#include <omp.h>

static LIST_OF(ocl_device *) open_devices;

static ocl_device *open_device(case_group *group, const device_info *wanted, error_info *error) {
    FOR_EACH (open, open_devices) {
        if (open->info.index == wanted->index)
            return open;
    }
    group->status->step = "the OpenCL driver";
    ocl_device *device = ocl_open(wanted, group->settings->opencl, error);
    group->status->step = NULL;
    if (device)
        APPEND(open_devices, device);
    return device;
}

bool group_admits(case_group *group, const planned_case *planned, error_info *error) {
    const pbench_backend backend = planned->contender->impl.backend;
    const run_settings *settings = group->settings;
    affinity_widen(backend_is_device(backend));
    group->device = planned->device ? open_device(group, planned->device, error) : NULL;
    if (backend == PBENCH_OCL && !planned->device)
        return FAIL(error, ERROR_CAPACITY, "%s", settings->no_device_reason);
    if (backend == PBENCH_CUDA && settings->cold)
        return FAIL(error, ERROR_CAPACITY, "pbench cannot empty a CUDA device's caches");
    if (planned->threads > (uint32_t)omp_get_thread_limit())
        return FAIL(error, ERROR_CAPACITY, "OMP_THREAD_LIMIT allows only %d threads",
                    omp_get_thread_limit());
    const uint32_t threads = placement_of(planned).threads;
    if (threads != planned->threads)
        return FAIL(error, ERROR_CAPACITY, "OpenMP gives it only %s", counted(threads, "thread"));
    return group->device || !planned->device;
}

void close_devices(void) {
    FOR_EACH (device, open_devices)
        ocl_close(device);
}
