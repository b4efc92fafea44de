/* Finding and opening OpenCL devices. */
#ifndef CLI_MACHINE_DEVICE_H
#define CLI_MACHINE_DEVICE_H

#include "cli/base/samples.h"
#include "cli/model/hardware.h"
#include "cli/plugins/pbench.h"
#include "datasets/support/error.h"

#include <pbench/opencl.h>

extern const char *const warp_names[]; /* by pb_cl_warps, then NULL */

typedef struct {
    cl_event event;
    const char *name; /* of its kernel; interned */
} ocl_launch_record;

typedef struct {
    pbench_opencl handles; /* first, so that its `event` can find the rest */
    device_info info;
    bool profiling;                    /* whether launches get events */
    LIST_OF(ocl_launch_record) events; /* on the heap, since there may be millions */
} ocl_device;

/* Every device of every platform. Fails, saying why, when there is none. If it leaves a platform
 * out, `error` says why even after a success. It widens this thread's affinity. */
bool ocl_list(device_info_list *devices, error_info *error);

/* The description may come from another process. */
ocl_device *ocl_open(const device_info *info, pb_cl_options options, error_info *error);
void ocl_close(ocl_device *device);

/* True for success. Running out of device memory is ERROR_CAPACITY. */
bool ocl_ok(const ocl_device *device, cl_int code, const char *action, error_info *error);
bool ocl_status_ok(const ocl_device *device, pb_status status, error_info *error);

/* Builds a kernel that is no part of the library. The caller releases it. */
bool ocl_plain_kernel(const ocl_device *device, const char *source, const char *name,
                      cl_kernel *kernel, error_info *error);

bool ocl_finish(const ocl_device *device, error_info *error);

typedef struct {
    const char *name;
    size_t launches;
    double latest_ns;
    sample_list ns; /* of each repetition that launched it */
} kernel_total;

typedef LIST_OF(kernel_total) kernel_totals; /* in the order of their first launches */

/* Adds up and releases the finished events since the last call; NaN if there were none. */
double ocl_take_kernel_ns(ocl_device *device, kernel_totals *totals);

#endif
