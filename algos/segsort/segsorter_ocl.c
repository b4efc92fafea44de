/* Segmented sorting on an OpenCL device, in place. */
#include "algos/runtime/options.h"
#include "algos/segsort/binned_ocl.h"
#include "algos/segsort/fix_ocl.h"
#include "algos/sort/sorter_ocl.h"

#include <stdlib.h>

typedef struct {
    ocl_task task;
    pb_segsort_method method;
    pb_sort_method sort;
    ocl_problem problem;
    size_t segments, tile;
    cl_kernel sort_tiles, merge_level, by_group;
    binned_ocl binned;
    fix_ocl fix;
    radix_ocl radix; /* the loop takes this, or else */
    sorter_ocl each;
    ocl_items spare;
    cl_mem spans;
} segsorter_ocl;

typedef struct {
    ocl_items items;
    cl_mem offsets;
} ocl_segment_list;

/* Besides its cells, a tile keeps its values and its segments' starts. */
static size_t merge_tile(ocl_task *task, ocl_problem problem) {
    const device_segsort_tuning *sizes = &task->tuning->ocl.segsort;
    const size_t item_bytes = seg_item_bytes(problem);
    if (task->cpu_shape)
        return ocl_cpu_tile(task, item_bytes, sizes->merge.cpu_tile);
    const size_t word_row = task->group_size * sizeof(uint32_t);
    return ocl_gpu_tile(task, 2 * pb_type_bytes(problem.type),
                        ocl_merged_items(item_bytes, sizes->merge.gpu_per_item),
                        (ocl_local_use){problem.pairs ? word_row : 0, word_row});
}

/* A tile is skipped if its first and last segments are settled. So after the binned sort, it must
 * be too short to hold an unsettled one between them. */
static void init_merge(segsorter_ocl *sorter, size_t largest_tile) {
    ocl_task *task = &sorter->task;
    ocl_set_groups(task, task->tuning->ocl.segsort.merge.gpu_group_size);
    sorter->tile = min_size(merge_tile(task, sorter->problem), largest_tile);
    cl_program program =
        ocl_build_for_items(task, sorter->problem,
                            OCL_FILES(NETWORK_FILES, "kernels/sort/merge.cl",
                                      "kernels/common/ranges.cl", "kernels/segsort/merge.cl"),
                            "#define TILE %zuU\n#define WIDE_CELLS\n", sorter->tile);
    sorter->sort_tiles = ocl_kernel(task, program, "seg_sort_tiles");
    sorter->merge_level = ocl_kernel(task, program, "seg_merge_level");
    sorter->spare = ocl_items_new(task, sorter->problem);
    sorter->spans =
        ocl_buffer_new(task, divide_up(sorter->problem.count, sorter->tile) * sizeof(cl_uint4));
}

/* Sorts the segments longer than `settled`, of which none is longer than `longest`. */
static void run_merge(segsorter_ocl *sorter, ocl_segment_list list, size_t settled,
                      size_t longest) {
    ocl_task *task = &sorter->task;
    const size_t count = sorter->problem.count;
    const size_t tiles = divide_up(count, sorter->tile);
    OCL_LAUNCH(task, sorter->sort_tiles, tiles, ARG_ITEMS(list.items), ARG_ITEMS(sorter->spare),
               ARG_BUFFER(list.offsets), ARG_U32(sorter->segments), ARG_U32(count),
               ARG_U32(settled), ARG_BUFFER(sorter->spans));
    const size_t most_tiles = divide_up(min_size(longest + sorter->tile, count), sorter->tile);
    for (uint32_t level = 0; level < log2_up(most_tiles); level++)
        OCL_LAUNCH(task, sorter->merge_level, tiles, ARG_ITEMS(list.items),
                   ARG_ITEMS(sorter->spare), ARG_BUFFER(sorter->spans), ARG_U32(settled),
                   ARG_U32(level));
}

static void run_binned(segsorter_ocl *sorter, ocl_segment_list list) {
    const size_t longest = binned_ocl_run(&sorter->binned, list.items, list.offsets);
    if (longest)
        run_merge(sorter, list, sorter->binned.longest, longest);
}

static void run_radix(segsorter_ocl *sorter, ocl_segment_list list) {
    ocl_task *task = &sorter->task;
    const size_t segments = sorter->segments;
    if (task->cpu_shape)
        OCL_LAUNCH(task, sorter->by_group,
                   min_size(segments, task->tuning->ocl.segsort.group_radix.cpu_groups),
                   ARG_ITEMS(list.items), ARG_ITEMS(sorter->spare), ARG_BUFFER(list.offsets),
                   ARG_U32(segments));
    for (size_t first = 0; !task->cpu_shape && first < segments; first += GPU_RADIX_GROUPS)
        OCL_LAUNCH(task, sorter->by_group, min_size(segments - first, GPU_RADIX_GROUPS),
                   ARG_ITEMS(list.items), ARG_ITEMS(sorter->spare), ARG_BUFFER(list.offsets),
                   ARG_U32(first));
}

