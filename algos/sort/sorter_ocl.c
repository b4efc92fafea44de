#include "algos/sort/sorter_ocl.h"

enum {
    CPU_FUSED_STAGES = 3, /* HELD_BITS in kernels/sort/network.cl */
    /* These keep a launch far below the two seconds that a display's watchdog allows. The first
     * also stays below the 65,535 turns after which Mesa's llvmpipe silently ends a loop. */
    GPU_SHELL_ROWS_PER_LAUNCH = 1 << 12,
    CPU_SHELL_ROWS_PER_LAUNCH = 1 << 17,
    RANK_COMPARISON_BITS = 34,
};

static const device_sort_tuning *sizes_of(const sorter_ocl *sorter) {
    return &sorter->task->tuning->ocl.sort;
}

/* The groups to launch for a kernel's FOR_EACH_INDEX. */
static size_t indexed(const sorter_ocl *sorter, size_t count) {
    return divide_up(count, sorter->index_tile);
}

static void run_radix(sorter_ocl *sorter, ocl_items items) {
    radix_ocl_run(&sorter->radix, items, 0, sorter->problem.count);
}

static void run_bitonic(sorter_ocl *sorter, ocl_items items) {
    ocl_task *task = sorter->task;
    const size_t count = sorter->problem.count;
    const size_t tiles = divide_up(count, sorter->tile);
    const uint32_t tile_bits = log2_up(sorter->tile);
    const uint32_t fused =
        task->cpu_shape ? CPU_FUSED_STAGES : log2_up(sorter->tile / task->group_size);
    ASSERT(fused <= tile_bits);
    OCL_LAUNCH(task, sorter->kernels[0], tiles, ARG_ITEMS(items), ARG_U32(count),
               ARG_U32(min_size(tile_bits, log2_up(count))));
    for (uint32_t merged = tile_bits + 1; merged <= log2_up(count); merged++) {
        uint32_t bits = merged;
        for (; bits > tile_bits; bits -= fused) {
            const size_t butterflies = round_up(count, (size_t)1 << bits) >> fused;
            OCL_LAUNCH(task, sorter->kernels[1], indexed(sorter, butterflies), ARG_ITEMS(items),
                       ARG_U32(count), ARG_U32(butterflies), ARG_U32(bits - fused),
                       ARG_U32(bits == merged));
        }
        OCL_LAUNCH(task, sorter->kernels[2], tiles, ARG_ITEMS(items), ARG_U32(count),
                   ARG_U32(bits));
    }
}

static uint32_t read_progress(sorter_ocl *sorter) {
    uint32_t progress = 0;
    ocl_fetch(sorter->task, sorter->progress, &progress, sizeof progress);
    return progress;
}

static void run_bubble(sorter_ocl *sorter, ocl_items items) {
    const size_t count = sorter->problem.count;
    ocl_clear(sorter->task, sorter->progress, sizeof(uint32_t));
    for (size_t phase = 0; phase < count; phase++) {
        if (phase && phase % sizes_of(sorter)->classic.bubble_phases_per_look == 0 &&
            read_progress(sorter) + 2 <= phase)
            return;
        const size_t pairs = (count - phase % 2) / 2;
        OCL_LAUNCH(sorter->task, sorter->kernels[0], indexed(sorter, pairs), ARG_ITEMS(items),
                   ARG_U32(pairs), ARG_U32(phase), ARG_BUFFER(sorter->progress));
    }
}

static void run_insertion(sorter_ocl *sorter, ocl_items items) {
    const size_t count = sorter->problem.count;
    const size_t tiles = divide_up(count, sorter->tile);
    size_t width = sorter->insertion_run;
    ocl_items from = items;
    ocl_items to = sorter->spare;
    if (log2_up(divide_up(count, width)) % 2) /* so that the last merge ends in `items` */
        ocl_items_swap(&from, &to);
    OCL_LAUNCH(sorter->task, sorter->kernels[0], tiles, ARG_ITEMS(items), ARG_ITEMS(from),
               ARG_U32(count));
    for (; width < count; width *= 2) {
        OCL_LAUNCH(sorter->task, sorter->kernels[1], tiles, ARG_ITEMS(from), ARG_ITEMS(to),
                   ARG_U32(count), ARG_U32(width));
        ocl_items_swap(&from, &to);
    }
}

