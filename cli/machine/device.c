#include "cli/machine/device.h"

#include "cli/base/lookup.h"
#include "cli/machine/affinity.h"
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

typedef struct {
    cl_platform_id platform;
    cl_device_id id;
} device_handle;
typedef LIST_OF(device_handle) device_handle_list;

static const char *device_text(cl_device_id id, cl_device_info name) {
    char text[256] = "";
    clGetDeviceInfo(id, name, sizeof text - 1, text, NULL);
    return intern(text);
}

static const char *platform_name(cl_platform_id platform) {
    char text[256] = "";
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof text - 1, text, NULL);
    return intern(text);
}

#define DEVICE_NUMBER(type, id, name)                                                              \
    ({                                                                                             \
        type value = 0;                                                                            \
        clGetDeviceInfo(id, name, sizeof value, &value, NULL);                                     \
        value;                                                                                     \
    })

static device_info describe(device_handle handle, size_t index) {
    cl_device_id id = handle.id;
    const cl_device_type type = DEVICE_NUMBER(cl_device_type, id, CL_DEVICE_TYPE);
    return (device_info){.index = index,
                         /* Simulators claim every type at once, and must not pass for a GPU. */
                         .type = type & CL_DEVICE_TYPE_CPU   ? "cpu"
                                 : type & CL_DEVICE_TYPE_GPU ? "gpu"
                                                             : "accelerator",
                         .name = device_text(id, CL_DEVICE_NAME),
                         .vendor = device_text(id, CL_DEVICE_VENDOR),
                         .platform = platform_name(handle.platform),
                         .version = device_text(id, CL_DEVICE_VERSION),
                         .driver = device_text(id, CL_DRIVER_VERSION),
                         .compute_units = DEVICE_NUMBER(cl_uint, id, CL_DEVICE_MAX_COMPUTE_UNITS),
                         .memory = DEVICE_NUMBER(cl_ulong, id, CL_DEVICE_GLOBAL_MEM_SIZE),
                         .max_buffer = DEVICE_NUMBER(cl_ulong, id, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
                         .local_memory = DEVICE_NUMBER(cl_ulong, id, CL_DEVICE_LOCAL_MEM_SIZE),
                         .cache = DEVICE_NUMBER(cl_ulong, id, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE),
                         .shares_host_memory =
                             DEVICE_NUMBER(cl_bool, id, CL_DEVICE_HOST_UNIFIED_MEMORY)};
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
    return strcmp(platform_name(platform), "Portable Computing Language") != 0 ||
           directory_create(pocl_cache(), error) ||
           FAIL_WITHIN(
               error,
               "PoCL needs a kernel cache; set POCL_CACHE_DIR to a folder that can be written");
}

static bool find_devices(device_handle_list *devices, error_info *error) {
    affinity_widen(true); /* a driver's threads start here */
    *devices = (device_handle_list){0};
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
            APPEND(*devices, (device_handle){platforms[p], ids[d]});
    }
    return devices->count > 0 ||
           (!explained && FAIL(error, ERROR_MACHINE, "no OpenCL platform has a device"));
}

bool ocl_list(device_info_list *devices, error_info *error) {
    device_handle_list handles;
    const bool found = find_devices(&handles, error);
    *devices = (device_info_list){0};
    FOR_EACH (handle, handles)
        APPEND(*devices, describe(handle, devices->count));
    return found;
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

ocl_device *ocl_open(const device_info *info, pb_cl_options options, error_info *error) {
    device_handle_list all;
    if (!find_devices(&all, error) ||
        (info->index >= all.count && !FAIL(error, ERROR_MACHINE, "the device is gone")))
        return NULL;
    cl_device_id id = all.items[info->index].id;
    ocl_device *device = pool_new(1, sizeof *device);
    *device =
        (ocl_device){{.device = id, .event = next_plugin_event, .kernel_event = next_kernel_event},
                     .info = *info};
    pbench_opencl *handles = &device->handles;
    cl_int code = CL_SUCCESS;
    handles->context = clCreateContext(NULL, 1, &id, NULL, NULL, &code);
    if (code == CL_SUCCESS)
        handles->queue =
            clCreateCommandQueue(handles->context, id, CL_QUEUE_PROFILING_ENABLE, &code);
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
        code = clBuildProgram(program, 1, &device->handles.device, "-w", NULL, NULL);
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
