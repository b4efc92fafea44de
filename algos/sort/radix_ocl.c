#include "algos/sort/radix_ocl.h"

enum {
    TICKET_WORDS = 256, /* before the totals, as in kernels/sort/onesweep.cl */
    FEW_COUNTERS = 1 << 20,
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

/* OpenCL does not promise that a started group keeps running while another spins. NVIDIA and AMD
 * rely on that in their own sorts, and Intel has had to stop doing so. */
static bool groups_may_wait(const ocl_task *task) {
    return task->cl->is_gpu && (task->warps == PB_WARPS_PTX || task->warps == PB_WARPS_AMDGCN);
}

static size_t keys_per_item(const device_radix_tuning *sizes, ocl_problem problem) {
    if (pb_type_bytes(problem.type) == 8)
        return problem.pairs ? sizes->gpu_wide_pairs_per_item : sizes->gpu_wide_keys_per_item;
    return problem.pairs ? sizes->gpu_pairs_per_item : sizes->gpu_keys_per_item;
}

/* Every tile has a counter for each digit. */
static size_t counters_for(ocl_digits digits, size_t count, size_t max_ranges) {
    return (count / digits.tile + max_ranges) << digits.bits;
}

/* Short tiles get narrower digits, so that the counters do not outgrow the keys. */
static ocl_digits choose_digits(ocl_task *task, const device_radix_tuning *sizes,
                                ocl_problem problem, size_t max_ranges) {
    ocl_digits digits = task->cpu_shape
                            ? (ocl_digits){(uint32_t)sizes->cpu_digit_bits, sizes->cpu_tile}
                            : ocl_gpu_digits(task, problem.type, sizes->gpu_digit_bits,
                                             keys_per_item(sizes, problem));
    const size_t most = max_size(problem.count / 2, FEW_COUNTERS);
    while (digits.bits > NARROWEST_DIGIT_BITS &&
           counters_for(digits, problem.count, max_ranges) > most)
        digits.bits--;
    return digits;
}

static uint32_t passes_for(const radix_ocl *radix, uint32_t bits) {
    return (uint32_t)divide_up(bits, radix->digits.bits);
}

static void build_kernels(radix_ocl *radix, ocl_problem problem) {
    ocl_task *task = radix->task;
    const bool onesweep = radix->onesweep;
    const char *gpu_file = onesweep ? "kernels/sort/onesweep.cl" : "kernels/sort/radix.cl";
    cl_program program = ocl_build_for_items(
        task, problem,
        task->cpu_shape ? OCL_FILES("kernels/sort/tiles.cl", "kernels/sort/digits_cpu.cl",
                                    "kernels/sort/radix_cpu.cl")
                        : OCL_FILES("kernels/sort/tiles.cl", "kernels/sort/digits.cl", gpu_file),
        "#define TILE %zuU\n#define DIGIT_BITS %u\n", radix->digits.tile, radix->digits.bits);
    radix->count = ocl_kernel(task, program, onesweep ? "onesweep_count" : "radix_count");
    radix->scatter = ocl_kernel(task, program, onesweep ? "onesweep_pass" : "radix_scatter");
    if (passes_for(radix, radix->key_bits) % 2)
        radix->copy_back = ocl_kernel(task, program, "radix_copy_back");
}

void radix_ocl_init(radix_ocl *radix, ocl_task *task, radix_ocl_settings settings,
                    ocl_problem problem, size_t max_ranges) {
    ocl_set_groups(task, settings.passes->gpu_group_size);
    *radix = (radix_ocl){task, groups_may_wait(task) && problem.count <= ONESWEEP_MAX_COUNT,
                         .digits = choose_digits(task, settings.passes, problem, max_ranges),
                         .key_bits = 8 * (uint32_t)pb_type_bytes(problem.type)};
    build_kernels(radix, problem);
    radix->spare = ocl_items_new(task, problem);
    const size_t counters = counters_for(radix->digits, problem.count, max_ranges);
    if (counters > PB_SORT_MAX_COUNT / 2) /* only with very small tiles */
        ocl_task_reject(task, PB_ERROR_DEVICE_LIMIT);
    if (radix->onesweep) {
        const size_t histograms = max_ranges * passes_for(radix, radix->key_bits);
        const size_t bytes = (TICKET_WORDS + (histograms << radix->digits.bits)) * sizeof(uint32_t);
        radix->counts = ocl_buffer_new(task, bytes);
        ocl_clear(task, radix->counts, bytes);
        radix->states = ocl_buffer_new(task, 2 * counters * sizeof(uint32_t));
    } else {
        radix->counts = ocl_buffer_new(task, counters * sizeof(uint32_t));
        ocl_scan_init(&radix->scan, task, settings.scan, sizeof(uint32_t), counters);
    }
}

static ocl_items run_passes(const radix_ocl *radix, ocl_items items, radix_ranges ranges,
                            uint32_t passes) {
    ocl_task *task = radix->task;
    if (radix->onesweep)
        OCL_LAUNCH(task, radix->count, ranges.tiles, ARG_BUFFER(items.keys), ARG_RANGES(ranges),
                   ARG_U32(passes), ARG_BUFFER(radix->counts), ARG_BUFFER(radix->states));
    ocl_items spare = radix->spare;
    for (uint32_t pass = 0; pass < passes; pass++) {
        const uint32_t shift = pass * radix->digits.bits;
        if (radix->onesweep) {
            OCL_LAUNCH(task, radix->scatter, ranges.tiles, ARG_ITEMS(items), ARG_ITEMS(spare),
                       ARG_RANGES(ranges), ARG_U32(pass), ARG_BUFFER(radix->counts),
                       ARG_BUFFER(radix->states));
        } else {
            OCL_LAUNCH(task, radix->count, ranges.tiles, ARG_BUFFER(items.keys), ARG_RANGES(ranges),
                       ARG_U32(shift), ARG_BUFFER(radix->counts));
            ocl_scan_run(&radix->scan, radix->counts, ranges.tiles << radix->digits.bits);
            OCL_LAUNCH(task, radix->scatter, ranges.tiles, ARG_ITEMS(items), ARG_ITEMS(spare),
                       ARG_RANGES(ranges), ARG_U32(shift), ARG_BUFFER(radix->counts));
        }
        ocl_items_swap(&items, &spare);
    }
    return items;
}

static void sort_in_place(const radix_ocl *radix, ocl_items items, radix_ranges ranges) {
    const uint32_t passes = passes_for(radix, radix->key_bits);
    const ocl_items sorted = run_passes(radix, items, ranges, passes);
    if (passes % 2)
        OCL_LAUNCH(radix->task, radix->copy_back, ranges.tiles, ARG_ITEMS(sorted), ARG_ITEMS(items),
                   ARG_RANGES(ranges));
}

static radix_ranges one_range(const radix_ocl *radix, size_t first, size_t end) {
    return (radix_ranges){NULL, first, end, divide_up(end - first, radix->digits.tile)};
}

void radix_ocl_run(const radix_ocl *radix, ocl_items items, size_t first, size_t end) {
    if (end - first > 1)
        sort_in_place(radix, items, one_range(radix, first, end));
}

ocl_items radix_ocl_run_bits(const radix_ocl *radix, ocl_items items, size_t count, uint32_t bits) {
    return count > 1 ? run_passes(radix, items, one_range(radix, 0, count), passes_for(radix, bits))
                     : items;
}

void radix_ocl_run_listed(const radix_ocl *radix, ocl_items items, cl_mem listed, size_t tiles) {
    ASSERT(!radix->task->cpu_shape);
    sort_in_place(radix, items, (radix_ranges){listed, .tiles = tiles});
}
