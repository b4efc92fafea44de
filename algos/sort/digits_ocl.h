/* The digit passes of kernels/sort/digits.cl, which every radix sort on a device is made of. */
#ifndef ALGOS_SORT_DIGITS_OCL_H
#define ALGOS_SORT_DIGITS_OCL_H

#include "algos/sort/items_ocl.h"

enum { NARROWEST_DIGIT_BITS = 4 };

typedef struct {
    uint32_t bits; /* of a digit */
    size_t tile;   /* the keys that a work-group takes at a time */
} ocl_digits;

/* The GPU shape's sizes: as near to these as the task's present groups allow. Where there is room,
 * a work-item takes more than `per_item` keys. */
ocl_digits ocl_gpu_digits(ocl_task *task, pb_type type, size_t bits, size_t per_item);

#endif
