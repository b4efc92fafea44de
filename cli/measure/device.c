#include "cli/measure/device.h"

#include "cli/measure/affinity.h"
#include "cli/measure/lookup.h"
#include "datasets/file.h"
#include "datasets/support/memory.h"

#include <CL/cl_ext.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PLATFORMS = 32, MAX_DEVICES_PER_PLATFORM = 128 };

const char *const warp_names[] = {"auto", "ptx", "subgroups", "local", "amdgcn", NULL};

bool ocl_status_ok(const ocl_device *device, pb_status status, error_info *error) {
    const bool full = status == PB_ERROR_MEMORY || status == PB_ERROR_DEVICE_LIMIT;
    return status == PB_OK || FAIL(error, full ? ERROR_CAPACITY : ERROR_MACHINE, "%s",
                                   pb_cl_message(device->handles.library));
}

bool ocl_ok(const ocl_device *device, cl_int code, const char *action, error_info *error) {
    return ocl_status_ok(device, pb_cl_check(device->handles.library, code, action), error);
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

/* Where PoCL keeps the kernels that it builds. */
static const char *pocl_cache(void) {
    const char *own = getenv("POCL_CACHE_DIR");
    const char *caches = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    return own ? own
               : joined(caches && *caches ? caches
                        : home && *home   ? joined(home, "/", ".cache")
                                          : "/tmp",
                        "/", "pocl/kcache");
}

/* Without its cache, PoCL offers no device or builds no kernel, and does not say why. */
static bool is_usable(cl_platform_id platform, error_info *error) {
    char name[256] = "";
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, NULL);
    return strcmp(name, "Portable Computing Language") != 0 ||
           directory_create(pocl_cache(), error) ||
           FAIL_WITHIN(
               error,
               "PoCL needs a kernel cache; set POCL_CACHE_DIR to a folder that can be written");
}

bool ocl_list(ocl_info_list *devices, error_info *error) {
    affinity_widen(true); /* a driver's threads start here */
    *devices = (ocl_info_list){0};
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    const cl_int code = clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count);
    if (code == CL_PLATFORM_NOT_FOUND_KHR || (code == CL_SUCCESS && platform_count == 0))
        return FAIL(error, ERROR_MACHINE,
                    "no OpenCL platform is installed (install the GPU's driver, or "
                    "pocl-opencl-icd for the CPU; `pbench devices` may know more)");
    if (code != CL_SUCCESS)
        return FAIL(error, ERROR_MACHINE, "listing OpenCL platforms failed (OpenCL error %d)",
                    code);

    bool explained = false;
    for (size_t p = 0; p < min_size(platform_count, MAX_PLATFORMS); p++) {
        cl_device_id ids[MAX_DEVICES_PER_PLATFORM];
        cl_uint found = 0;
        const bool usable = is_usable(platforms[p], error);
        explained |= !usable;
        if (!usable || clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, COUNT_OF(ids), ids, &found))
            continue;
        for (size_t d = 0; d < min_size(found, COUNT_OF(ids)); d++)
            APPEND(*devices, describe(platforms[p], ids[d], devices->count));
    }
    return devices->count > 0 ||
           (!explained && FAIL(error, ERROR_MACHINE, "no OpenCL platform has a device"));
}

/* Simulators claim every type at once, and must not pass for a GPU. */
const char *ocl_type_name(const ocl_info *info) {
    if (info->type & CL_DEVICE_TYPE_CPU)
        return "cpu";
    return info->type & CL_DEVICE_TYPE_GPU ? "gpu" : "accelerator";
}

static cl_event *next_event(void *context, cl_kernel kernel) {
    ocl_device *device = context;
    if (!device->profiling)
        return NULL;
    char name[256] = "unnamed";
    if (kernel)
        clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name - 1, name, NULL);
    device->events.items =
        array_grow(device->events.items, device->events.count, sizeof(ocl_launch_record));
    device->events.items[device->events.count] = (ocl_launch_record){NULL, intern(name)};
    return &device->events.items[device->events.count++].event;
}

