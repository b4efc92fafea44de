#include "algos/segsort/fix_ocl.h"

enum { GPU_KEYS_PER_ITEM = 8 }; /* enough to spread the cost of finding a tile's segments */

/* A 64-bit key has no room for the segment's number. A stable sort of floats has none either, since
 * it must carry each NaN's bits along without sorting by them. */
static bool needs_second_key(ocl_problem problem) {
    return pb_type_bytes(problem.type) == 8 || (problem.stable && key_is_float(problem.type));
}

size_t fix_ocl_extra_bytes(ocl_problem problem) {
    const size_t words = needs_second_key(problem) ? 7 : problem.pairs ? 5 : 4;
    return problem.count * words * sizeof(uint32_t);
}

static void init_two_keys(fix_ocl *fix, cl_program program) {
    ocl_task *task = fix->task;
    const size_t count = fix->problem.count;
    fix->number = ocl_kernel(task, program, "fix_number");
    fix->find_segments = ocl_kernel(task, program, "fix_find_segments");
    fix->gather = ocl_kernel(task, program, "fix_gather");
    fix->saved = ocl_items_new(task, fix->problem);
    fix->positions = ocl_buffer_new(task, count * sizeof(uint32_t));
    fix->segment_numbers = ocl_buffer_new(task, count * sizeof(uint32_t));
    ocl_problem numbered = fix->problem;
    numbered.pairs = true;
    shared_radix_init(&fix->by_key, task, numbered, 1);
    shared_radix_init(&fix->narrow, task, (ocl_problem){PB_U32, true, .count = count}, 1);
}

void fix_ocl_init(fix_ocl *fix, ocl_task *task, ocl_problem problem, size_t segments) {
    const size_t count = problem.count;
    const device_segsort_tuning *sizes = &task->tuning->ocl.segsort;
    ocl_set_groups(task, sizes->radix.gpu_group_size);
    *fix = (fix_ocl){task, problem, segments,
                     .tile = ocl_tile(task, needs_second_key(problem) ? 1 : GPU_KEYS_PER_ITEM,
                                      sizes->cpu_index_tile)};
    cl_program program =
        ocl_build_for_items(task, problem,
                            OCL_FILES("kernels/common/ranges.cl",
                                      needs_second_key(problem) ? "kernels/segsort/fix_wide.cl"
                                                                : "kernels/segsort/fix.cl"),
                            "#define TILE %zuU\n", fix->tile);
    if (needs_second_key(problem)) {
        init_two_keys(fix, program);
        return;
    }
    fix->find_range = ocl_kernel(task, program, "fix_find_range");
    fix->fix = ocl_kernel(task, program, "fix_keys");
    fix->unfix = ocl_kernel(task, program, "unfix_keys");
    fix->range = ocl_buffer_new(task, 2 * sizeof(uint32_t));
    shared_radix_init(&fix->narrow, task, (ocl_problem){PB_U32, problem.pairs, .count = count}, 1);
    if (segments > 1) {
        fix->wide_keys = ocl_buffer_new(task, count * sizeof(uint64_t));
        shared_radix_init(&fix->wide, task, (ocl_problem){PB_U64, problem.pairs, .count = count},
                          1);
    }
}

static bool sort_fixed_keys(const fix_ocl *fix, ocl_items items, cl_mem offsets) {
    ocl_task *task = fix->task;
    const size_t count = fix->problem.count;
    const size_t tiles = divide_up(count, fix->tile);
    uint32_t range[2] = {UINT32_MAX, 0};
    ocl_clear(task, fix->range, sizeof range);
    OCL_LAUNCH(task, fix->find_range, tiles, ARG_BUFFER(items.keys), ARG_U32(count),
               ARG_BUFFER(fix->range));
    ocl_fetch(task, fix->range, range, sizeof range);
    const uint32_t least = ~range[0];
    const uint32_t bits = bit_length(range[1] - least);
    const uint32_t fixed_bits = bits + log2_up(fix->segments);
    const bool widens = fixed_bits > 32;

    OCL_LAUNCH(task, fix->fix, tiles, ARG_BUFFER(items.keys), ARG_BUFFER(fix->wide_keys),
               ARG_U32(widens), ARG_BUFFER(offsets), ARG_U32(fix->segments), ARG_U32(count),
               ARG_U32(least), ARG_U32(bits));
    const ocl_items fixed = {widens ? fix->wide_keys : items.keys, items.values};
    const ocl_items sorted =
        radix_ocl_run_bits(widens ? &fix->wide : &fix->narrow, fixed, count, fixed_bits);
    OCL_LAUNCH(task, fix->unfix, tiles, ARG_ITEMS(sorted), ARG_ITEMS(items), ARG_U32(widens),
               ARG_U32(count), ARG_U32(least), ARG_U32(bits));
    return widens;
}

static bool sort_by_two_keys(const fix_ocl *fix, ocl_items items, cl_mem offsets) {
    ocl_task *task = fix->task;
    const size_t count = fix->problem.count;
    const size_t tiles = divide_up(count, fix->tile);
    const ocl_items numbered = {items.keys, fix->positions};
    OCL_LAUNCH(task, fix->number, tiles, ARG_ITEMS(items), ARG_ITEMS(fix->saved),
               ARG_BUFFER(fix->positions), ARG_U32(count));
    radix_ocl_run(&fix->by_key, numbered, 0, count);
    OCL_LAUNCH(task, fix->find_segments, tiles, ARG_BUFFER(numbered.values),
               ARG_BUFFER(fix->segment_numbers), ARG_BUFFER(offsets), ARG_U32(fix->segments),
               ARG_U32(count));
    const ocl_items sorted =
        radix_ocl_run_bits(&fix->narrow, (ocl_items){fix->segment_numbers, numbered.values}, count,
                           log2_up(fix->segments));
    OCL_LAUNCH(task, fix->gather, tiles, ARG_ITEMS(fix->saved), ARG_ITEMS(items),
               ARG_BUFFER(sorted.values), ARG_U32(count));
    return fix->segments > 1;
}

bool fix_ocl_run(const fix_ocl *fix, ocl_items items, cl_mem offsets) {
    return (needs_second_key(fix->problem) ? sort_by_two_keys : sort_fixed_keys)(fix, items,
                                                                                 offsets);
}
