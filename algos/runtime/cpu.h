/* What the CPU offers, and how a loop's work is split over its threads. */
#ifndef ALGOS_RUNTIME_CPU_H
#define ALGOS_RUNTIME_CPU_H

#include "algos/runtime/base.h"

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

/* Its end is not after its beginning if they have nothing in common. */
static inline span span_overlap(span a, span b) {
    return (span){max_size(a.begin, b.begin), min_size(a.end, b.end)};
}

#define PRAGMA(text) _Pragma(#text)

/* Runs a statement once for each `part` below `parts`, a thread each. One part costs no call into
 * OpenMP. A region has `threads` even if there are fewer parts, since OpenMP ends the threads that
 * a smaller team leaves out, and has to start them again for the next. */
#define FOR_EACH_PART_AMONG(threads, parts, ...)                                                   \
    do {                                                                                           \
        if ((parts) == 1) {                                                                        \
            const uint32_t part = 0;                                                               \
            __VA_ARGS__;                                                                           \
        } else {                                                                                   \
            PRAGMA(omp parallel for schedule(static) num_threads(threads))                         \
            for (uint32_t part = 0; part < (parts); part++) {                                      \
                __VA_ARGS__;                                                                       \
            }                                                                                      \
        }                                                                                          \
    } while (0)

#define FOR_EACH_PART(parts, ...) FOR_EACH_PART_AMONG(parts, parts, __VA_ARGS__)

/* How many of `threads` to use so that each gets at least `grain` of `total`. */
static inline uint32_t threads_for(size_t total, size_t grain, uint32_t threads) {
    return threads == 1 ? 1 : (uint32_t)max_size(min_size(total / grain, threads), 1);
}

#endif
