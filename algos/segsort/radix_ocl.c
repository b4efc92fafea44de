#include "algos/segsort/radix_ocl.h"

void shared_radix_init(radix_ocl *radix, ocl_task *task, ocl_problem problem, size_t max_ranges) {
    const device_segsort_tuning *sizes = &task->tuning->ocl.segsort;
    radix_ocl_init(radix, task, (radix_ocl_settings){&sizes->radix, &sizes->scan}, problem,
                   max_ranges);
}

ocl_digits group_radix_digits(ocl_task *task, pb_type type) {
    const device_segsort_tuning *sizes = &task->tuning->ocl.segsort;
    ocl_set_groups(task, sizes->group_radix.gpu_group_size);
    if (task->cpu_shape)
        return (ocl_digits){.bits = (uint32_t)sizes->group_radix.cpu_digit_bits};
    const size_t bytes_per_item =
        sizes->group_radix.gpu_tile_bytes / sizes->group_radix.gpu_group_size;
    return ocl_gpu_digits(task, type, sizes->group_radix.gpu_digit_bits,
                          bytes_per_item / pb_type_bytes(type));
}

cl_program group_radix_build(ocl_task *task, ocl_problem problem, ocl_digits digits) {
    if (task->cpu_shape)
        return ocl_build_for_items(
            task, problem, OCL_FILES("kernels/sort/digits_cpu.cl", "kernels/segsort/radix_cpu.cl"),
            "#define DIGIT_BITS %u\n#define INSERTION_BELOW %zu\n", digits.bits,
            task->tuning->ocl.segsort.group_radix.cpu_insertion_below);
    return ocl_build_for_items(
        task, problem, OCL_FILES("kernels/sort/digits.cl", "kernels/segsort/radix.cl"),
        "#define DIGIT_BITS %u\n#define TILE %zuU\n", digits.bits, digits.tile);
}
