#include "algos/device/scan.h"

void ocl_scan_init(ocl_scan *scan, ocl_task *task, size_t sum_bytes, size_t max_count) {
    const device_tuning *sizes = &task->tuning->ocl;
    *scan =
        (ocl_scan){task, .tile = ocl_tile(task, sizes->gpu_scan_per_item, sizes->cpu_scan_tile)};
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
    const size_t items = ocl_tiled(scan->task, count, scan->tile);
    OCL_LAUNCH(scan->task, scan->tiles, items, ARG_BUFFER(data), ARG_U32(count),
               ARG_BUFFER(scan->totals[level]));
    if (count <= scan->tile)
        return;
    scan_level(scan, scan->totals[level], divide_up(count, scan->tile), level + 1);
    OCL_LAUNCH(scan->task, scan->add, items, ARG_BUFFER(data), ARG_U32(count),
               ARG_BUFFER(scan->totals[level]));
}

void ocl_scan_run(const ocl_scan *scan, cl_mem data, size_t count) {
    scan_level(scan, data, count, 0);
}
