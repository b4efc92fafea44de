/* Checks the warp operations against their definitions, in the form that the first device gets, and
 * prints that form. Standard input has kernels/common/prelude.cl and warp.cl. With an argument, it
 * checks AMD's form instead, and the input starts with an imitation of its built-ins. */
#include "cli/machine/device.h"

#include <assert.h>
#include <stdio.h>

enum { ITEMS = 64, TRIALS = 5, OPERATIONS = 4 };

static const char kernel_source[] = "KERNEL operate(global const uint *in, global uint4 *out) {"
                                    "    local uint memory[32 * WARPS];"
                                    "    const uint own = in[get_global_id(0)];"
                                    "    uint4 got;"
                                    "    got.x = warp_ballot(own & 1, memory);"
                                    "    got.y = warp_shuffle(own, own / 256 % WARP_SIZE, memory);"
                                    "    got.z = warp_scan(own, memory);"
                                    "    got.w = warp_match(own % 256, memory);"
                                    "    out[get_global_id(0)] = got;"
                                    "}";

static bool lane_is_right(const uint32_t *warp, uint32_t size, uint32_t lane, const uint32_t *got) {
    assert(lane < size);
    uint32_t votes = 0, sum = 0, peers = 0;
    for (uint32_t other = 0; other < size; other++) {
        votes |= (warp[other] & 1) << other;
        sum += other <= lane ? warp[other] : 0;
        peers |= (uint32_t)(warp[other] % 256 == warp[lane] % 256) << other;
    }
    return got[0] == votes && got[1] == warp[warp[lane] / 256 % size] && got[2] == sum &&
           got[3] == peers;
}

static cl_kernel build(const pbench_opencl *opencl, pb_cl_warps form, uint32_t size) {
    static char files[1 << 16];
    char defines[128];
    snprintf(defines, sizeof defines,
             "-DCPU_SHAPE=0 -DGROUP_SIZE=%d -DWARP_FORM=%d -DWARP_SIZE=%u %s", ITEMS, form, size,
             form == PB_WARPS_SUBGROUPS ? "-cl-std=CL2.0" : "");
    if (fread(files, 1, sizeof files - 1, stdin) == 0)
        return NULL;
    cl_program program = clCreateProgramWithSource(
        opencl->context, 2, (const char *[]){files, kernel_source}, NULL, NULL);
    clBuildProgram(program, 1, &opencl->device, defines, NULL, NULL);
    return clCreateKernel(program, "operate", NULL);
}

int main(int argc, char **argv) {
    (void)argv;
    static const uint32_t masks[TRIALS] = {0, 1, 0xFF81, 0xFF3C, UINT32_MAX};
    static uint32_t in[TRIALS * ITEMS], out[TRIALS * ITEMS][OPERATIONS];
    const size_t items = COUNT_OF(in), group = ITEMS;
    for (uint32_t i = 0; i < items; i++)
        in[i] = (uint32_t)((uint64_t)i * i * 0x9E3779B97F4A7C15U >> 32) & masks[i / ITEMS];

    device_info_list devices;
    error_info error;
    const ocl_device *device =
        ocl_list(&devices, &error)
            ? ocl_open(devices.items, (pb_cl_options){.shape = PB_SHAPE_GPU}, &error)
            : NULL;
    if (!device)
        return 1;
    const pbench_opencl *opencl = &device->handles;
    const pb_cl_warps form = argc > 1 ? PB_WARPS_AMDGCN : pb_cl_warps_of(opencl->library);
    const uint32_t size = form == PB_WARPS_SUBGROUPS ? 16 : 32;
    cl_kernel kernel = build(opencl, form, size);
    cl_mem from = clCreateBuffer(opencl->context, CL_MEM_COPY_HOST_PTR, sizeof in, in, NULL);
    cl_mem to = clCreateBuffer(opencl->context, CL_MEM_READ_WRITE, sizeof out, NULL, NULL);
    if (clSetKernelArg(kernel, 0, sizeof(cl_mem), &from) ||
        clSetKernelArg(kernel, 1, sizeof(cl_mem), &to) ||
        clEnqueueNDRangeKernel(opencl->queue, kernel, 1, NULL, &items, &group, 0, NULL, NULL) ||
        clEnqueueReadBuffer(opencl->queue, to, CL_TRUE, 0, sizeof out, out, 0, NULL, NULL))
        return 1;
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < items; i++)
        wrong += !lane_is_right(&in[i - i % size], size, i % size, out[i]);
    printf("%s: %u wrong\n", warp_names[form], wrong);
    return wrong > 0;
}
