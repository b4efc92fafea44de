#include "algos/sort/sorter_ocl.h"

#include "algos/runtime/text.h"

#include <stdlib.h>

enum {
    BUBBLE_PHASES_PER_LOOK = 256, /* each look at the progress empties the queue */
    CPU_INSERTION_RUN = 16,
    GPU_QUICK_CUTOFF = 16,
    CPU_QUICK_RANGES_PER_UNIT = 4,
    /* These two keep a launch far below the two seconds that a display's watchdog allows. */
    SHELL_ROWS_PER_LAUNCH = 1 << 17,
    RANK_COMPARISON_BITS = 34,
};

static bool cpu_shaped(const sorter_ocl *sorter) {
    return sorter->task->device->shape == SHAPE_CPU;
}

static void run_radix(const sorter_ocl *sorter, ocl_items items) {
    radix_ocl_run(&sorter->radix, items, 0, sorter->shape.count,
                  8 * (uint32_t)key_bytes(sorter->shape.type));
}

static void run_bitonic(const sorter_ocl *sorter, ocl_items items) {
    ocl_task *task = sorter->task;
    const size_t count = sorter->shape.count;
    const size_t tiled = ocl_tiled(task, count, sorter->tile);
    const uint32_t tile_bits = log2_up(sorter->tile);
    OCL_LAUNCH(task, sorter->kernels[0], tiled, ARG_ITEMS(items), ARG_U32(count),
               ARG_U32(min_size(tile_bits, log2_up(count))));
    for (uint32_t merged = tile_bits + 1; merged <= log2_up(count); merged++) {
        uint32_t bits = merged;
        for (; bits > tile_bits && bits > 3; bits -= 3) {
            const size_t eights = round_up(count, (size_t)1 << bits) / 8;
            OCL_LAUNCH(task, sorter->kernels[1], ocl_indexed(task, eights), ARG_ITEMS(items),
                       ARG_U32(count), ARG_U32(eights), ARG_U32(bits - 3), ARG_U32(bits == merged));
        }
        OCL_LAUNCH(task, sorter->kernels[2], tiled, ARG_ITEMS(items), ARG_U32(count),
                   ARG_U32(bits));
    }
}

static uint32_t read_progress(const sorter_ocl *sorter) {
    uint32_t progress = 0;
    ocl_fetch(sorter->task, sorter->progress, &progress, sizeof progress);
    return progress;
}

static void run_bubble(const sorter_ocl *sorter, ocl_items items) {
    const size_t count = sorter->shape.count;
    ocl_clear(sorter->task, sorter->progress, sizeof(uint32_t));
    for (size_t phase = 0; phase < count; phase++) {
        if (phase && phase % BUBBLE_PHASES_PER_LOOK == 0 && read_progress(sorter) + 2 <= phase)
            return;
        const size_t pairs = (count - phase % 2) / 2;
        OCL_LAUNCH(sorter->task, sorter->kernels[0], ocl_indexed(sorter->task, pairs),
                   ARG_ITEMS(items), ARG_U32(pairs), ARG_U32(phase), ARG_BUFFER(sorter->progress));
    }
}

static void run_insertion(const sorter_ocl *sorter, ocl_items items) {
    const size_t count = sorter->shape.count;
    const size_t tiled = ocl_tiled(sorter->task, count, sorter->tile);
    size_t width = cpu_shaped(sorter) ? CPU_INSERTION_RUN : sorter->tile;
    ocl_items from = items;
    ocl_items to = sorter->spare;
    if (log2_up(divide_up(count, width)) % 2) /* so that the last merge ends in `items` */
        ocl_items_swap(&from, &to);
    OCL_LAUNCH(sorter->task, sorter->kernels[0], tiled, ARG_ITEMS(items), ARG_ITEMS(from),
               ARG_U32(count));
    for (; width < count; width *= 2) {
        OCL_LAUNCH(sorter->task, sorter->kernels[1], tiled, ARG_ITEMS(from), ARG_ITEMS(to),
                   ARG_U32(count), ARG_U32(width));
        ocl_items_swap(&from, &to);
    }
}

static void run_selection(const sorter_ocl *sorter, ocl_items items) {
    ocl_task *task = sorter->task;
    const size_t count = sorter->shape.count;
    const size_t slice = round_up(((size_t)1 << RANK_COMPARISON_BITS) / count, task->group_size);
    for (size_t first = 0; first < count; first += slice)
        OCL_LAUNCH(task, sorter->kernels[0], min_size(slice, count - first), ARG_ITEMS(items),
                   ARG_ITEMS(sorter->spare), ARG_U32(count), ARG_U32(first));
    OCL_LAUNCH(task, sorter->kernels[1], ocl_indexed(task, count), ARG_ITEMS(sorter->spare),
               ARG_ITEMS(items), ARG_U32(count));
}

static void run_shell(const sorter_ocl *sorter, ocl_items items) {
    const size_t count = sorter->shape.count;
    for (uint32_t index = shell_gap_count(count); index-- > 0;) {
        const size_t gap = shell_gap(index);
        for (size_t first = gap; first < count; first += gap * SHELL_ROWS_PER_LAUNCH)
            OCL_LAUNCH(sorter->task, sorter->kernels[0], ocl_indexed(sorter->task, gap),
                       ARG_ITEMS(items), ARG_U32(gap), ARG_U32(first),
                       ARG_U32(min_size(first + gap * SHELL_ROWS_PER_LAUNCH, count)));
    }
}

