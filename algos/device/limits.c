/* Holds group sizes and tiles to what a device allows. A tile shrinks first, and its group only if
 * the smallest tile is too large. That must be known before a build, because NVIDIA's compiler
 * refuses a program that has too much local memory. */
#include "algos/device/device.h"

enum {
    /* No GPU has larger groups, and a CPU driver keeps all their private arrays on one stack. */
    LARGEST_GROUP = 1024,
    MOST_LOCAL_BYTES = 160 * KIB, /* for that stack too */
    LOCAL_SLACK_BYTES = 256,      /* for single words, alignment and the driver's own use */
    /* NVIDIA's driver gives this as every kernel's limit. Its compiler fits the registers to the
     * size that a kernel requires, so the device's own limit is the true one. */
    NVIDIA_KERNEL_LIMIT = 256,
};

void ocl_set_groups(ocl_task *task, size_t gpu_group_size) {
    const pb_cl *cl = task->cl;
    const size_t size =
        task->cpu_shape ? 1 : min_size(min_size(gpu_group_size, LARGEST_GROUP), task->group_limit);
    task->group_size = size;
    task->warp_size = min_size(cl->warp_size, size);
    task->warps = size < cl->warp_size ? PB_WARPS_LOCAL : cl->warps;
}

size_t ocl_local_room(const ocl_task *task) {
    const size_t bytes = min_size(task->cl->local_bytes, MOST_LOCAL_BYTES);
    return bytes - min_size(bytes, LOCAL_SLACK_BYTES);
}

bool ocl_has_room(const ocl_task *task) {
    return task->warps == PB_WARPS_PTX && task->cl->local_bytes >= 48 * KIB;
}

static void retry_with_smaller_groups(ocl_task *task, const char *kernel, size_t local_bytes,
                                      size_t group_limit) {
    if (ocl_failed(task))
        return;
    task->status =
        ocl_fail(task->cl, PB_ERROR_DEVICE_LIMIT,
                 "%s needs work-groups of %zu with %zu bytes of local memory, and the "
                 "device allows it %zu with %zu",
                 kernel, task->group_size, local_bytes, group_limit, (size_t)task->cl->local_bytes);
    task->smaller_limit = floor_power_of_two(min_size(task->group_size / 2, group_limit));
}

size_t ocl_fit_rows(ocl_task *task, ocl_local_use use, size_t least, size_t wanted) {
    const size_t room = ocl_local_room(task);
    const size_t most = (room - min_size(room, use.other_bytes)) / use.row_bytes;
    if (most < least)
        retry_with_smaller_groups(task, "a kernel", use.other_bytes + least * use.row_bytes,
                                  task->group_limit);
    return max_size(min_size(wanted, most), least);
}

#define ASK_KERNEL(name, field)                                                                    \
    clGetKernelWorkGroupInfo(kernel, task->cl->device, name, sizeof(field), &(field), NULL)

void ocl_check_fit(ocl_task *task, cl_kernel kernel, const char *name) {
    size_t limit = 0;
    cl_ulong local_bytes = 0;
    if (!ocl_check(task, ASK_KERNEL(CL_KERNEL_WORK_GROUP_SIZE, limit), name) ||
        !ocl_check(task, ASK_KERNEL(CL_KERNEL_LOCAL_MEM_SIZE, local_bytes), name))
        return;
    if (task->cl->is_nvidia && limit == NVIDIA_KERNEL_LIMIT)
        limit = task->group_limit;
    if (task->group_size > limit || local_bytes > task->cl->local_bytes)
        retry_with_smaller_groups(task, name, local_bytes, limit);
}
