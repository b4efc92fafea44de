#include "tests/bench/critical_path.h"

#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MAX_PHASES = 16384, CLOCK_READINGS = 1000 };

typedef struct {
    void (*body)(void *);
    void *data;
} region;

static double seconds[MAX_PHASES][MAX_THREADS];
static double clock_cost; /* which would otherwise count as work that every thread shares */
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
    seconds[phase++][omp_get_thread_num()] = fmax(cpu_seconds() - phase_began - clock_cost, 0);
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

void critical_path_begin(void) {
    memset(seconds, 0, sizeof seconds);
    const double start = cpu_seconds();
    for (size_t i = 0; i < CLOCK_READINGS; i++)
        phase_began = cpu_seconds();
    clock_cost = (phase_began - start) / CLOCK_READINGS;
    phase = 0;
}

path_times critical_path_end(uint32_t repetition) {
    static double least[MAX_PHASES][MAX_THREADS];
    end_phase();
    path_times times = {.phases = phase};
    for (size_t i = 0; i < phase; i++) {
        double longest = 0;
        for (uint32_t t = 0; t < MAX_THREADS; t++) {
            least[i][t] = repetition ? fmin(least[i][t], seconds[i][t]) : seconds[i][t];
            times.total += least[i][t];
            longest = fmax(longest, least[i][t]);
        }
        times.critical += longest;
    }
    return times;
}
