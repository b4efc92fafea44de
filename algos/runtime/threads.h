/* How a loop's work is split over threads. Work for one thread never enters the OpenMP runtime,
 * which allocates, and ends the process if it cannot. */
#ifndef ALGOS_RUNTIME_THREADS_H
#define ALGOS_RUNTIME_THREADS_H

#include "algos/runtime/base.h"

/* Whether this thread came through a fork() that may have left its OpenMP threads behind. The
 * runtime would wait for them for ever. */
bool team_is_lost(void);

/* Every run asks this anew, because a plan may be older than a fork(). */
static inline uint32_t usable_threads(uint32_t wanted) {
    return wanted > 1 && team_is_lost() ? 1 : wanted;
}

/* How many of `threads` to use so that each gets at least `grain` of `total`. */
static inline uint32_t threads_for(size_t total, size_t grain, uint32_t threads) {
    return threads == 1 ? 1 : (uint32_t)max_size(min_size(total / grain, threads), 1);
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

/* Runs a statement once for each `part` below `parts`, a thread each. A region has `threads` even
 * if there are fewer parts, since OpenMP ends the threads that a smaller team leaves out, and has
 * to start them again for the next. */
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

/* Runs a statement once for each `task` below `tasks`. A thread that is free takes `batch` more. */
#define FOR_EACH_TASK(threads, tasks, batch, ...)                                                  \
    do {                                                                                           \
        if ((threads) == 1) {                                                                      \
            for (size_t task = 0; task < (tasks); task++) {                                        \
                __VA_ARGS__;                                                                       \
            }                                                                                      \
        } else {                                                                                   \
            PRAGMA(omp parallel for schedule(dynamic, batch) num_threads(threads))                 \
            for (size_t task = 0; task < (tasks); task++) {                                        \
                __VA_ARGS__;                                                                       \
            }                                                                                      \
        }                                                                                          \
    } while (0)

#endif