static bool is_radix(pb_sort_method method) {
    return method == PB_SORT_RADIX || method == PB_SORT_RADIX_LSD;
}

/* Only the radix sort can start in the middle of a buffer. */
static void sort_segment(segsorter_ocl *sorter, ocl_items items, size_t first, size_t end) {
    ocl_problem segment = sorter->problem;
    segment.count = end - first;
    if (is_radix(sorter->sort)) {
        radix_ocl_run(&sorter->radix, items, first, end);
    } else if (segment.count > 1) {
        ocl_items_copy(&sorter->task, segment, sorter->spare, 0, items, first);
        sorter_ocl_run(&sorter->each, sorter->spare, segment.count);
        ocl_items_copy(&sorter->task, segment, items, first, sorter->spare, 0);
    }
}

/* The host fetches the offsets, and launches one sort for each segment. */
static void run_loop(segsorter_ocl *sorter, ocl_segment_list list) {
    ocl_task *task = &sorter->task;
    uint64_t *offsets = calloc(sorter->segments + 1, sizeof *offsets);
    if (!offsets) {
        ocl_task_reject(task, PB_ERROR_MEMORY);
        return;
    }
    ocl_fetch(task, list.offsets, offsets, (sorter->segments + 1) * sizeof *offsets);
    for (size_t i = 0, sorts = 0; i < sorter->segments; i++) {
        sort_segment(sorter, list.items, offsets[i], offsets[i + 1]);
        if (offsets[i + 1] - offsets[i] > 1 &&
            ++sorts % task->tuning->ocl.segsort.loop_sorts_per_wait == 0)
            ocl_wait(task);
    }
    free(offsets);
}

static void init_sorter(segsorter_ocl *sorter) {
    ocl_task *task = &sorter->task;
    if (sorter->method == PB_SEGSORT_FIX) {
        fix_ocl_init(&sorter->fix, task, sorter->problem, sorter->segments);
    } else if (sorter->method == PB_SEGSORT_MERGE) {
        init_merge(sorter, SIZE_MAX);
    } else if (sorter->method == PB_SEGSORT_BINNED) {
        binned_ocl_init(&sorter->binned, task, sorter->problem, sorter->segments);
        if (task->cpu_shape)
            init_merge(sorter, sorter->binned.longest);
    } else if (sorter->method == PB_SEGSORT_RADIX) {
        cl_program program = group_radix_build(task, sorter->problem,
                                               group_radix_digits(task, sorter->problem.type));
        sorter->by_group = ocl_kernel(task, program, "seg_radix");
        sorter->spare = ocl_items_new(task, sorter->problem);
    } else if (is_radix(sorter->sort)) {
        shared_radix_init(&sorter->radix, task, sorter->problem, 1);
    } else {
        sorter_ocl_init(&sorter->each, task, sorter->problem, sorter->sort);
        sorter->spare = ocl_items_new(task, sorter->problem);
    }
}

/* It goes by the counts alone, since the offsets are on the device. On a GPU, the binned sort gives
 * each length the kernels that suit it, and loses only where its fixed costs matter. */
static pb_segsort_method pick_method(const pb_cl *cl, const device_segsort_tuning *limits,
                                     size_t count, size_t segments) {
    if (!cl || !cl->cpu_shape) {
        if (count <= limits->gpu_few_keys && segments <= limits->gpu_few_segments)
            return PB_SEGSORT_RADIX;
        return segments == 1 ? PB_SEGSORT_LOOP : PB_SEGSORT_BINNED;
    }
    const size_t mean = count / max_size(segments, 1);
    if (mean >= limits->cpu_radix_from &&
        segments >= limits->cpu_segments_per_unit * cl->compute_units)
        return PB_SEGSORT_RADIX;
    return mean >= limits->cpu_loop_from  ? PB_SEGSORT_LOOP
           : mean >= limits->cpu_fix_from ? PB_SEGSORT_FIX
                                          : PB_SEGSORT_BINNED;
}

