/* On a GPU, short segments go to sorting networks in registers, and longer ones to a radix sort in
 * one group's local memory. Either way they are read and written once. All that are longer still
 * share the passes of one radix sort. */
#include "algos/segsort/binned_ocl.h"

enum {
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
    const ocl_digits digits = group_radix_digits(task, problem.type);
    if (digits.tile > binned->longest) {
        binned->longest = digits.tile;
        binned->by_radix =
            ocl_kernel(task, group_radix_build(task, problem, digits), "seg_radix_listed");
    }
    const size_t ranges = min_size(binned->segments, problem.count / (binned->longest + 1));
    if (ranges == 0)
        return;
    shared_radix_init(&binned->radix, task, problem, ranges);
    binned->long_tiles = ocl_buffer_new(task, (problem.count / binned->radix.digits.tile + ranges) *
                                                  sizeof(cl_uint4));
}

static void choose_cpu_bins(binned_ocl *binned, ocl_problem problem) {
    const ocl_task *task = binned->task;
    binned->tile =
        ocl_cpu_tile(task, seg_item_bytes(problem), task->tuning->ocl.segsort.bins.cpu_tile);
    binned->first_bin = 1;
    binned->last_bin = log2_up(binned->tile);
}

/* Local memory also holds the bounds of as many of the shortest segments as fill a tile. */
static void choose_gpu_bins(binned_ocl *binned, ocl_problem problem) {
    ocl_task *task = binned->task;
    const device_segsort_tuning *sizes = &task->tuning->ocl.segsort;
    const size_t item_bytes = ocl_item_bytes(problem);
    const size_t held =
        ocl_held_items(task, item_bytes, sizes->bins.gpu_tile_bytes / sizes->bins.gpu_group_size);
    const size_t longest = problem.pairs ? sizes->bins.gpu_longest_pairs : sizes->bins.gpu_longest;
    /* One launch takes all the bins with their padding, in fewer than 2^32 work-items. */
    const size_t affordable = max_size(floor_power_of_two(UINT32_MAX / (binned->segments + 1)), 8);
    const size_t shortest =
        min_size(max_size(sizes->bins.gpu_shortest, 2), min_size(longest, affordable));
    const ocl_local_use bounds = {.row_bytes =
                                      divide_up(task->group_size * sizeof(cl_uint2), shortest)};
    binned->tile = ocl_gpu_tile(task, item_bytes, held, bounds);
    binned->first_bin = log2_up(min_size(binned->tile, shortest));
    binned->last_bin = log2_up(min_size(binned->tile, longest));
}

void binned_ocl_init(binned_ocl *binned, ocl_task *task, ocl_problem problem, size_t segments) {
    const device_segsort_tuning *sizes = &task->tuning->ocl.segsort;
    ocl_set_groups(task, sizes->bins.gpu_group_size);
    *binned = (binned_ocl){task, segments, .index_tile = ocl_tile(task, 1, sizes->cpu_index_tile)};
    (task->cpu_shape ? choose_cpu_bins : choose_gpu_bins)(binned, problem);
    binned->longest = (size_t)1 << binned->last_bin;
    ASSERT(binned->first_bin <= binned->last_bin && binned->last_bin < OCL_MAX_BINS - 1);

    cl_program program = ocl_build_for_items(
        task, problem, OCL_FILES(NETWORK_FILES, "kernels/segsort/binned.cl"),
        "#define TILE %zuU\n#define INDEX_TILE %zuU\n#define FIRST_BIN %u\n#define LAST_BIN %u\n"
        "#define LONG_EXTENT %d\n#define LONG_COUNT %d\n",
        binned->tile, binned->index_tile, binned->first_bin, binned->last_bin, LONG_EXTENT,
        LONG_COUNT);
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
    if (!task->cpu_shape)
        init_radix_sorts(binned, problem);
}

size_t binned_ocl_run(binned_ocl *binned, ocl_items items, cl_mem offsets) {
    ocl_task *task = binned->task;
    uint32_t counts[COUNTS] = {0};
    cl_mem cleared = binned->next_counts;
    binned->next_counts = binned->counts;
    binned->counts = cleared;
    OCL_LAUNCH(task, binned->fill, divide_up(binned->segments, binned->index_tile),
               ARG_BUFFER(offsets), ARG_U32(binned->segments), ARG_U32(binned->longest),
               ARG_U32(binned->radix.digits.tile), ARG_BUFFER(binned->counts),
               ARG_BUFFER(binned->next_counts), ARG_BUFFER(binned->starts),
               ARG_BUFFER(binned->members), ARG_BUFFER(binned->long_tiles));
    ocl_fetch(task, binned->counts, counts, sizeof counts);

    size_t tiles = 0;
    for (uint32_t bin = binned->first_bin; bin <= binned->last_bin; bin++)
        tiles += divide_up(counts[bin], binned->tile >> bin);
    OCL_LAUNCH(task, binned->by_network, tiles, ARG_ITEMS(items), ARG_BUFFER(offsets),
               ARG_BUFFER(binned->counts), ARG_BUFFER(binned->starts), ARG_BUFFER(binned->members));
    const uint32_t radix_bin = binned->last_bin + 1;
    for (size_t first = 0; first < counts[radix_bin]; first += GPU_RADIX_GROUPS)
        OCL_LAUNCH(task, binned->by_radix, min_size(counts[radix_bin] - first, GPU_RADIX_GROUPS),
                   ARG_ITEMS(items), ARG_BUFFER(offsets), ARG_BUFFER(binned->members),
                   ARG_U64(binned->list_starts[radix_bin] + first));
    if (counts[LONG_COUNT])
        radix_ocl_run_listed(&binned->radix, items, binned->long_tiles, counts[LONG_EXTENT]);
    return task->cpu_shape ? counts[LONG_EXTENT] : 0;
}