static cl_event *next_kernel_event(const pbench_opencl *handles, cl_kernel kernel) {
    return next_event((void *)handles, kernel);
}

static cl_event *next_plugin_event(const pbench_opencl *handles) {
    return next_event((void *)handles, NULL);
}

ocl_device *ocl_open(const ocl_info *info, pb_cl_options options, error_info *error) {
    ocl_device *device = pool_new(1, sizeof *device);
    *device = (ocl_device){
        {.device = info->id, .event = next_plugin_event, .kernel_event = next_kernel_event},
        .info = *info};
    pbench_opencl *handles = &device->handles;
    cl_int code = CL_SUCCESS;
    handles->context = clCreateContext(NULL, 1, &info->id, NULL, NULL, &code);
    if (code == CL_SUCCESS)
        handles->queue =
            clCreateCommandQueue(handles->context, info->id, CL_QUEUE_PROFILING_ENABLE, &code);
    options.event = next_event;
    options.event_context = device;
    const pb_status status = code == CL_SUCCESS
                                 ? pb_cl_new(handles->queue, &options, &handles->library)
                                 : pb_cl_check(NULL, code, NULL);
    handles->cpu_shape = pb_cl_shape_of(handles->library) == PB_SHAPE_CPU;
    if (status == PB_OK)
        return device;
    if (status == PB_ERROR_UNSUPPORTED)
        error_set(error, ERROR_MACHINE, "the device lacks --warps %s", warp_names[options.warps]);
    else
        error_set(error, status == PB_ERROR_MEMORY ? ERROR_CAPACITY : ERROR_MACHINE,
                  "opening the device: %s (OpenCL error %d)", pb_status_message(status), code);
    ocl_close(device);
    return NULL;
}

void ocl_close(ocl_device *device) {
    pb_cl_free(device->handles.library);
    if (device->handles.queue)
        clReleaseCommandQueue(device->handles.queue);
    if (device->handles.context)
        clReleaseContext(device->handles.context);
}

bool ocl_plain_kernel(const ocl_device *device, const char *source, const char *name,
                      cl_kernel *kernel, error_info *error) {
    cl_int code = CL_SUCCESS;
    cl_program program =
        clCreateProgramWithSource(device->handles.context, 1, &source, NULL, &code);
    if (code == CL_SUCCESS)
        code = clBuildProgram(program, 1, &device->info.id, "-w", NULL, NULL);
    *kernel = code == CL_SUCCESS ? clCreateKernel(program, name, &code) : NULL;
    if (program)
        clReleaseProgram(program);
    return ocl_ok(device, code, "building kernels", error);
}

bool ocl_finish(const ocl_device *device, error_info *error) {
    return ocl_ok(device, clFinish(device->handles.queue), "waiting for the device", error);
}

static double event_ns(cl_event event) {
    cl_ulong start = 0;
    cl_ulong end = 0;
    if (clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL) ||
        clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL))
        return NAN;
    return (double)(end - start);
}

static kernel_total *total_for(kernel_totals *totals, const char *name) {
    FOR_EACH_REF (total, *totals) {
        if (total->name == name)
            return total;
    }
    APPEND(*totals, (kernel_total){.name = name});
    return &totals->items[totals->count - 1];
}

double ocl_take_kernel_ns(ocl_device *device, kernel_totals *totals) {
    double total = device->events.count ? 0 : NAN;
    FOR_EACH (launch, device->events) {
        if (!launch.event)
            continue;
        const double ns = event_ns(launch.event);
        kernel_total *own = total_for(totals, launch.name);
        own->launches++;
        own->latest_ns += ns;
        total += ns;
        clReleaseEvent(launch.event);
    }
    FOR_EACH_REF (own, *totals) {
        if (own->latest_ns > 0)
            APPEND(own->ns, own->latest_ns);
        own->latest_ns = 0;
    }
    free(device->events.items);
    device->events.items = NULL;
    device->events.count = 0;
    return total;
}
