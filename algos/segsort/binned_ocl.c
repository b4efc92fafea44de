/* On a GPU, short segments go to sorting networks in registers, and longer ones to a radix sort in
 * one group's local memory. Either way they are read and written once. All that are longer still
 * share the passes of one radix sort. */
#include "algos/segsort/binned_ocl.h"

#include <stdio.h>

enum {
    /* Shorter bins would need more local memory for their segments' bounds than a tile leaves. */
    GPU_FIRST_BIN = 3,
    /* Two counts follow those of the bins. Both concern the segments that are too long for any. */
    LONG_EXTENT = OCL_MAX_BINS, /* their radix tiles on a GPU, and the longest length on a CPU */
    LONG_COUNT,
    COUNTS,
};

/* Each bin's list has room for as many segments as could fall in it, so one launch can fill them
 * all. Returns the room of them all. */
static size_t lay_out_lists(size_t count, size_t segments, uint32_t first_bin, uint64_t *starts) {
    for (uint32_t bin = first_bin; bin < OCL_MAX_BINS; bin++) {
        const size_t shortest = bin == first_bin ? 2 : ((size_t)1 << (bin - 1)) + 1;
        starts[bin + 1] = starts[bin] + min_size(segments, count / shortest);
    }
    return starts[OCL_MAX_BINS];
}

size_t binned_ocl_extra_bytes(ocl_problem problem, size_t segments) {
    uint64_t starts[OCL_MAX_BINS + 1] = {0};
    return lay_out_lists(problem.count, segments, 1, starts) * sizeof(uint32_t) + problem.count;
}

static void init_radix_sorts(binned_ocl *binned, ocl_problem problem) {
    ocl_task *task = binned->task;
    if (binned->longest > (size_t)1 << binned->last_bin)
        binned->by_radix =
            ocl_kernel(task, radix_ocl_build(task, problem, "kernels/segsort/radix.cl", NULL),
                       "seg_radix_listed");
    const size_t ranges = min_size(binned->segments, problem.count / (binned->longest + 1));
    if (ranges == 0)
        return;
    radix_ocl_init(&binned->radix, task, problem, ranges);
    binned->long_tiles =
        ocl_buffer_new(task, (problem.count / binned->radix.tile + ranges) * sizeof(cl_uint4));
}

void binned_ocl_init(binned_ocl *binned, ocl_task *task, ocl_problem problem, size_t segments,
                     size_t cpu_tile) {
    const bool cpu = task->cpu_shape;
    const size_t tile = cpu ? cpu_tile : ocl_largest_tile(task, problem);
    const size_t radix_tile = cpu ? 0 : radix_ocl_tile(task, problem);
    *binned =
        (binned_ocl){task, segments, tile, cpu ? 1 : GPU_FIRST_BIN, .last_bin = log2_up(tile)};
    if (!cpu && problem.pairs)
        binned->last_bin =
            (uint32_t)min_size(binned->last_bin, task->tuning->ocl.segsort.gpu_last_bin_of_pairs);
    binned->longest = max_size((size_t)1 << binned->last_bin, radix_tile);
    ASSERT(binned->first_bin <= binned->last_bin && binned->last_bin < OCL_MAX_BINS - 1);

    char defines[256];
    snprintf(defines, sizeof defines,
             "#define FIRST_BIN %u\n#define LAST_BIN %u\n#define LONGEST_BINNED %zuU\n"
             "#define RADIX_TILE %zuU\n#define LONG_EXTENT %d\n#define LONG_COUNT %d\n",
             binned->first_bin, binned->last_bin, binned->longest, radix_tile, LONG_EXTENT,
             LONG_COUNT);
    cl_program program = ocl_build_for_items(task, problem, tile, defines,
                                             OCL_FILES(NETWORK_FILES, "kernels/segsort/binned.cl"));
    binned->fill = ocl_kernel(task, program, "bins_fill");
    binned->by_network = ocl_kernel(task, program, "bins_sort");
    const size_t room =
        lay_out_lists(problem.count, segments, binned->first_bin, binned->list_starts);
    binned->members = ocl_buffer_new(task, room * sizeof(uint32_t));
    binned->counts = ocl_buffer_new(task, sizeof(uint32_t[COUNTS]));
    binned->next_counts = ocl_buffer_new(task, sizeof(uint32_t[COUNTS]));
    ocl_clear(task, binned->next_counts, sizeof(uint32_t[COUNTS]));
    binned->starts = ocl_buffer_new(task, sizeof binned->list_starts);
    ocl_send(task, binned->starts, binned->list_starts, sizeof binned->list_starts);
    if (!cpu)
        init_radix_sorts(binned, problem);
}

size_t binned_ocl_run(binned_ocl *binned, ocl_items items, cl_mem offsets) {
    ocl_task *task = binned->task;
    uint32_t counts[COUNTS] = {0};
    cl_mem cleared = binned->next_counts;
    binned->next_counts = binned->counts;
    binned->counts = cleared;
    OCL_LAUNCH(task, binned->fill, ocl_indexed(task, binned->segments), ARG_BUFFER(offsets),
               ARG_U32(binned->segments), ARG_BUFFER(binned->counts),
               ARG_BUFFER(binned->next_counts), ARG_BUFFER(binned->starts),
               ARG_BUFFER(binned->members), ARG_BUFFER(binned->long_tiles));
    ocl_fetch(task, binned->counts, counts, sizeof counts);

    size_t work_items = 0;
    for (uint32_t bin = binned->first_bin; bin <= binned->last_bin; bin++)
        work_items += ocl_tiled(task, counts[bin], binned->tile >> bin);
    OCL_LAUNCH(task, binned->by_network, work_items, ARG_ITEMS(items), ARG_BUFFER(offsets),
               ARG_BUFFER(binned->counts), ARG_BUFFER(binned->starts), ARG_BUFFER(binned->members));
    const uint32_t radix_bin = binned->last_bin + 1;
    if (counts[radix_bin])
        OCL_LAUNCH(task, binned->by_radix, counts[radix_bin] * task->group_size, ARG_ITEMS(items),
                   ARG_BUFFER(offsets), ARG_BUFFER(binned->members),
                   ARG_U64(binned->list_starts[radix_bin]));
    if (counts[LONG_COUNT])
        radix_ocl_run_listed(&binned->radix, items, binned->long_tiles, counts[LONG_EXTENT]);
    return task->cpu_shape ? counts[LONG_EXTENT] : 0;
}
