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

/* Builds `files` after warp.cl and items.cl, with TILE and further `defines`. */
cl_program ocl_build_for_items(ocl_task *task, ocl_problem problem, size_t tile,
                               const char *defines, const char *const *files);

#define NETWORK_FILES                                                                              \
    "kernels/sort/network.cl", "kernels/sort/network_cpu.cl", "kernels/sort/network_gpu.cl"

/* How many items a work-group sorts or merges in local memory: a power of two. */
size_t ocl_network_tile(const ocl_task *task, ocl_problem problem);

/* The same for kernels that keep little else in local memory or in registers. */
size_t ocl_largest_tile(const ocl_task *task, ocl_problem problem);

/* Whether a group has 48 KiB of local memory, and a work-item over a hundred registers. */
bool ocl_has_room(const ocl_task *task);

#endif
