/* Splitting a loop of the program over threads. */
#ifndef DATASETS_SUPPORT_PARALLEL_H
#define DATASETS_SUPPORT_PARALLEL_H

#include "datasets/support/base.h"

typedef struct {
    size_t begin, end;
} span;

/* Share number `part` of [0, total), cut at multiples of `grain`. The last takes what is left. */
static inline span span_share(size_t total, size_t grain, size_t part, size_t parts) {
    const size_t begin = total / grain * part / parts * grain;
    const size_t next = total / grain * (part + 1) / parts * grain;
    return (span){begin, part + 1 < parts ? next : total};
}

/* How many of `threads` to use so that each gets at least `grain` of `total`. */
static inline uint32_t threads_for(size_t total, size_t grain, uint32_t threads) {
    return total < grain ? 1 : (uint32_t)min_size(threads, total / grain);
}

#define PRAGMA(text) _Pragma(#text)

/* Runs a statement once for each `part` below `parts`, a thread each. */
#define FOR_EACH_PART(parts, ...)                                                                  \
    PRAGMA(omp parallel for schedule(static) num_threads(parts))                                   \
    for (uint32_t part = 0; part < (parts); part++) {                                              \
        __VA_ARGS__;                                                                               \
    }

#endif
