/* Memory to memory, as fast as the CPU can: the ceiling for every other family. */
#ifndef ALGOS_COPY_COPY_H
#define ALGOS_COPY_COPY_H

#include "algos/runtime/cpu.h"

typedef struct {
    isa_set needs;
    /* `to` is aligned to a cache line. `stream` writes around the caches. */
    void (*run)(uint8_t *to, const uint8_t *from, size_t bytes, bool stream, size_t ahead);
} copy_tier;

extern const copy_tier copy_avx512, copy_avx2, copy_neon, copy_scalar;

#endif
