/* Finding and opening OpenCL devices. */
#ifndef ALGOS_RUNTIME_OCL_DEVICE_H
#define ALGOS_RUNTIME_OCL_DEVICE_H

#include "algos/runtime/error.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

/* GPU kernels use many work-items on neighbouring data; CPU kernels give each one a long run. */
typedef enum { SHAPE_GPU, SHAPE_CPU } ocl_shape;

typedef struct {
    cl_device_id id;
    uint32_t index; /* counted across all platforms */
    cl_device_type type;
    char name[256], vendor[256], platform[256], version[256], driver[256];
    cl_uint compute_units;
    cl_ulong memory_bytes, max_buffer_bytes, cache_bytes, local_bytes;
    size_t max_group_size;
    cl_bool shares_host_memory;
} ocl_info;

typedef struct ocl_program {
    struct ocl_program *next;
    char *source;
    cl_program program; /* NULL if it failed to build, and then the failure says why */
    pb_error failure;
    double build_ns;
} ocl_program;

typedef struct {
    ocl_info info;
    ocl_shape shape;
    cl_context context;
    cl_command_queue queue; /* in order, with profiling */
    ocl_program *programs;  /* built once, and kept until the device closes */
    bool profiling;
    cl_event *events;
    size_t event_count;
} ocl_device;

/* Every device of every platform, to be freed. Fails, saying why, when there is none. */
bool ocl_list(ocl_info **devices, size_t *count, pb_error *error);

/* "gpu", "cpu" or "accelerator". */
const char *ocl_type_name(const ocl_info *info);

ocl_device *ocl_open(const ocl_info *info, ocl_shape shape, pb_error *error);
void ocl_close(ocl_device *device);

/* True for CL_SUCCESS. Otherwise names `action` and the code; running out of device memory is
 * ERROR_CAPACITY. */
bool ocl_ok(cl_int code, const char *action, pb_error *error);

bool ocl_finish(const ocl_device *device, pb_error *error);

/* The event argument for a launch: NULL unless the device is profiling. */
cl_event *ocl_next_event(ocl_device *device);

/* Adds up and releases the finished events since the last call; NaN if there were none. */
double ocl_take_kernel_ns(ocl_device *device);

#endif
