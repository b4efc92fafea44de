/* What the CPU offers. */
#ifndef ALGOS_RUNTIME_CPU_H
#define ALGOS_RUNTIME_CPU_H

#include "algos/runtime/threads.h"

/* A set of these bits. A tier runs when the set holds every bit that the tier needs. */
typedef uint32_t isa_set;
enum {
    ISA_AVX2 = PB_ISA_AVX2,
    ISA_AVX512 = PB_ISA_AVX512,
    ISA_GFNI = PB_ISA_GFNI,
    ISA_NEON = PB_ISA_NEON,
};

/* What the CPU has and the options allow. */
isa_set allowed_isa(const pb_options *options);

static inline bool isa_has(isa_set set, isa_set needed) {
    return (set & needed) == needed;
}

#endif
