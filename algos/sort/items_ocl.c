#include "algos/sort/items_ocl.h"

#include <inttypes.h>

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

cl_program ocl_build_for_items(ocl_task *task, ocl_problem problem, size_t tile,
                               const char *defines, const char *const *files) {
    const key_map map = *key_map_for(problem.type, problem.descending ? PB_DESCENDING : 0);
    const char *all_files[10] = {"kernels/common/warp.cl", "kernels/sort/items.cl"};
    for (size_t i = 0; files[i]; i++) {
        ASSERT(i + 3 < COUNT_OF(all_files));
        all_files[i + 2] = files[i];
    }
    return ocl_build(task, all_files,
                     "#define KEY_BITS %zu\n#define PAIRS %d\n#define TILE %zuU\n"
                     "#define KEY_SIGN %" PRIu64 "UL\n#define KEY_MAGNITUDE %" PRIu64 "UL\n"
                     "#define KEY_ROTATION %" PRIu64 "UL\n#define KEY_LARGEST %" PRIu64 "UL\n"
                     "#define KEY_REVERSAL %" PRIu64 "UL\n#define STABLE %d\n%s",
                     8 * pb_type_bytes(problem.type), problem.pairs, tile, map.sign, map.magnitude,
                     map.rotation, map.largest_number, map.reversal, problem.stable, defines);
}

/* In registers and local memory, a pair is two words as wide as its key. */
static size_t item_bytes(ocl_problem problem) {
    return pb_type_bytes(problem.type) * (problem.pairs ? 2 : 1);
}

size_t ocl_network_tile(const ocl_task *task, ocl_problem problem) {
    const device_sort_tuning *sizes = &task->tuning->ocl.sort;
    /* Some kernels hold three tiles and a few words. The GPU shape makes those fit by shrinking its
     * groups, which the CPU shape cannot do. */
    const bool is_tight = task->cpu_shape && task->cl->local_bytes < 4 * sizes->network_tile_bytes;
    const size_t bytes = sizes->network_tile_bytes / (is_tight ? 2 : 1);
    const size_t wanted = ocl_tile(task, sizes->gpu_network_per_item, sizes->cpu_network_tile);
    return max_size(min_size(wanted, bytes / item_bytes(problem)), 8);
}

bool ocl_has_room(const ocl_task *task) {
    return task->warps == PB_WARPS_PTX && task->cl->local_bytes >= 48 * KIB;
}

size_t ocl_largest_tile(const ocl_task *task, ocl_problem problem) {
    if (task->cpu_shape)
        return ocl_network_tile(task, problem);
    const device_sort_tuning *sizes = &task->tuning->ocl.sort;
    const size_t held = (ocl_has_room(task) ? sizes->gpu_roomy_held_bytes : sizes->gpu_held_bytes) /
                        item_bytes(problem);
    /* Intel's CPU compiler does not vectorise a network of 16 held items, and its shuffles then
     * do nothing. */
    const bool is_intel = task->warps == PB_WARPS_SUBGROUPS && task->warp_size == INTEL_WARP_SIZE;
    return max_size(task->group_size * (is_intel ? min_size(held, 8) : held), 8);
}
