#include "algos/sort/items_ocl.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    SMALLEST_TILE = 8,
    /* More would not stay in a GPU's registers, and take a CPU driver many seconds to compile. */
    MOST_HELD = 32,
    MOST_HELD_BYTES = 256,
    /* Intel's CPU compiler does not vectorise a network of 16 held items, and its shuffles then do
     * nothing. */
    MOST_HELD_BY_INTEL = 8,
    PADDED_EVERY_BYTES = 128, /* CELL() in kernels/sort/network.cl */
    WIDEST_ITEM_BYTES = 16,
};

ocl_problem ocl_problem_ordered(ocl_problem problem, const pb_options *options) {
    problem.stable = (options->order & PB_STABLE || options->sort == PB_SORT_RADIX_LSD) &&
                     (problem.pairs || key_is_float(problem.type));
    problem.descending = options->order & PB_DESCENDING;
    return problem;
}

pb_status ocl_problem_check(ocl_problem problem) {
    if (problem.type > PB_F64)
        return PB_ERROR_TYPE;
    return problem.count > PB_SORT_MAX_COUNT ? PB_ERROR_TOO_LARGE : PB_OK;
}

pb_status ocl_items_begin(ocl_task *task, ocl_problem problem, ocl_items *items,
                          ocl_operand other) {
    if (items->values && !problem.pairs)
        return ocl_reject(task->cl, PB_ERROR_PLAN);
    const size_t width = pb_type_bytes(problem.type);
    const size_t value_bytes = problem.pairs ? problem.count * sizeof(uint32_t) : 0;
    return OCL_RUN_BEGIN(task, {&items->keys, problem.count * width, width, true},
                         {&items->values, value_bytes, sizeof(uint32_t), true}, other);
}

void ocl_items_copy(ocl_task *task, ocl_problem problem, ocl_items to, size_t to_first,
                    ocl_items from, size_t from_first) {
    const size_t width = pb_type_bytes(problem.type);
    ocl_copy(task, to.keys, to_first * width, from.keys, from_first * width, problem.count * width);
    if (problem.pairs)
        ocl_copy(task, to.values, to_first * sizeof(uint32_t), from.values,
                 from_first * sizeof(uint32_t), problem.count * sizeof(uint32_t));
}

ocl_items ocl_items_new(ocl_task *task, ocl_problem problem) {
    ocl_items items = {.keys = ocl_buffer_new(task, problem.count * pb_type_bytes(problem.type))};
    if (problem.pairs)
        items.values = ocl_buffer_new(task, problem.count * sizeof(uint32_t));
    return items;
}

cl_program ocl_build_for_items(ocl_task *task, ocl_problem problem, const char *const *files,
                               const char *format, ...) {
    char defines[256];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(defines, sizeof defines, format, arguments);
    va_end(arguments);
    ASSERT((size_t)length < sizeof defines);
    const key_map map = *key_map_for(problem.type, problem.descending ? PB_DESCENDING : 0);
    const char *all_files[10] = {"kernels/common/warp.cl", "kernels/sort/items.cl"};
    for (size_t i = 0; files[i]; i++) {
        ASSERT(i + 3 < COUNT_OF(all_files));
        all_files[i + 2] = files[i];
    }
    return ocl_build(task, all_files,
                     "#define KEY_BITS %zu\n#define PAIRS %d\n"
                     "#define KEY_SIGN %" PRIu64 "UL\n#define KEY_MAGNITUDE %" PRIu64 "UL\n"
                     "#define KEY_ROTATION %" PRIu64 "UL\n#define KEY_LARGEST %" PRIu64 "UL\n"
                     "#define KEY_REVERSAL %" PRIu64 "UL\n#define STABLE %d\n%s",
                     8 * pb_type_bytes(problem.type), problem.pairs, map.sign, map.magnitude,
                     map.rotation, map.largest_number, map.reversal, problem.stable, defines);
}

size_t ocl_merged_items(size_t item_bytes, size_t wanted) {
    return item_bytes == WIDEST_ITEM_BYTES ? wanted / 2 : wanted;
}

/* Some kernels hold three tiles and a few words. */
size_t ocl_cpu_tile(const ocl_task *task, size_t item_bytes, size_t wanted) {
    const size_t most = floor_power_of_two(task->cl->local_bytes / 4 / item_bytes);
    return max_size(min_size(ocl_merged_items(item_bytes, wanted), most), SMALLEST_TILE);
}

size_t ocl_held_items(const ocl_task *task, size_t item_bytes, size_t bytes) {
    return bytes * (ocl_has_room(task) ? 2 : 1) / item_bytes;
}

size_t ocl_gpu_tile(ocl_task *task, size_t cell_bytes, size_t per_item, ocl_local_use besides) {
    const bool is_intel = task->warps == PB_WARPS_SUBGROUPS && task->warp_size == INTEL_WARP_SIZE;
    const size_t most =
        is_intel ? MOST_HELD_BY_INTEL : min_size(MOST_HELD, MOST_HELD_BYTES / cell_bytes);
    const size_t least = max_size(SMALLEST_TILE / task->group_size, 2);
    const size_t row_bytes = task->group_size * cell_bytes;
    besides.row_bytes += row_bytes + divide_up(row_bytes * cell_bytes, PADDED_EVERY_BYTES);
    return task->group_size *
           floor_power_of_two(ocl_fit_rows(task, besides, least, min_size(per_item, most)));
}
