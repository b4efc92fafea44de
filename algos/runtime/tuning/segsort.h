/* The segmented sorts' own settings. host_segsort.c says what each one means. */
#ifndef ALGOS_RUNTIME_TUNING_SEGSORT_H
#define ALGOS_RUNTIME_TUNING_SEGSORT_H

#include "algos/runtime/base.h"

typedef struct {
    size_t longest_binned, radix_from, merge_tile;
    size_t shared_from, batches_per_thread, lightest_batch;
} segsort_tuning;

#endif