static void run_selection(sorter_ocl *sorter, ocl_items items) {
    ocl_task *task = sorter->task;
    const size_t count = sorter->problem.count;
    const size_t slice = round_up(((size_t)1 << RANK_COMPARISON_BITS) / count, task->group_size);
    for (size_t first = 0; first < count; first += slice)
        OCL_LAUNCH(task, sorter->kernels[0],
                   divide_up(min_size(slice, count - first), task->group_size), ARG_ITEMS(items),
                   ARG_ITEMS(sorter->spare), ARG_U32(count), ARG_U32(first));
    OCL_LAUNCH(task, sorter->kernels[1], indexed(sorter, count), ARG_ITEMS(sorter->spare),
               ARG_ITEMS(items), ARG_U32(count));
}

static void run_shell(sorter_ocl *sorter, ocl_items items) {
    const size_t count = sorter->problem.count;
    const size_t rows =
        sorter->task->cpu_shape ? CPU_SHELL_ROWS_PER_LAUNCH : GPU_SHELL_ROWS_PER_LAUNCH;
    for (uint32_t index = shell_gap_count(count); index-- > 0;) {
        const size_t gap = shell_gap(index);
        for (size_t first = gap; first < count; first += gap * rows)
            OCL_LAUNCH(sorter->task, sorter->kernels[0], indexed(sorter, gap), ARG_ITEMS(items),
                       ARG_U32(gap), ARG_U32(first), ARG_U32(min_size(first + gap * rows, count)));
    }
}

/* It runs an even number of levels, so that the items end in their own buffers. */
static void run_quick(sorter_ocl *sorter, ocl_items items) {
    ocl_task *task = sorter->task;
    const size_t count = sorter->problem.count;
    const size_t groups = indexed(sorter, count + 1);
    const size_t cpu_cutoff =
        count / task->cl->compute_units / sizes_of(sorter)->classic.cpu_quick_ranges_per_unit;
    const size_t cutoff =
        max_size(sorter->task->cpu_shape ? cpu_cutoff : 0, sizes_of(sorter)->classic.quick_cutoff);
    ocl_items spare = sorter->spare;
    ocl_clear(task, sorter->progress, sizeof(uint32_t));
    OCL_LAUNCH(task, sorter->kernels[0], groups, ARG_BUFFER(sorter->ranges[0]), ARG_U32(count));
    /* Even halving needs this many levels, so there is no point in looking sooner. */
    const uint32_t first_look = log2_up(divide_up(count, cutoff));
    for (uint32_t level = 0;
         level % 2 || level < first_look || (level && read_progress(sorter) == level); level++) {
        OCL_LAUNCH(task, sorter->kernels[1], groups, ARG_BUFFER(items.keys),
                   ARG_BUFFER(sorter->ranges[level % 2]), ARG_U32(count), ARG_U32(cutoff),
                   ARG_BUFFER(sorter->sides));
        ocl_scan_run(&sorter->scan, sorter->sides, count + 1);
        OCL_LAUNCH(task, sorter->kernels[2], groups, ARG_ITEMS(items), ARG_ITEMS(spare),
                   ARG_BUFFER(sorter->ranges[level % 2]), ARG_BUFFER(sorter->ranges[1 - level % 2]),
                   ARG_U32(count), ARG_U32(cutoff), ARG_BUFFER(sorter->sides), ARG_U32(level),
                   ARG_BUFFER(sorter->progress));
        ocl_items_swap(&items, &spare);
    }
    OCL_LAUNCH(task, sorter->kernels[3], groups, ARG_ITEMS(items), ARG_BUFFER(sorter->ranges[0]),
               ARG_U32(count));
}

