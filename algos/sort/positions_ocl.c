#include "algos/sort/positions_ocl.h"

void positions_ocl_init(positions_ocl *order, ocl_task *task, ocl_problem problem) {
    cl_program program = ocl_build_for_items(task, problem, ocl_network_tile(task, problem), "",
                                             OCL_FILES("kernels/sort/stable.cl"));
    *order = (positions_ocl){task, .count = problem.count};
    order->number = ocl_kernel(task, program, "stable_number");
    order->gather = ocl_kernel(task, program, "stable_gather");
    order->saved = ocl_items_new(task, problem);
    order->positions = ocl_buffer_new(task, problem.count * sizeof(uint32_t));
}

ocl_items positions_ocl_number(const positions_ocl *order, ocl_items items) {
    OCL_LAUNCH(order->task, order->number, ocl_indexed(order->task, order->count), ARG_ITEMS(items),
               ARG_ITEMS(order->saved), ARG_BUFFER(order->positions), ARG_U32(order->count));
    return (ocl_items){items.keys, order->positions};
}

void positions_ocl_gather(const positions_ocl *order, ocl_items items, cl_mem positions) {
    OCL_LAUNCH(order->task, order->gather, ocl_indexed(order->task, order->count),
               ARG_ITEMS(order->saved), ARG_ITEMS(items), ARG_BUFFER(positions),
               ARG_U32(order->count));
}
