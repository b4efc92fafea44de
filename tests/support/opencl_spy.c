/* Preloaded between pbench and OpenCL. At exit it prints how many objects were made and not
 * released, and the largest buffer. Like Rusticl, it refuses to unmap what is still being mapped.
 *
 *   SPY_SOURCES=DIR        saves each program's source there, and builds an idle kernel instead
 *   SPY_FAIL_BUFFER=N      the Nth buffer, from 1, cannot be allocated
 *   SPY_FAIL_BUFFER_EVERY=N   nor can every Nth
 *   SPY_FAIL_BUILD=1       programs get a syntax error
 *   SPY_KERNEL_GROUP=N     kernels allow work-groups of only N, whatever the device allows
 *   SPY_LOCAL_BYTES=N      the device claims to have so much local memory
 *   SPY_MAX_ITEMS=N        larger launches are refused
 *   SPY_MAX_QUEUED=N       so are more than N launches without a wait
 *   SPY_FAIL_LAUNCH=1      buffers are allocated at their first use, and that fails
 *   SPY_GPU=VENDOR_ID      the device claims to be that vendor's GPU, with its driver's extensions
 *   SPY_LOCAL_WARPS=1      programs in AMD's form get the local one, which the real device can run
 */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <dlfcn.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

static int64_t made, released, queued, unmapped;
static size_t largest_buffer;
static int is_mapping;

static void *count_made(void *object) {
    made += object != NULL;
    return object;
}

static int64_t setting(const char *name) {
    const char *text = getenv(name);
    return text ? strtol(text, NULL, 0) : 0;
}

static int exceeds(const size_t *size, const char *limit) {
    return size && setting(limit) && *size > (size_t)setting(limit);
}

__attribute__((destructor)) static void report(void) {
    if (made)
        fprintf(stderr, "spy: %ld made, %ld leaked, %ld unmapped, largest buffer %zu\n", (long)made,
                (long)(made - released), (long)unmapped, largest_buffer);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host_ptr,
                      cl_int *errcode_ret) {
    static int64_t calls;
    largest_buffer = size > largest_buffer ? size : largest_buffer;
    const int64_t period = setting("SPY_FAIL_BUFFER_EVERY");
    if (++calls != setting("SPY_FAIL_BUFFER") && (!period || calls % period))
        return count_made(REAL(clCreateBuffer)(context, flags, size, host_ptr, errcode_ret));
    *errcode_ret = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return NULL;
}

static void save_source(const char *folder, const char *source) {
    static uint32_t saved;
    char path[4096];
    snprintf(path, sizeof path, "%s/%d-%u.cl", folder, getpid(), saved++);
    FILE *file = fopen(path, "w");
    if (!file || fputs(source, file) < 0 || fclose(file) != 0)
        abort();
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *errcode_ret) {
    const char *folder = getenv("SPY_SOURCES");
    if (folder)
        save_source(folder, strings[0]);
    char *form = setting("SPY_LOCAL_WARPS") ? strstr(strings[0], "#define WARP_FORM 4") : NULL;
    char *changed = form ? strdup(strings[0]) : NULL;
    if (changed)
        changed[form - strings[0] + (ptrdiff_t)strlen("#define WARP_FORM ")] = '3';
    const char *substitute = folder                      ? "kernel void idle(void) {}"
                             : setting("SPY_FAIL_BUILD") ? "planted_syntax_error"
                                                         : changed;
    cl_program program = REAL(clCreateProgramWithSource)(
        context, count, substitute ? &substitute : strings, lengths, errcode_ret);
    free(changed);
    return count_made(program);
}

cl_kernel clCreateKernel(cl_program program, const char *kernel_name, cl_int *errcode_ret) {
    return count_made(
        REAL(clCreateKernel)(program, getenv("SPY_SOURCES") ? "idle" : kernel_name, errcode_ret));
}

cl_int clCreateKernelsInProgram(cl_program program, cl_uint num_kernels, cl_kernel *kernels,
                                cl_uint *num_kernels_ret) {
    const cl_int code =
        REAL(clCreateKernelsInProgram)(program, num_kernels, kernels, num_kernels_ret);
    made += code == CL_SUCCESS && kernels ? *num_kernels_ret : 0;
    return code;
}