static const struct {
    void (*run)(sorter_ocl *sorter, ocl_items items);
    bool is_stable, needs_spare;
    const char *kernels[SORTER_MAX_KERNELS];
} recipes[] = {
    [PB_SORT_RADIX] = {run_radix, true, true, {NULL}},
    [PB_SORT_RADIX_LSD] = {run_radix, true, true, {NULL}},
    [PB_SORT_BITONIC] = {run_bitonic,
                         false,
                         false,
                         {"bitonic_sort_tiles", "bitonic_stages", "bitonic_merge_tiles"}},
    [PB_SORT_BUBBLE] = {run_bubble, true, false, {"bubble_phase"}},
    [PB_SORT_INSERTION] = {run_insertion, true, true, {"insertion_tiles", "insertion_merge"}},
    [PB_SORT_SELECTION] = {run_selection, true, true, {"selection_rank", "selection_copy"}},
    [PB_SORT_SHELL] = {run_shell, false, false, {"shell_chains"}},
    [PB_SORT_QUICK] = {run_quick,
                       false,
                       true,
                       {"quick_start", "quick_compare", "quick_scatter", "quick_finish"}},
};

bool sort_runs_on_devices(pb_sort_method method) {
    return method < COUNT_OF(recipes) && recipes[method].run;
}

size_t pb_cl_sort_memory(pb_type type, bool pairs, size_t count, pb_sort_method method) {
    const ocl_problem problem = {type, pairs, .count = count};
    if (ocl_problem_check(problem) != PB_OK || !sort_runs_on_devices(method))
        return 0;
    const size_t per_item =
        method == PB_SORT_QUICK ? 3 * sizeof(uint64_t) : recipes[method].run == run_radix;
    return (recipes[method].needs_spare ? ocl_items_bytes(problem) : 0) + count * per_item;
}

static cl_program build_bitonic(sorter_ocl *sorter) {
    ocl_task *task = sorter->task;
    const device_sort_tuning *sizes = sizes_of(sorter);
    const size_t item_bytes = ocl_item_bytes(sorter->problem);
    ocl_set_groups(task, sizes->bitonic.gpu_group_size);
    const size_t held = ocl_held_items(task, item_bytes, sizes->bitonic.gpu_bytes_per_item);
    sorter->tile = task->cpu_shape ? ocl_cpu_tile(task, item_bytes, sizes->bitonic.cpu_tile)
                                   : ocl_gpu_tile(task, item_bytes, held, (ocl_local_use){0});
    /* A CPU takes eight butterflies at a time. */
    sorter->index_tile = ocl_tile(task, 1, round_up(sizes->cpu_index_tile, 8));
    return ocl_build_for_items(
        task, sorter->problem, OCL_FILES(NETWORK_FILES, "kernels/sort/bitonic.cl"),
        "#define TILE %zuU\n#define INDEX_TILE %zuU\n", sorter->tile, sorter->index_tile);
}

static cl_program build_classics(sorter_ocl *sorter) {
    ocl_task *task = sorter->task;
    const device_sort_tuning *sizes = sizes_of(sorter);
    const bool cpu = task->cpu_shape;
    const size_t item_bytes = ocl_item_bytes(sorter->problem);
    ocl_set_groups(task, sizes->classic.gpu_group_size);
    const size_t merged = ocl_merged_items(item_bytes, sizes->classic.gpu_merge_per_item);
    sorter->tile = cpu ? ocl_cpu_tile(task, item_bytes, sizes->classic.cpu_merge_tile)
                       : ocl_gpu_tile(task, item_bytes, merged, (ocl_local_use){0});
    sorter->index_tile = ocl_tile(task, 1, sizes->cpu_index_tile);
    sorter->insertion_run =
        cpu ? min_size(sizes->classic.cpu_insertion_run, sorter->tile) : sorter->tile;
    return ocl_build_for_items(task, sorter->problem,
                               OCL_FILES("kernels/sort/network.cl", "kernels/sort/merge.cl",
                                         "kernels/sort/classic.cl", "kernels/sort/quick.cl"),
                               "#define TILE %zuU\n#define INDEX_TILE %zuU\n#define INSERTION_RUN "
                               "%zu\n#define SERIAL_CUTOFF %zu\n",
                               sorter->tile, sorter->index_tile, sorter->insertion_run,
                               cpu ? sizes->classic.quick_cutoff : 0);
}

