#include "algos/segsort/segsorter_ocl.h"

#include "algos/runtime/text.h"

#include <stdlib.h>

enum {
    BINS = 12,               /* up to 2^11 items, the longest tile */
    CPU_RADIX_GROUPS = 1024, /* enough to balance uneven segments over any CPU */
    LOOP_SORTS_PER_WAIT = 64 /* keeps the driver's queue short */
};

static sort_shape as_type(sort_shape shape, key_type type) {
    return (sort_shape){type, shape.pairs, shape.count};
}

size_t segsorter_ocl_bytes(seg_strategy strategy, sort_shape shape, size_t segments) {
    const size_t wide = ocl_items_bytes(as_type(shape, KEY_U64)) + shape.count * sizeof(uint64_t);
    return ocl_items_bytes(shape) + shape.count + (strategy == SEG_FIX ? wide : 0) +
           (strategy == SEG_BINNED ? segments * sizeof(uint32_t) : 0);
}

static void init_fix(segsorter_ocl *sorter) {
    ocl_task *task = sorter->task;
    cl_program program =
        ocl_build_for_items(task, sorter->shape, sorter->tile, "",
                            OCL_FILES("kernels/common/ranges.cl", "kernels/segsort/fix.cl"));
    sorter->survey = ocl_kernel(task, program, "fix_survey");
    sorter->fix = ocl_kernel(task, program, "fix_keys");
    sorter->unfix = ocl_kernel(task, program, "unfix_keys");
    sorter->counters = ocl_buffer_new(task, 2 * sizeof(uint32_t), NULL);
    radix_ocl_init(&sorter->radix, task, as_type(sorter->shape, KEY_U32));
    if (sorter->segments > 1) {
        sorter->wide_keys = ocl_buffer_new(task, sorter->shape.count * sizeof(uint64_t), NULL);
        radix_ocl_init(&sorter->wide_radix, task, as_type(sorter->shape, KEY_U64));
    }
}

static bool run_fix(const segsorter_ocl *sorter, ocl_segment_list list) {
    ocl_task *task = sorter->task;
    const size_t count = sorter->shape.count;
    const size_t tiled = ocl_tiled(task, count, sorter->tile);
    uint32_t range[2] = {UINT32_MAX, 0};
    ocl_clear(task, sorter->counters, sizeof range);
    OCL_LAUNCH(task, sorter->survey, tiled, ARG_BUFFER(list.items.keys), ARG_U32(count),
               ARG_BUFFER(sorter->counters));
    ocl_fetch(task, sorter->counters, range, sizeof range);
    const uint32_t least = ~range[0];
    const uint32_t bits = bit_length(range[1] - least);
    const uint32_t fixed_bits = fixed_key_bits(bits, sorter->segments);
    const bool widens = fixed_bits > 32;

    OCL_LAUNCH(task, sorter->fix, tiled, ARG_BUFFER(list.items.keys), ARG_BUFFER(sorter->wide_keys),
               ARG_U32(widens), ARG_BUFFER(list.offsets), ARG_U32(sorter->segments), ARG_U32(count),
               ARG_U32(least), ARG_U32(bits));
    const ocl_items fixed = {widens ? sorter->wide_keys : list.items.keys, list.items.values};
    const ocl_items sorted =
        radix_ocl_run(widens ? &sorter->wide_radix : &sorter->radix, fixed, 0, count, fixed_bits);
    OCL_LAUNCH(task, sorter->unfix, tiled, ARG_ITEMS(sorted), ARG_ITEMS(list.items),
               ARG_U32(widens), ARG_U32(count), ARG_U32(least), ARG_U32(bits));
    return widens;
}

static void init_merge(segsorter_ocl *sorter) {
    ocl_task *task = sorter->task;
    cl_program program =
        ocl_build_for_items(task, sorter->shape, sorter->tile, "#define WIDE_CELLS\n",
                            OCL_FILES(NETWORK_FILES, "kernels/sort/merge.cl",
                                      "kernels/common/ranges.cl", "kernels/segsort/merge.cl"));
    sorter->sort_tiles = ocl_kernel(task, program, "seg_sort_tiles");
    sorter->merge_level = ocl_kernel(task, program, "seg_merge_level");
    sorter->spare = ocl_items_new(task, sorter->shape);
    sorter->spans =
        ocl_buffer_new(task, divide_up(sorter->shape.count, sorter->tile) * sizeof(cl_uint4), NULL);
}

/* Sorts the segments longer than `settled`, of which none is longer than `longest`. */
static void run_merge(const segsorter_ocl *sorter, ocl_segment_list list, size_t settled,
                      size_t longest) {
    ocl_task *task = sorter->task;
    const size_t count = sorter->shape.count;
    const size_t tiled = ocl_tiled(task, count, sorter->tile);
    OCL_LAUNCH(task, sorter->sort_tiles, tiled, ARG_ITEMS(list.items), ARG_ITEMS(sorter->spare),
               ARG_BUFFER(list.offsets), ARG_U32(sorter->segments), ARG_U32(count),
               ARG_U32(settled), ARG_BUFFER(sorter->spans));
    const size_t most_tiles = divide_up(min_size(longest + sorter->tile, count), sorter->tile);
    for (uint32_t level = 0; level < log2_up(most_tiles); level++)
        OCL_LAUNCH(task, sorter->merge_level, tiled, ARG_ITEMS(list.items),
                   ARG_ITEMS(sorter->spare), ARG_BUFFER(sorter->spans), ARG_U32(settled),
                   ARG_U32(level));
}

