/* Splits a peer's single-threaded call over OpenMP threads. */
#ifndef CLI_PLUGINS_PEERS_SHARE_H
#define CLI_PLUGINS_PEERS_SHARE_H

#include "pbench.h"

typedef void (*share_worker)(const pbench_job *job, size_t begin, size_t end);

/* Gives each thread an even share of [0, total), cut at multiples of `grain`. */
static inline void share_run(const pbench_job *job, size_t total, size_t grain, share_worker work) {
    const size_t parts = job->threads;
    if (parts == 1) {
        work(job, 0, total);
        return;
    }
    const size_t grains = total / grain;
#pragma omp parallel for schedule(static) num_threads(job->threads)
    for (size_t part = 0; part < parts; part++)
        work(job, grains * part / parts * grain,
             part + 1 == parts ? total : grains * (part + 1) / parts * grain);
}

#endif
