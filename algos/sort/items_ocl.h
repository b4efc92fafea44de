/* Keys and values on a device, and the programs that work on them. */
#ifndef ALGOS_SORT_ITEMS_OCL_H
#define ALGOS_SORT_ITEMS_OCL_H

#include "algos/runtime/ocl_task.h"
#include "algos/sort/keys.h"

/* `values` is a null buffer for keys alone. */
typedef struct {
    ocl_buffer keys, values;
} ocl_items;

#define ARG_ITEMS(items) ARG_BUFFER((items).keys), ARG_BUFFER((items).values)

static inline size_t ocl_items_bytes(sort_shape shape) {
    return shape.count * (key_bytes(shape.type) + (shape.pairs ? sizeof(uint32_t) : 0));
}

ocl_items ocl_items_new(ocl_task *task, sort_shape shape);

static inline void ocl_items_swap(ocl_items *a, ocl_items *b) {
    const ocl_items first = *a;
    *a = *b;
    *b = first;
}

/* Builds `files` after kernels/sort/items.cl, with TILE and further `defines`. */
cl_program ocl_build_for_items(ocl_task *task, sort_shape shape, size_t tile, const char *defines,
                               const char *const *files);

#define NETWORK_FILES "kernels/sort/network.cl", "kernels/sort/network_cpu.cl"

/* How many items a work-group sorts or merges in local memory: a power of two. */
size_t ocl_network_tile(const ocl_task *task, sort_shape shape);

#endif
