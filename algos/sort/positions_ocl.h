/* Sorting items by way of their positions, as kernels/sort/stable.cl describes. */
#ifndef ALGOS_SORT_POSITIONS_OCL_H
#define ALGOS_SORT_POSITIONS_OCL_H

#include "algos/sort/items_ocl.h"

typedef struct {
    ocl_task *task;
    size_t count;
    cl_kernel number, gather;
    ocl_items saved;
    cl_mem positions;
} positions_ocl;

void positions_ocl_init(positions_ocl *order, ocl_task *task, ocl_problem problem);

/* Saves the items, and returns the pairs of keys and positions to sort in their place. */
ocl_items positions_ocl_number(const positions_ocl *order, ocl_items items);

/* Brings the saved items back in the order of `positions`. */
void positions_ocl_gather(const positions_ocl *order, ocl_items items, cl_mem positions);

#endif
