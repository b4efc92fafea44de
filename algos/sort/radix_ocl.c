#include "algos/sort/radix_ocl.h"

enum {
    DIGIT_BITS = 8,
    DIGITS = 1 << DIGIT_BITS,
    /* Keys per work-item: as many as local memory holds, and odd for its banks' sake. */
    NARROW_RUN = 15,
    WIDE_RUN = 7,
    /* Longer tiles write longer runs, and shorter ones keep more cores busy. */
    CPU_TILE = 32768,
};

size_t radix_ocl_tile(const ocl_task *task, sort_problem problem) {
    return ocl_tile(task, key_bytes(problem.type) == 8 ? WIDE_RUN : NARROW_RUN, CPU_TILE);
}

cl_program radix_ocl_build(ocl_task *task, sort_problem problem, const char *gpu_file,
                           const char *cpu_file) {
    return ocl_build_for_items(
        task, problem, radix_ocl_tile(task, problem), "",
        task->cpu_shape ? OCL_FILES("kernels/sort/digits_cpu.cl", cpu_file)
                        : OCL_FILES("kernels/common/group.cl", "kernels/sort/digits.cl", gpu_file));
}

void radix_ocl_init(radix_ocl *radix, ocl_task *task, sort_problem problem) {
    cl_program program =
        radix_ocl_build(task, problem, "kernels/sort/radix.cl", "kernels/sort/radix_cpu.cl");
    *radix = (radix_ocl){.task = task, .tile = radix_ocl_tile(task, problem)};
    radix->count = ocl_kernel(task, program, "radix_count");
    radix->scatter = ocl_kernel(task, program, "radix_scatter");
    radix->spare = ocl_items_new(task, problem);
    const size_t counters = DIGITS * divide_up(problem.count, radix->tile);
    radix->counts = ocl_buffer_new(task, counters * sizeof(uint32_t));
    ocl_scan_init(&radix->scan, task, sizeof(uint32_t), counters);
}

ocl_items radix_ocl_run(const radix_ocl *radix, ocl_items items, size_t first, size_t end,
                        uint32_t bits) {
    const size_t work_items = ocl_tiled(radix->task, end - first, radix->tile);
    ocl_items spare = radix->spare;
    for (uint32_t shift = 0; shift < bits && end - first > 1; shift += DIGIT_BITS) {
        OCL_LAUNCH(radix->task, radix->count, work_items, ARG_BUFFER(items.keys), ARG_U32(first),
                   ARG_U32(end), ARG_U32(shift), ARG_BUFFER(radix->counts));
        ocl_scan_run(&radix->scan, radix->counts, DIGITS * divide_up(end - first, radix->tile));
        OCL_LAUNCH(radix->task, radix->scatter, work_items, ARG_ITEMS(items), ARG_ITEMS(spare),
                   ARG_U32(first), ARG_U32(end), ARG_U32(shift), ARG_BUFFER(radix->counts));
        ocl_items_swap(&items, &spare);
    }
    return items;
}
