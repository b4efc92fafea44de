/* Bounds a parallel job's speed-up on more threads than the machine has cores.
 *
 * The linker wraps libgomp's regions and barriers. Each thread's CPU time is taken between them,
 * and the bound is the total divided by the sum of each phase's longest. It shows serial work and
 * uneven shares, but not what memory or the barriers themselves would cost. Run it with
 * OMP_WAIT_POLICY=passive, so that waiting takes no CPU time. */
#ifndef RESULTS_BENCH_CRITICAL_PATH_H
#define RESULTS_BENCH_CRITICAL_PATH_H

#include <stddef.h>
#include <stdint.h>

enum { MAX_THREADS = 64, REPETITIONS = 4 };

typedef struct {
    double total, critical; /* in seconds */
    size_t phases;
} path_times;

/* Put these round each repetition of the job, from number 0. A thread's time in a phase is its
 * least so far, which leaves out interruptions. */
void critical_path_begin(void);
path_times critical_path_end(uint32_t repetition);

#endif