pb_segsort_method pb_cl_segsort_pick_with(const pb_cl *cl, pb_type type, size_t count,
                                          size_t segments, const pb_options *options) {
    pb_options own;
    if (!options_resolve(options, &own))
        return PB_SEGSORT_AUTO;
    if (own.segsort != PB_SEGSORT_AUTO)
        return own.segsort;
    if (!is_radix(own.sort))
        return PB_SEGSORT_LOOP;
    const pb_segsort_method mapped =
        profile_method(own.profile, MAP_OCL, count * pb_type_bytes(type), segments);
    const tuning tuning = device_tuning_of(cl ? cl->name : "", own.profile);
    return mapped != PB_SEGSORT_AUTO ? mapped
                                     : pick_method(cl, &tuning.ocl.segsort, count, segments);
}

pb_segsort_method pb_cl_segsort_pick(const pb_cl *cl, size_t count, size_t segments) {
    return pb_cl_segsort_pick_with(cl, PB_U32, count, segments, NULL);
}

static pb_status check_problem(ocl_problem problem, size_t segments) {
    const pb_status status = ocl_problem_check(problem);
    if (status != PB_OK)
        return status;
    if (segments > PB_SORT_MAX_COUNT)
        return PB_ERROR_TOO_LARGE;
    return segments == 0 && problem.count > 0 ? PB_ERROR_OFFSETS : PB_OK;
}

size_t pb_cl_segsort_memory(pb_type type, bool pairs, size_t count, size_t segments,
                            pb_segsort_method method) {
    const ocl_problem problem = {type, pairs, .count = count};
    if (check_problem(problem, segments) != PB_OK)
        return 0;
    const size_t wide = fix_ocl_extra_bytes(problem);
    const bool any = method == PB_SEGSORT_AUTO;
    return ocl_items_bytes(problem) + count + (any || method == PB_SEGSORT_FIX ? wide : 0) +
           (any || method == PB_SEGSORT_BINNED ? binned_ocl_extra_bytes(problem, segments) : 0);
}

typedef struct {
    ocl_problem problem;
    size_t segments;
} segsort_request;

static void init_segsort(ocl_task *task, const void *request, const pb_options *options) {
    const segsort_request *wanted = request;
    segsorter_ocl *sorter = (segsorter_ocl *)task;
    sorter->problem = ocl_problem_ordered(wanted->problem, options);
    sorter->segments = wanted->segments;
    sorter->sort = options->sort;
    sorter->method = pb_cl_segsort_pick_with(task->cl, wanted->problem.type, wanted->problem.count,
                                             wanted->segments, options);
    const pb_status status = sort_runs_on_devices(options->sort)
                                 ? check_problem(wanted->problem, wanted->segments)
                                 : PB_ERROR_UNSUPPORTED;
    if (status == PB_OK)
        init_sorter(sorter);
    else
        ocl_task_reject(task, status);
}

static const ocl_plan_type segsort_type = {sizeof(segsorter_ocl), init_segsort};

pb_status pb_cl_segsort_new(pb_cl *cl, pb_type type, bool pairs, size_t count, size_t segments,
                            const pb_options *options, pb_cl_plan **plan) {
    const segsort_request request = {{type, pairs, .count = count}, segments};
    return ocl_plan_new(cl, &segsort_type, &request, options, plan);
}

/* Returns whether it had to widen the keys. */
static bool run_sorter(segsorter_ocl *sorter, ocl_segment_list list) {
    if (sorter->method == PB_SEGSORT_FIX)
        return fix_ocl_run(&sorter->fix, list.items, list.offsets);
    if (sorter->method == PB_SEGSORT_MERGE)
        run_merge(sorter, list, 0, sorter->problem.count);
    else if (sorter->method == PB_SEGSORT_BINNED)
        run_binned(sorter, list);
    else if (sorter->method == PB_SEGSORT_RADIX)
        run_radix(sorter, list);
    else
        run_loop(sorter, list);
    return false;
}

pb_status pb_cl_segsort(pb_cl_plan *plan, cl_mem keys, cl_mem values, cl_mem offsets,
                        bool *widened) {
    segsorter_ocl *sorter = (segsorter_ocl *)plan;
    pb_status status = ocl_plan_check(plan, &segsort_type);
    if (status != PB_OK)
        return status;
    ocl_segment_list list = {{keys, values}, offsets};
    const size_t offsets_bytes = sorter->segments ? (sorter->segments + 1) * sizeof(uint64_t) : 0;
    status = ocl_items_begin(plan, sorter->problem, &list.items,
                             (ocl_operand){&list.offsets, offsets_bytes, sizeof(uint64_t), false});
    if (status != PB_OK)
        return status;
    const bool widens = sorter->problem.count > 1 && run_sorter(sorter, list);
    if (widened)
        *widened = widens;
    return ocl_run_end(plan);
}
