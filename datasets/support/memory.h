/* Allocation. Data buffers may fail and say so; bookkeeping is assumed to fit. */
#ifndef DATASETS_SUPPORT_MEMORY_H
#define DATASETS_SUPPORT_MEMORY_H

#include "datasets/support/error.h"

/* Uninitialised and page-aligned, on huge pages when large. NULL with ERROR_CAPACITY on failure.
 * Release it with free(). */
void *buffer_new(size_t bytes, error_info *error);

/* For small allocations: ends the program with status 1 if `allocation` is NULL. */
void *must(void *allocation) __attribute__((returns_nonnull));

/* A zeroed bookkeeping array; never NULL. */
void *array_new(size_t count, size_t item_bytes) __attribute__((returns_nonnull));

/* Makes room for item number `count` in an array that has only ever grown through this call. */
void *array_grow(void *items, size_t count, size_t item_bytes) __attribute__((returns_nonnull));

#endif
