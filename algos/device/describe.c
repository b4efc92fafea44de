/* What a queue's device allows, and so which shape and form its kernels take. */
#include "algos/device/queue.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VENDOR_AMD = 0x1002, VENDOR_NVIDIA = 0x10DE, VENDOR_INTEL = 0x8086 };
enum { WAVEFRONT_WIDTH_AMD = 0x4043 }; /* a query of cl_amd_device_attribute_query */

#define ASK_DEVICE(name, field) clGetDeviceInfo(cl->device, name, sizeof(field), &(field), NULL)

/* AMD's drivers have had several compilers, and nothing that they report says which one knows
 * Clang's built-ins. So this tries them. */
static bool compiles_amdgcn(pb_cl *cl) {
    char *source = NULL;
    if (asprintf(&source,
                 "#define CPU_SHAPE 0\n#define GROUP_SIZE %d\n#define WARP_FORM %d\n"
                 "#define WARP_SIZE %d\n%s%s%s",
                 2 * WARP_SIZE, PB_WARPS_AMDGCN, WARP_SIZE,
                 embedded_text("kernels/common/prelude.cl"),
                 embedded_text("kernels/common/warp.cl"),
                 embedded_text("kernels/common/warp_probe.cl")) < 0)
        return false;
    const ocl_program *built = ocl_program_for(cl, source);
    *cl->message = '\0';
    return built && built->status == PB_OK;
}

static bool has_amd_waves(const pb_cl *cl) {
    cl_uint width = 0;
    ASK_DEVICE(WAVEFRONT_WIDTH_AMD, width);
    return width == 32 || width == 64;
}

/* The size of a warp in that form, or 0 if the device lacks it. */
static size_t warp_size_in(pb_cl *cl, pb_cl_warps form, const char *extensions) {
    if (form == PB_WARPS_LOCAL)
        return WARP_SIZE;
    if (form == PB_WARPS_PTX)
        return cl->is_nvidia ? WARP_SIZE : 0;
    if (form == PB_WARPS_AMDGCN)
        return has_amd_waves(cl) && compiles_amdgcn(cl) ? WARP_SIZE : 0;
    if (!strstr(extensions, "cl_khr_subgroup_ballot") ||
        !strstr(extensions, "cl_khr_subgroup_shuffle"))
        return 0;
    if (strstr(extensions, "cl_intel_required_subgroup_size"))
        return INTEL_WARP_SIZE;
    return has_amd_waves(cl) ? WARP_SIZE : 0;
}

static bool take_form(pb_cl *cl, pb_cl_warps form, const char *extensions) {
    cl->warps = form;
    cl->warp_size = warp_size_in(cl, form, extensions);
    return form == PB_WARPS_LOCAL || (cl->warp_size && cl->warp_size <= cl->max_group_size);
}

static pb_status choose_warps(pb_cl *cl, bool known_vendor) {
    size_t bytes = 0;
    clGetDeviceInfo(cl->device, CL_DEVICE_EXTENSIONS, 0, NULL, &bytes);
    char *extensions = calloc(bytes + 1, 1);
    if (!extensions)
        return PB_ERROR_MEMORY;
    clGetDeviceInfo(cl->device, CL_DEVICE_EXTENSIONS, bytes, extensions, NULL);
    cl->is_nvidia = strstr(extensions, "cl_nv_compiler_options"); /* no other driver offers it */
    const pb_cl_warps wanted = cl->cpu_shape ? PB_WARPS_LOCAL : cl->options.warps;
    const bool found = wanted != PB_WARPS_AUTO
                           ? take_form(cl, wanted, extensions)
                           : take_form(cl, PB_WARPS_PTX, extensions) ||
                                 (known_vendor && take_form(cl, PB_WARPS_AMDGCN, extensions)) ||
                                 (known_vendor && take_form(cl, PB_WARPS_SUBGROUPS, extensions)) ||
                                 take_form(cl, PB_WARPS_LOCAL, extensions);
    free(extensions);
    return found ? PB_OK : PB_ERROR_UNSUPPORTED;
}

/* Mesa's software device runs work-items as vector lanes, and takes many minutes to compile the
 * CPU shape's wide vectors. */
static bool emulates_gpu(const pb_cl *cl) {
    return strstr(cl->name, "llvmpipe") != NULL;
}

pb_status ocl_describe_device(pb_cl *cl) {
    cl_device_type type = 0;
    cl_uint vendor = 0;
    size_t max_sizes[8] = {0}; /* one for each dimension */
    if (ASK_DEVICE(CL_DEVICE_TYPE, type) || ASK_DEVICE(CL_DEVICE_VENDOR_ID, vendor) ||
        ASK_DEVICE(CL_DEVICE_MAX_COMPUTE_UNITS, cl->compute_units) ||
        ASK_DEVICE(CL_DEVICE_NATIVE_VECTOR_WIDTH_INT, cl->vector_words) ||
        ASK_DEVICE(CL_DEVICE_MAX_MEM_ALLOC_SIZE, cl->max_buffer_bytes) ||
        ASK_DEVICE(CL_DEVICE_LOCAL_MEM_SIZE, cl->local_bytes) ||
        ASK_DEVICE(CL_DEVICE_MAX_WORK_GROUP_SIZE, cl->max_group_size) ||
        ASK_DEVICE(CL_DEVICE_MAX_WORK_ITEM_SIZES, max_sizes))
        return PB_ERROR_DEVICE;
    ASK_DEVICE(CL_DEVICE_NAME, cl->name);
    cl->max_group_size = min_size(cl->max_group_size, max_sizes[0]);
    /* A simulator claims every type, and is there to check the GPU shape. */
    type &= CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU;
    cl->cpu_shape = cl->options.shape == PB_SHAPE_AUTO
                        ? type == CL_DEVICE_TYPE_CPU && !emulates_gpu(cl)
                        : cl->options.shape == PB_SHAPE_CPU;
    cl->is_gpu = type == CL_DEVICE_TYPE_GPU;
    return choose_warps(cl,
                        vendor == VENDOR_NVIDIA || vendor == VENDOR_AMD || vendor == VENDOR_INTEL);
}
