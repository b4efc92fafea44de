/* Runs a kernel that lacks a barrier, to show that Oclgrind's findings reach the tests. */
#include "cli/machine/device.h"

static const char source[] = "kernel void race(global uint *out) {"
                             "    local uint shared[8];"
                             "    shared[get_local_id(0)] = 1;"
                             "    out[get_global_id(0)] = shared[0];"
                             "}";

int main(void) {
    device_info_list devices;
    error_info error;
    ocl_device *device =
        ocl_list(&devices, &error) ? ocl_open(devices.items, (pb_cl_options){0}, &error) : NULL;
    const size_t items = 8;
    cl_kernel kernel = NULL;
    cl_mem out = NULL;
    return !device || !ocl_plain_kernel(device, source, "race", &kernel, &error) ||
           pb_cl_buffer_new(device->handles.library, items * sizeof(cl_uint), NULL, &out) ||
           clSetKernelArg(kernel, 0, sizeof(cl_mem), &out) ||
           clEnqueueNDRangeKernel(device->handles.queue, kernel, 1, NULL, &items, &items, 0, NULL,
                                  NULL) ||
           !ocl_finish(device, &error);
}