static void init_binned(segsorter_ocl *sorter) {
    ocl_task *task = sorter->task;
    char *defines = text_new("#define BINS %d\n", BINS);
    cl_program program = ocl_build_for_items(task, sorter->shape, sorter->tile, defines,
                                             OCL_FILES(NETWORK_FILES, "kernels/segsort/binned.cl"));
    free(defines);
    sorter->count_bins = ocl_kernel(task, program, "bins_count");
    sorter->fill_bins = ocl_kernel(task, program, "bins_fill");
    sorter->sort_bin = ocl_kernel(task, program, "bin_sort");
    sorter->counters = ocl_buffer_new(task, 2 * sizeof(uint32_t[BINS]), NULL);
    sorter->members = ocl_buffer_new(task, sorter->segments * sizeof(uint32_t), NULL);
    init_merge(sorter);
}

static void run_binned(const segsorter_ocl *sorter, ocl_segment_list list) {
    ocl_task *task = sorter->task;
    const size_t indexed = ocl_indexed(task, sorter->segments);
    uint32_t counts[BINS] = {0};
    ocl_clear(task, sorter->counters, 2 * sizeof counts);
    OCL_LAUNCH(task, sorter->count_bins, indexed, ARG_BUFFER(list.offsets),
               ARG_U32(sorter->segments), ARG_BUFFER(sorter->counters));
    OCL_LAUNCH(task, sorter->fill_bins, indexed, ARG_BUFFER(list.offsets),
               ARG_U32(sorter->segments), ARG_BUFFER(sorter->counters),
               ARG_BUFFER(sorter->members));
    ocl_fetch(task, sorter->counters, counts, sizeof counts);
    for (size_t bin = 1, first = 0; bin < BINS; first += counts[bin++]) {
        if (counts[bin])
            OCL_LAUNCH(task, sorter->sort_bin, ocl_tiled(task, counts[bin], sorter->tile >> bin),
                       ARG_ITEMS(list.items), ARG_BUFFER(list.offsets), ARG_BUFFER(sorter->members),
                       ARG_U32(first), ARG_U32(counts[bin]), ARG_U32(bin));
    }
    if (counts[0])
        run_merge(sorter, list, sorter->tile, counts[0]);
}

static void run_radix(const segsorter_ocl *sorter, ocl_segment_list list) {
    ocl_task *task = sorter->task;
    const size_t groups = task->device->shape == SHAPE_CPU
                              ? min_size(sorter->segments, CPU_RADIX_GROUPS)
                              : sorter->segments;
    OCL_LAUNCH(task, sorter->by_group, groups * task->group_size, ARG_ITEMS(list.items),
               ARG_ITEMS(sorter->spare), ARG_BUFFER(list.offsets), ARG_U32(sorter->segments));
}

static void run_loop(const segsorter_ocl *sorter, ocl_segment_list list) {
    for (size_t i = 0, sorts = 0; i < sorter->segments; i++) {
        radix_ocl_run(&sorter->radix, list.items, list.host_offsets[i], list.host_offsets[i + 1],
                      32);
        if (list.host_offsets[i + 1] - list.host_offsets[i] > 1 &&
            ++sorts % LOOP_SORTS_PER_WAIT == 0)
            ocl_wait(sorter->task);
    }
}

void segsorter_ocl_init(segsorter_ocl *sorter, ocl_task *task, seg_strategy strategy,
                        sort_shape shape, size_t segments) {
    *sorter = (segsorter_ocl){.task = task,
                              .strategy = strategy,
                              .shape = shape,
                              .segments = segments,
                              .tile = ocl_network_tile(task, shape)};
    if (strategy == SEG_FIX) {
        init_fix(sorter);
    } else if (strategy == SEG_MERGE) {
        init_merge(sorter);
    } else if (strategy == SEG_BINNED) {
        init_binned(sorter);
    } else if (strategy == SEG_RADIX) {
        cl_program program = radix_ocl_build(task, shape, "kernels/segsort/radix.cl",
                                             "kernels/segsort/radix_cpu.cl");
        sorter->by_group = ocl_kernel(task, program, "seg_radix");
        sorter->spare = ocl_items_new(task, shape);
    } else {
        radix_ocl_init(&sorter->radix, task, shape);
    }
}

bool segsorter_ocl_run(const segsorter_ocl *sorter, ocl_segment_list list) {
    if (sorter->shape.count < 2)
        return false;
    if (sorter->strategy == SEG_FIX)
        return run_fix(sorter, list);
    if (sorter->strategy == SEG_MERGE)
        run_merge(sorter, list, 0, sorter->shape.count);
    else if (sorter->strategy == SEG_BINNED)
        run_binned(sorter, list);
    else if (sorter->strategy == SEG_RADIX)
        run_radix(sorter, list);
    else
        run_loop(sorter, list);
    return false;
}