enum { NVIDIA = 0x10DE, AMD = 0x1002, INTEL = 0x8086, WAVEFRONT_WIDTH_AMD = 0x4043 };

static const char *extensions_of(int64_t vendor) {
    return vendor == NVIDIA ? "cl_nv_compiler_options"
           : vendor == AMD  ? "cl_amd_device_attribute_query cl_khr_subgroups"
           : vendor == INTEL
               ? "cl_khr_subgroup_ballot cl_khr_subgroup_shuffle cl_intel_required_subgroup_size"
               : "";
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void *param_value, size_t *param_value_size_ret) {
    const cl_int code = REAL(clGetDeviceInfo)(device, param_name, param_value_size, param_value,
                                              param_value_size_ret);
    const int64_t vendor = param_value ? setting("SPY_GPU") : 0;
    if (vendor && param_name == CL_DEVICE_TYPE)
        *(cl_device_type *)param_value = CL_DEVICE_TYPE_GPU;
    if (vendor && param_name == CL_DEVICE_VENDOR_ID)
        *(cl_uint *)param_value = (cl_uint)vendor;
    if (param_value && param_name == CL_DEVICE_LOCAL_MEM_SIZE && setting("SPY_LOCAL_BYTES"))
        *(cl_ulong *)param_value = (cl_ulong)setting("SPY_LOCAL_BYTES");
    /* The real driver's extensions would make the kernels' form depend on its version. */
    if (vendor && param_name == CL_DEVICE_EXTENSIONS)
        snprintf(param_value, param_value_size, "%s", extensions_of(vendor));
    if (vendor == AMD && param_name == WAVEFRONT_WIDTH_AMD) {
        *(cl_uint *)param_value = 64;
        return CL_SUCCESS;
    }
    return code;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info param_name, size_t param_value_size,
                                void *param_value, size_t *param_value_size_ret) {
    const cl_int code = REAL(clGetKernelWorkGroupInfo)(kernel, device, param_name, param_value_size,
                                                       param_value, param_value_size_ret);
    if (param_name == CL_KERNEL_WORK_GROUP_SIZE && setting("SPY_KERNEL_GROUP"))
        *(size_t *)param_value = (size_t)setting("SPY_KERNEL_GROUP");
    return code;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event) {
    if (exceeds(local_work_size, "SPY_KERNEL_GROUP"))
        return CL_INVALID_WORK_GROUP_SIZE;
    if (exceeds(global_work_size, "SPY_MAX_ITEMS"))
        return CL_INVALID_GLOBAL_WORK_SIZE;
    if (exceeds(&(size_t){(size_t)++queued}, "SPY_MAX_QUEUED"))
        return CL_OUT_OF_RESOURCES;
    if (setting("SPY_FAIL_LAUNCH"))
        return CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return REAL(clEnqueueNDRangeKernel)(command_queue, kernel, work_dim, global_work_offset,
                                        global_work_size, local_work_size, num_events_in_wait_list,
                                        event_wait_list, event);
}

cl_int clFinish(cl_command_queue command_queue) {
    queued = is_mapping = 0;
    return REAL(clFinish)(command_queue);
}

void *clEnqueueMapBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_map,
                         cl_map_flags map_flags, size_t offset, size_t size,
                         cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                         cl_event *event, cl_int *errcode_ret) {
    is_mapping = !blocking_map;
    return REAL(clEnqueueMapBuffer)(command_queue, buffer, blocking_map, map_flags, offset, size,
                                    num_events_in_wait_list, event_wait_list, event, errcode_ret);
}

cl_int clEnqueueUnmapMemObject(cl_command_queue command_queue, cl_mem memobj, void *mapped_ptr,
                               cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                               cl_event *event) {
    unmapped++;
    return is_mapping
               ? CL_INVALID_VALUE
               : REAL(clEnqueueUnmapMemObject)(command_queue, memobj, mapped_ptr,
                                               num_events_in_wait_list, event_wait_list, event);
}

cl_int clReleaseMemObject(cl_mem memobj) {
    released++;
    return REAL(clReleaseMemObject)(memobj);
}

cl_int clReleaseProgram(cl_program program) {
    released++;
    return REAL(clReleaseProgram)(program);
}

cl_int clReleaseKernel(cl_kernel kernel) {
    released++;
    return REAL(clReleaseKernel)(kernel);
}
