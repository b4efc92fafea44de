/* The copy's settings. host_copy.c says what each one means. */
#ifndef ALGOS_RUNTIME_TUNING_COPY_H
#define ALGOS_RUNTIME_TUNING_COPY_H

#include "algos/runtime/base.h"

typedef struct {
    size_t stream_from_bytes, prefetch_bytes;
    size_t bytes_per_thread;
} copy_tuning;

#endif
