/* Bounds the hybrid sort's speed-up on more threads than the machine has cores.
 *
 * The linker wraps libgomp's regions and barriers. Each thread's CPU time is taken between them,
 * and the bound is the total divided by the sum of each phase's longest. It shows serial work and
 * uneven shares, but not what memory or the barriers themselves would cost. Run it with
 * OMP_WAIT_POLICY=passive, so that waiting takes no CPU time. */
#include "datasets/keys.h"

#include <math.h>
#include <omp.h>
#include <pbench/algos.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { COUNT = 1 << 24, MAX_THREADS = 64, MAX_PHASES = 4096, REPETITIONS = 3 };

typedef struct {
    void (*body)(void *);
    void *data;
} region;

static double seconds[MAX_PHASES][MAX_THREADS];
static _Thread_local size_t phase;
static _Thread_local double phase_began;

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void end_phase(void) {
    if (phase == MAX_PHASES)
        abort();
    seconds[phase++][omp_get_thread_num()] = cpu_seconds() - phase_began;
}

void __real_GOMP_barrier(void);
void __wrap_GOMP_barrier(void);
void __real_GOMP_parallel(void (*body)(void *), void *data, uint32_t threads, uint32_t flags);
void __wrap_GOMP_parallel(void (*body)(void *), void *data, uint32_t threads, uint32_t flags);

void __wrap_GOMP_barrier(void) {
    end_phase();
    __real_GOMP_barrier();
    phase_began = cpu_seconds();
}

static size_t region_phase;

static void run_region(void *argument) {
    const region *wrapped = argument;
    phase = region_phase;
    phase_began = cpu_seconds();
    wrapped->body(wrapped->data);
    end_phase();
}

void __wrap_GOMP_parallel(void (*body)(void *), void *data, uint32_t threads, uint32_t flags) {
    end_phase();
    region_phase = phase;
    __real_GOMP_parallel(run_region, &(region){body, data}, threads, flags);
    phase_began = cpu_seconds();
}

/* A thread's time in a phase is its least over the repetitions, which leaves out interruptions. */
static double bound(uint32_t *keys, key_distribution distribution, uint32_t threads) {
    static double least[MAX_PHASES][MAX_THREADS];
    pb_sort_plan *plan = NULL;
    if (pb_sort_plan_new(PB_U32, PB_KEYS_ONLY, COUNT, &(pb_options){.threads = threads}, &plan))
        abort();
    void *workspace = pb_workspace_new(pb_sort_workspace(plan));
    for (uint32_t repetition = 0; repetition <= REPETITIONS; repetition++) {
        keys_generate(keys, COUNT, KEY_U32, distribution, 0, 1);
        memset(seconds, 0, sizeof seconds);
        phase = 0;
        phase_began = cpu_seconds();
        if (pb_sort_run(plan, keys, NULL, COUNT, workspace, pb_sort_workspace(plan)))
            abort();
        end_phase();
        for (size_t i = 0; i < phase; i++) {
            for (uint32_t t = 0; t < threads; t++)
                least[i][t] = repetition ? fmin(least[i][t], seconds[i][t]) : seconds[i][t];
        }
        for (size_t i = 1; i < COUNT; i++) {
            if (keys[i - 1] > keys[i])
                abort();
        }
    }
    double total = 0;
    double critical = 0;
    for (size_t i = 0; i < phase; i++) {
        double longest = 0;
        for (uint32_t t = 0; t < threads; t++) {
            total += least[i][t];
            longest = fmax(longest, least[i][t]);
        }
        critical += longest;
    }
    free(workspace);
    pb_sort_plan_free(plan);
    return total / critical;
}

int main(void) {
    const key_distribution distributions[] = {DIST_UNIFORM, DIST_ZIPF_HASHED, DIST_EXPONENTIAL,
                                              DIST_FEW_HASHED, DIST_MOSTLY_ZERO};
    uint32_t *keys = pb_workspace_new(COUNT * sizeof *keys);
    if (!keys)
        return 1;
    puts("\n| Speed-up bound of `radix`, 16M u32 keys | 32 threads | 64 threads |\n|---|---|---|");
    for (size_t i = 0; i < sizeof distributions / sizeof *distributions; i++) {
        const double fewer = bound(keys, distributions[i], MAX_THREADS / 2);
        printf("| `%s` | %.1f | %.1f |\n", distribution_names[distributions[i]], fewer,
               bound(keys, distributions[i], MAX_THREADS));
    }
    free(keys);
    return 0;
}
