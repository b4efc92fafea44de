/* What the CPU offers, and how a loop's work is split over its threads. */
#ifndef ALGOS_RUNTIME_CPU_H
#define ALGOS_RUNTIME_CPU_H

#include "algos/runtime/base.h"

/* A set of these bits. A tier runs when the set holds every bit that the tier needs. */
typedef uint32_t isa_set;
enum {
    ISA_AVX2 = 1 << 0,   /* with BMI2 and POPCNT */
    ISA_AVX512 = 1 << 1, /* F, BW, DQ and VL */
    ISA_GFNI = 1 << 2,
    ISA_NEON = 1 << 3,
};

isa_set cpu_features(void);

/* The widest tier within a set, such as "avx512-gfni". */
const char *isa_name(isa_set set);

static inline bool isa_has(isa_set set, isa_set needed) {
    return (set & needed) == needed;
}

/* The data cache at level 1, 2 or 3 as one core sees it; 0 if the system does not say. */
size_t cpu_cache_bytes(uint32_t level);

/* The last cache level, or a typical size if the system does not say. */
size_t cpu_last_cache_bytes(void);

/* Whether a job that touches `footprint` bytes should write around the caches. */
bool cpu_should_stream(size_t footprint);

typedef struct {
    size_t begin, end;
} span;

/* Share number `part` of [0, total). Shares start on multiples of `grain`, and each is either empty
 * or at least min(grain, total) long. */
static inline span span_share(size_t total, size_t grain, size_t part, size_t parts) {
    const size_t grains = total / grain;
    return (span){grains * part / parts * grain,
                  part + 1 == parts ? total : grains * (part + 1) / parts * grain};
}

#define PRAGMA(text) _Pragma(#text)

/* Runs a statement once for each `part` below `parts`, a thread each. One part costs no call into
 * OpenMP. */
#define FOR_EACH_PART(parts, ...)                                                                  \
    do {                                                                                           \
        if ((parts) == 1) {                                                                        \
            const uint32_t part = 0;                                                               \
            __VA_ARGS__;                                                                           \
        } else {                                                                                   \
            PRAGMA(omp parallel for schedule(static) num_threads(parts))                           \
            for (uint32_t part = 0; part < (parts); part++) {                                      \
                __VA_ARGS__;                                                                       \
            }                                                                                      \
        }                                                                                          \
    } while (0)

/* How many of `threads` to use so that each gets at least `grain` of `total`. */
static inline uint32_t threads_for(size_t total, size_t grain, uint32_t threads) {
    return (uint32_t)max_size(min_size(total / grain, threads), 1);
}

#endif
