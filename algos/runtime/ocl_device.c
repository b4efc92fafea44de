#include "algos/runtime/ocl_device.h"

#include "algos/runtime/memory.h"

#include <CL/cl_ext.h>
#include <math.h>
#include <omp.h>
#include <stdlib.h>

enum { MAX_PLATFORMS = 32, MAX_DEVICES_PER_PLATFORM = 128 };

static const char *code_name(cl_int code) {
    switch (code) {
    case CL_DEVICE_NOT_AVAILABLE:
        return "the device is not available";
    case CL_COMPILER_NOT_AVAILABLE:
        return "the driver has no compiler";
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
        return "out of device memory";
    case CL_OUT_OF_RESOURCES:
        return "out of resources";
    case CL_OUT_OF_HOST_MEMORY:
        return "out of host memory";
    case CL_INVALID_BUFFER_SIZE:
        return "the buffer is too large";
    default:
        return "failed";
    }
}

bool ocl_ok(cl_int code, const char *action, pb_error *error) {
    if (code == CL_SUCCESS)
        return true;
    const bool full = code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_HOST_MEMORY ||
                      code == CL_INVALID_BUFFER_SIZE;
    return FAIL(error, full ? ERROR_CAPACITY : ERROR_MACHINE, "%s: %s (OpenCL error %d)", action,
                code_name(code), code);
}

#define QUERY(name, field) clGetDeviceInfo(id, name, sizeof info.field, &info.field, NULL)

static ocl_info describe(cl_platform_id platform, cl_device_id id, size_t index) {
    ocl_info info = {.id = id, .index = (uint32_t)index};
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof info.platform, info.platform, NULL);
    QUERY(CL_DEVICE_TYPE, type);
    QUERY(CL_DEVICE_NAME, name);
    QUERY(CL_DEVICE_VENDOR, vendor);
    QUERY(CL_DEVICE_VERSION, version);
    QUERY(CL_DRIVER_VERSION, driver);
    QUERY(CL_DEVICE_MAX_COMPUTE_UNITS, compute_units);
    QUERY(CL_DEVICE_GLOBAL_MEM_SIZE, memory_bytes);
    QUERY(CL_DEVICE_MAX_MEM_ALLOC_SIZE, max_buffer_bytes);
    QUERY(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, cache_bytes);
    QUERY(CL_DEVICE_LOCAL_MEM_SIZE, local_bytes);
    QUERY(CL_DEVICE_MAX_WORK_GROUP_SIZE, max_group_size);
    QUERY(CL_DEVICE_HOST_UNIFIED_MEMORY, shares_host_memory);
    return info;
}

bool ocl_list(ocl_info **devices, size_t *count, pb_error *error) {
    /* When OpenMP pins this thread, PoCL's workers would all inherit its one CPU. */
    if (omp_get_proc_bind() != omp_proc_bind_false)
        setenv("POCL_AFFINITY", "1", 0);

    *devices = NULL;
    *count = 0;
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    const cl_int code = clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count);
    if (code == CL_PLATFORM_NOT_FOUND_KHR || (code == CL_SUCCESS && platform_count == 0))
        return FAIL(error, ERROR_MACHINE,
                    "no OpenCL platform is installed (install the GPU's driver, or "
                    "pocl-opencl-icd for the CPU; `pbench devices` may know more)");
    if (!ocl_ok(code, "listing OpenCL platforms", error))
        return false;

    for (size_t p = 0; p < min_size(platform_count, MAX_PLATFORMS); p++) {
        cl_device_id ids[MAX_DEVICES_PER_PLATFORM];
        cl_uint found = 0;
        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, COUNT_OF(ids), ids, &found))
            continue;
        for (size_t d = 0; d < min_size(found, COUNT_OF(ids)); d++, ++*count) {
            *devices = array_grow(*devices, *count, sizeof **devices);
            (*devices)[*count] = describe(platforms[p], ids[d], *count);
        }
    }
    return *count > 0 || FAIL(error, ERROR_MACHINE, "no OpenCL platform has a device");
}

/* Simulators claim every type at once, and must not pass for a GPU. */
const char *ocl_type_name(const ocl_info *info) {
    if (info->type & CL_DEVICE_TYPE_CPU)
        return "cpu";
    return info->type & CL_DEVICE_TYPE_GPU ? "gpu" : "accelerator";
}

ocl_device *ocl_open(const ocl_info *info, ocl_shape shape, pb_error *error) {
    ocl_device *device = array_new(1, sizeof *device);
    *device = (ocl_device){.info = *info, .shape = shape};
    cl_int code = CL_SUCCESS;
    device->context = clCreateContext(NULL, 1, &info->id, NULL, NULL, &code);
    if (code == CL_SUCCESS)
        device->queue =
            clCreateCommandQueue(device->context, info->id, CL_QUEUE_PROFILING_ENABLE, &code);
    if (ocl_ok(code, "opening the device", error))
        return device;
    ocl_close(device);
    return NULL;
}

void ocl_close(ocl_device *device) {
    if (!device)
        return;
    while (device->programs) {
        ocl_program *program = device->programs;
        device->programs = program->next;
        if (program->program)
            clReleaseProgram(program->program);
        free(program->source);
        free(program);
    }
    if (device->queue)
        clReleaseCommandQueue(device->queue);
    if (device->context)
        clReleaseContext(device->context);
    free(device);
}

bool ocl_finish(const ocl_device *device, pb_error *error) {
    return ocl_ok(clFinish(device->queue), "waiting for the device", error);
}

cl_event *ocl_next_event(ocl_device *device) {
    if (!device->profiling)
        return NULL;
    device->events = array_grow(device->events, device->event_count, sizeof(cl_event));
    device->events[device->event_count] = NULL;
    return &device->events[device->event_count++];
}

static double event_ns(cl_event event) {
    cl_ulong start = 0;
    cl_ulong end = 0;
    if (clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL) ||
        clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL))
        return NAN;
    return (double)(end - start);
}

double ocl_take_kernel_ns(ocl_device *device) {
    double total = device->event_count ? 0 : NAN;
    for (size_t i = 0; i < device->event_count; i++) {
        if (device->events[i]) {
            total += event_ns(device->events[i]);
            clReleaseEvent(device->events[i]);
        }
    }
    free(device->events);
    device->events = NULL;
    device->event_count = 0;
    return total;
}
