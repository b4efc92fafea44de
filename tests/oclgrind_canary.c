/* Runs a kernel that lacks a barrier, to show that Oclgrind's findings reach the tests. */
#include "algos/runtime/ocl_task.h"

#include <stdlib.h>

static const char source[] = "kernel void race(global uint *out) {"
                             "    local uint shared[GROUP_SIZE];"
                             "    shared[get_local_id(0)] = 1;"
                             "    out[get_global_id(0)] = shared[0];"
                             "}";

int main(void) {
    ocl_info *devices = NULL;
    size_t count = 0;
    pb_error error;
    ocl_device *device =
        ocl_list(&devices, &count, &error) ? ocl_open(devices, SHAPE_GPU, &error) : NULL;
    free(devices);
    if (!device)
        return 1;
    ocl_task task = ocl_task_start(device);
    cl_kernel kernel = ocl_kernel(&task, ocl_build(&task, source, OCL_FILES(NULL)), "race");
    const ocl_buffer out = ocl_buffer_new(&task, task.group_size * sizeof(cl_uint), NULL);
    OCL_LAUNCH(&task, kernel, task.group_size, ARG_BUFFER(out));
    ocl_wait(&task);
    const bool ok = ocl_task_ok(&task, &error);
    ocl_task_release(&task);
    ocl_close(device);
    return !ok;
}