void sorter_ocl_init(sorter_ocl *sorter, ocl_task *task, ocl_problem problem,
                     pb_sort_method method) {
    *sorter = (sorter_ocl){task, method, .problem = problem};
    if (problem.stable && !recipes[method].is_stable) {
        ocl_task_reject(task, PB_ERROR_UNSUPPORTED);
        return;
    }
    const device_sort_tuning *sizes = sizes_of(sorter);
    if (recipes[method].run == run_radix) {
        radix_ocl_init(&sorter->radix, task, (radix_ocl_settings){&sizes->radix, &sizes->scan},
                       problem, 1);
        return;
    }
    cl_program program = method == PB_SORT_BITONIC ? build_bitonic(sorter) : build_classics(sorter);
    for (size_t i = 0; i < SORTER_MAX_KERNELS && recipes[method].kernels[i]; i++)
        sorter->kernels[i] = ocl_kernel(task, program, recipes[method].kernels[i]);
    sorter->progress = ocl_buffer_new(task, sizeof(uint32_t));
    if (recipes[method].needs_spare)
        sorter->spare = ocl_items_new(task, problem);
    if (method != PB_SORT_QUICK)
        return;
    for (size_t i = 0; i < COUNT_OF(sorter->ranges); i++)
        sorter->ranges[i] = ocl_buffer_new(task, problem.count * sizeof(cl_uint2));
    sorter->sides = ocl_buffer_new(task, (problem.count + 1) * sizeof(uint64_t));
    ocl_scan_init(&sorter->scan, task, &sizes->scan, sizeof(uint64_t), problem.count + 1);
}

void sorter_ocl_run(const sorter_ocl *sorter, ocl_items items, size_t count) {
    sorter_ocl sized = *sorter;
    sized.problem.count = count;
    if (count > 1)
        recipes[sorter->method].run(&sized, items);
}

typedef struct {
    ocl_task task;
    sorter_ocl sorter;
} sort_plan;

static void init_sort(ocl_task *task, const void *request, const pb_options *options) {
    const ocl_problem problem = ocl_problem_ordered(*(const ocl_problem *)request, options);
    const pb_status status =
        sort_runs_on_devices(options->sort) ? ocl_problem_check(problem) : PB_ERROR_UNSUPPORTED;
    if (status == PB_OK)
        sorter_ocl_init(&((sort_plan *)task)->sorter, task, problem, options->sort);
    else
        ocl_task_reject(task, status);
}

static const ocl_plan_type sort_type = {sizeof(sort_plan), init_sort};

pb_status pb_cl_sort_new(pb_cl *cl, pb_type type, bool pairs, size_t count,
                         const pb_options *options, pb_cl_plan **plan) {
    return ocl_plan_new(cl, &sort_type, &(ocl_problem){type, pairs, .count = count}, options, plan);
}

pb_status pb_cl_sort(pb_cl_plan *plan, cl_mem keys, cl_mem values) {
    pb_status status = ocl_plan_check(plan, &sort_type);
    if (status != PB_OK)
        return status;
    const sorter_ocl *sorter = &((sort_plan *)plan)->sorter;
    ocl_items items = {keys, values};
    status = ocl_items_begin(plan, sorter->problem, &items, (ocl_operand){0});
    if (status != PB_OK)
        return status;
    sorter_ocl_run(sorter, items, sorter->problem.count);
    return ocl_run_end(plan);
}
