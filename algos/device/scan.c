#include "algos/device/scan.h"

/* A smaller tile would need more than SCAN_MAX_LEVELS. */
enum { SMALLEST_TILE = 7 };

/* An odd count for each work-item avoids bank conflicts. */
static size_t gpu_tile(ocl_task *task, size_t per_item, size_t sum_bytes) {
    const size_t row_bytes = task->group_size * sum_bytes;
    const size_t least = divide_up(SMALLEST_TILE, task->group_size) | 1;
    const size_t rows =
        ocl_fit_rows(task, (ocl_local_use){row_bytes, 2 * row_bytes}, least, per_item | 1);
    return ((rows - 1) | 1) * task->group_size;
}

void ocl_scan_init(ocl_scan *scan, ocl_task *task, const device_scan_tuning *sizes,
                   size_t sum_bytes, size_t max_count) {
    *scan =
        (ocl_scan){task, .tile = task->cpu_shape ? sizes->cpu_tile
                                                 : gpu_tile(task, sizes->gpu_per_item, sum_bytes)};
    cl_program program = ocl_build(
        task, OCL_FILES("kernels/common/group.cl", "kernels/common/scan.cl"),
        "#define SUM %s\n#define SCAN_TILE %zu\n", sum_bytes == 8 ? "ulong" : "uint", scan->tile);
    scan->tiles = ocl_kernel(task, program, "scan_tiles");
    scan->add = ocl_kernel(task, program, "scan_add");
    for (size_t level = 0; level == 0 || max_count > 1; level++) {
        ASSERT(level < SCAN_MAX_LEVELS);
        max_count = divide_up(max_count, scan->tile);
        scan->totals[level] = ocl_buffer_new(task, max_count * sum_bytes);
    }
}

static void scan_level(const ocl_scan *scan, cl_mem data, size_t count, size_t level) {
    const size_t tiles = divide_up(count, scan->tile);
    OCL_LAUNCH(scan->task, scan->tiles, tiles, ARG_BUFFER(data), ARG_U32(count),
               ARG_BUFFER(scan->totals[level]));
    if (count <= scan->tile)
        return;
    scan_level(scan, scan->totals[level], tiles, level + 1);
    OCL_LAUNCH(scan->task, scan->add, tiles, ARG_BUFFER(data), ARG_U32(count),
               ARG_BUFFER(scan->totals[level]));
}

void ocl_scan_run(const ocl_scan *scan, cl_mem data, size_t count) {
    scan_level(scan, data, count, 0);
}