/* Levels go in pairs, which brings the items back to their own buffers. */
static void run_quick(const sorter_ocl *sorter, ocl_items items) {
    ocl_task *task = sorter->task;
    const size_t count = sorter->shape.count;
    const size_t work_items = ocl_indexed(task, count + 1);
    const size_t cpu_cutoff = count / task->device->info.compute_units / CPU_QUICK_RANGES_PER_UNIT;
    const size_t cutoff = max_size(cpu_shaped(sorter) ? cpu_cutoff : 0, GPU_QUICK_CUTOFF);
    ocl_items spare = sorter->spare;
    ocl_clear(task, sorter->progress, sizeof(uint32_t));
    OCL_LAUNCH(task, sorter->kernels[0], work_items, ARG_BUFFER(sorter->ranges[0]), ARG_U32(count));
    /* Even halving needs this many levels, so there is no point in looking sooner. */
    const uint32_t first_look = log2_up(divide_up(count, cutoff));
    for (uint32_t level = 0;
         level % 2 || level < first_look || (level && read_progress(sorter) == level); level++) {
        OCL_LAUNCH(task, sorter->kernels[1], work_items, ARG_BUFFER(items.keys),
                   ARG_BUFFER(sorter->ranges[level % 2]), ARG_U32(count), ARG_U32(cutoff),
                   ARG_BUFFER(sorter->sides));
        ocl_scan_run(&sorter->scan, sorter->sides, count + 1);
        OCL_LAUNCH(task, sorter->kernels[2], work_items, ARG_ITEMS(items), ARG_ITEMS(spare),
                   ARG_BUFFER(sorter->ranges[level % 2]), ARG_BUFFER(sorter->ranges[1 - level % 2]),
                   ARG_U32(count), ARG_U32(cutoff), ARG_BUFFER(sorter->sides), ARG_U32(level),
                   ARG_BUFFER(sorter->progress));
        ocl_items_swap(&items, &spare);
    }
    OCL_LAUNCH(task, sorter->kernels[3], work_items, ARG_ITEMS(items),
               ARG_BUFFER(sorter->ranges[0]), ARG_U32(count));
}

static const struct {
    void (*run)(const sorter_ocl *sorter, ocl_items items);
    bool needs_spare;
    const char *kernels[SORTER_OCL_KERNELS];
} recipes[SORT_METHOD_COUNT] = {
    [SORT_RADIX] = {run_radix, true, {NULL}},
    [SORT_RADIX_LSD] = {run_radix, true, {NULL}},
    [SORT_BITONIC] = {run_bitonic,
                      false,
                      {"bitonic_sort_tiles", "bitonic_stages", "bitonic_merge_tiles"}},
    [SORT_BUBBLE] = {run_bubble, false, {"bubble_phase"}},
    [SORT_INSERTION] = {run_insertion, true, {"insertion_tiles", "insertion_merge"}},
    [SORT_SELECTION] = {run_selection, true, {"selection_rank", "selection_copy"}},
    [SORT_SHELL] = {run_shell, false, {"shell_chains"}},
    [SORT_QUICK] = {run_quick,
                    true,
                    {"quick_start", "quick_compare", "quick_scatter", "quick_finish"}},
};

size_t sorter_ocl_bytes(sort_method method, sort_shape shape) {
    const size_t per_item = method == SORT_QUICK ? 3 * sizeof(uint64_t) : method <= SORT_RADIX_LSD;
    return (recipes[method].needs_spare ? ocl_items_bytes(shape) : 0) + shape.count * per_item;
}

void sorter_ocl_init(sorter_ocl *sorter, ocl_task *task, sort_method method, sort_shape shape) {
    *sorter = (sorter_ocl){
        .task = task, .method = method, .shape = shape, .tile = ocl_network_tile(task, shape)};
    if (recipes[method].run == run_radix) {
        radix_ocl_init(&sorter->radix, task, shape);
        return;
    }
    char *defines = text_new("#define INSERTION_RUN %d\n", CPU_INSERTION_RUN);
    cl_program program = ocl_build_for_items(
        task, shape, sorter->tile, defines,
        method == SORT_BITONIC ? OCL_FILES(NETWORK_FILES, "kernels/sort/bitonic.cl")
                               : OCL_FILES("kernels/sort/network.cl", "kernels/sort/merge.cl",
                                           "kernels/sort/classic.cl", "kernels/sort/quick.cl"));
    free(defines);
    for (size_t i = 0; i < SORTER_OCL_KERNELS && recipes[method].kernels[i]; i++)
        sorter->kernels[i] = ocl_kernel(task, program, recipes[method].kernels[i]);
    sorter->progress = ocl_buffer_new(task, sizeof(uint32_t), NULL);
    if (recipes[method].needs_spare)
        sorter->spare = ocl_items_new(task, shape);
    if (method != SORT_QUICK)
        return;
    for (size_t i = 0; i < COUNT_OF(sorter->ranges); i++)
        sorter->ranges[i] = ocl_buffer_new(task, shape.count * sizeof(cl_uint2), NULL);
    sorter->sides = ocl_buffer_new(task, (shape.count + 1) * sizeof(uint64_t), NULL);
    ocl_scan_init(&sorter->scan, task, sizeof(uint64_t), shape.count + 1);
}

void sorter_ocl_run(const sorter_ocl *sorter, ocl_items items) {
    if (sorter->shape.count > 1)
        recipes[sorter->method].run(sorter, items);
}
