#include "algos/sort/radix_ocl.h"

#include <stdio.h>

enum {
    DIGIT_BITS = 8,
    DIGITS = 1 << DIGIT_BITS,
    /* Onesweep's states keep two bits for flags, and count a tile's padding too. */
    ONESWEEP_MAX_COUNT = (1 << 30) - (1 << 16),
};

/* The range or the listed ranges that one sort works on, as kernels/sort/tiles.cl describes. */
typedef struct {
    cl_mem listed;
    size_t first, end, tiles;
} radix_ranges;

#define ARG_RANGES(ranges)                                                                         \
    ARG_BUFFER((ranges).listed), ARG_U32((ranges).first), ARG_U32((ranges).end)

size_t radix_ocl_tile(const ocl_task *task, ocl_problem problem) {
    const device_sort_tuning *sizes = &task->tuning->ocl.sort;
    const size_t per_item = pb_type_bytes(problem.type) == 8 ? sizes->gpu_radix_wide_per_item
                                                             : sizes->gpu_radix_per_item;
    const size_t extra = ocl_has_room(task) ? sizes->gpu_radix_roomy_extra : 0;
    return ocl_tile(task, per_item + extra, sizes->cpu_radix_tile);
}

cl_program radix_ocl_build(ocl_task *task, ocl_problem problem, const char *gpu_file,
                           const char *cpu_file) {
    char defines[64];
    snprintf(defines, sizeof defines, "#define INSERTION_BELOW %zu\n",
             task->tuning->ocl.segsort.cpu_insertion_below);
    return ocl_build_for_items(
        task, problem, radix_ocl_tile(task, problem), defines,
        OCL_FILES("kernels/sort/tiles.cl",
                  task->cpu_shape ? "kernels/sort/digits_cpu.cl" : "kernels/sort/digits.cl",
                  task->cpu_shape ? cpu_file : gpu_file));
}

/* OpenCL does not promise that a started group keeps running while another spins. NVIDIA and AMD
 * rely on that in their own sorts, and Intel has had to stop doing so. */
static bool groups_may_wait(const ocl_task *task) {
    return task->cl->is_gpu && (task->warps == PB_WARPS_PTX || task->warps == PB_WARPS_AMDGCN);
}

void radix_ocl_init(radix_ocl *radix, ocl_task *task, ocl_problem problem, size_t max_ranges) {
    const bool onesweep = groups_may_wait(task) && problem.count <= ONESWEEP_MAX_COUNT;
    cl_program program = radix_ocl_build(
        task, problem, onesweep ? "kernels/sort/onesweep.cl" : "kernels/sort/radix.cl",
        "kernels/sort/radix_cpu.cl");
    *radix = (radix_ocl){task, onesweep, .tile = radix_ocl_tile(task, problem),
                         .key_bits = 8 * (uint32_t)pb_type_bytes(problem.type)};
    radix->count = ocl_kernel(task, program, onesweep ? "onesweep_count" : "radix_count");
    radix->scatter = ocl_kernel(task, program, onesweep ? "onesweep_pass" : "radix_scatter");
    radix->spare = ocl_items_new(task, problem);
    const size_t counters = DIGITS * (problem.count / radix->tile + max_ranges);
    if (counters > PB_SORT_MAX_COUNT / 2) /* only with very small work-groups */
        ocl_task_reject(task, PB_ERROR_DEVICE_LIMIT);
    if (onesweep) {
        const size_t histograms = max_ranges * radix->key_bits / DIGIT_BITS;
        const size_t bytes = (1 + histograms) * sizeof(uint32_t[DIGITS]); /* after the tickets */
        radix->counts = ocl_buffer_new(task, bytes);
        ocl_clear(task, radix->counts, bytes);
        radix->states = ocl_buffer_new(task, 2 * counters * sizeof(uint32_t));
    } else {
        radix->counts = ocl_buffer_new(task, counters * sizeof(uint32_t));
        ocl_scan_init(&radix->scan, task, sizeof(uint32_t), counters);
    }
}

static ocl_items run_passes(const radix_ocl *radix, ocl_items items, radix_ranges ranges,
                            uint32_t bits) {
    ocl_task *task = radix->task;
    const size_t work_items = ranges.tiles * task->group_size;
    if (radix->onesweep)
        OCL_LAUNCH(task, radix->count, work_items, ARG_BUFFER(items.keys), ARG_RANGES(ranges),
                   ARG_U32(divide_up(bits, DIGIT_BITS)), ARG_BUFFER(radix->counts),
                   ARG_BUFFER(radix->states));
    ocl_items spare = radix->spare;
    for (uint32_t shift = 0; shift < bits; shift += DIGIT_BITS) {
        if (radix->onesweep) {
            OCL_LAUNCH(task, radix->scatter, work_items, ARG_ITEMS(items), ARG_ITEMS(spare),
                       ARG_RANGES(ranges), ARG_U32(shift / DIGIT_BITS), ARG_BUFFER(radix->counts),
                       ARG_BUFFER(radix->states));
        } else {
            OCL_LAUNCH(task, radix->count, work_items, ARG_BUFFER(items.keys), ARG_RANGES(ranges),
                       ARG_U32(shift), ARG_BUFFER(radix->counts));
            ocl_scan_run(&radix->scan, radix->counts, DIGITS * ranges.tiles);
            OCL_LAUNCH(task, radix->scatter, work_items, ARG_ITEMS(items), ARG_ITEMS(spare),
                       ARG_RANGES(ranges), ARG_U32(shift), ARG_BUFFER(radix->counts));
        }
        ocl_items_swap(&items, &spare);
    }
    return items;
}

ocl_items radix_ocl_run(const radix_ocl *radix, ocl_items items, size_t first, size_t end,
                        uint32_t bits) {
    const radix_ranges range = {NULL, first, end, divide_up(end - first, radix->tile)};
    return end - first > 1 ? run_passes(radix, items, range, bits) : items;
}

void radix_ocl_run_listed(const radix_ocl *radix, ocl_items items, cl_mem listed, size_t tiles) {
    ASSERT(!radix->task->cpu_shape);
    run_passes(radix, items, (radix_ranges){listed, .tiles = tiles}, radix->key_bits);
}
