/* Keys and values on a device, and the programs that work on them. */
#ifndef ALGOS_SORT_ITEMS_OCL_H
#define ALGOS_SORT_ITEMS_OCL_H

#include "algos/device/device.h"
#include "algos/sort/keys.h"

/* What a sort on a device is built for. */
typedef struct {
    pb_type type;
    bool pairs; /* each key has a 32-bit value */
    size_t count;
    bool stable, descending;
} ocl_problem;

/* `values` is a null buffer for keys alone. */
typedef struct {
    cl_mem keys, values;
} ocl_items;

#define ARG_ITEMS(items) ARG_BUFFER((items).keys), ARG_BUFFER((items).values)

static inline size_t ocl_items_bytes(ocl_problem problem) {
    return problem.count * (pb_type_bytes(problem.type) + (problem.pairs ? sizeof(uint32_t) : 0));
}

/* Adds the order that the options ask for. Integers without values are sorted stably by any method,
 * so `stable` stays false for them. */
ocl_problem ocl_problem_ordered(ocl_problem problem, const pb_options *options);

/* Checks the arguments of a public call. */
pb_status ocl_problem_check(ocl_problem problem);

/* ocl_run_begin() for the items and one `other` buffer, which may have no bytes. */
pb_status ocl_items_begin(ocl_task *task, ocl_problem problem, ocl_items *items, ocl_operand other);

void ocl_items_copy(ocl_task *task, ocl_problem problem, ocl_items to, size_t to_first,
                    ocl_items from, size_t from_first);

ocl_items ocl_items_new(ocl_task *task, ocl_problem problem);

static inline void ocl_items_swap(ocl_items *a, ocl_items *b) {
    const ocl_items first = *a;
    *a = *b;
    *b = first;
}

/* Builds `files` after the formatted definitions, warp.cl and items.cl. */
cl_program ocl_build_for_items(ocl_task *task, ocl_problem problem, const char *const *files,
                               const char *format, ...) PRINTF_LIKE(4, 5);

#define NETWORK_FILES                                                                              \
    "kernels/sort/network.cl", "kernels/sort/network_cpu.cl", "kernels/sort/network_gpu.cl"

/* In registers and local memory, a pair is two words as wide as its key. */
static inline size_t ocl_item_bytes(ocl_problem problem) {
    return pb_type_bytes(problem.type) * (problem.pairs ? 2 : 1);
}

/* The tiles that a group sorts or merges in local memory are powers of two, and at least 8. */

/* In the CPU shape, it is `wanted`, or half of that for items of 16 bytes. */
size_t ocl_cpu_tile(const ocl_task *task, size_t item_bytes, size_t wanted);

/* In the GPU shape, it has `per_item` cells of `cell_bytes` for each work-item. The kernel keeps
 * `besides` in local memory too. */
size_t ocl_gpu_tile(ocl_task *task, size_t cell_bytes, size_t per_item, ocl_local_use besides);

/* How many items a work-item of a network holds in `bytes` of registers, or in twice as many where
 * there is room. */
size_t ocl_held_items(const ocl_task *task, size_t item_bytes, size_t bytes);

/* How many a work-item merges at a time: `wanted`, or half of that for items of 16 bytes. */
size_t ocl_merged_items(size_t item_bytes, size_t wanted);

#endif
