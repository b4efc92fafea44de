#ifndef ALGOS_SORT_BITONIC_H
#define ALGOS_SORT_BITONIC_H

#include "algos/sort/sorter.h"

/* Sorts any number of keys in place, with their values unless those are NULL. */
void bitonic_sort(const sorter *sorter, void *keys, uint32_t *values, size_t count);

#endif
