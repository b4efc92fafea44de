#include "cli/machine/affinity.h"

#include <omp.h>

static cpu_mask at_start;

static void read_own(cpu_mask *mask) {
    sched_getaffinity(0, sizeof mask->sets, mask->sets);
}

static void note_start(void) {
    read_own(&at_start);
}

/* Only this section runs before the constructors of shared libraries. */
__attribute__((section(".preinit_array"),
               used)) static void (*const before_openmp)(void) = note_start;

const cpu_mask *allowed_cpus(void) {
    return &at_start;
}

void affinity_widen(bool wide) {
    static cpu_mask narrow;
    static bool is_wide;
    if (wide == is_wide)
        return;
    if (wide)
        read_own(&narrow);
    sched_setaffinity(0, sizeof narrow.sets, wide ? at_start.sets : narrow.sets);
    is_wide = wide;
}

uint32_t team_cpus(uint32_t threads, cpu_mask *cpus) {
    uint32_t members = 0;
    *cpus = (cpu_mask){0};
#pragma omp parallel num_threads(threads)
#pragma omp critical
    {
        cpu_mask own = {0};
        read_own(&own);
        CPU_OR_S(sizeof own.sets, cpus->sets, cpus->sets, own.sets);
        members++;
    }
    return members;
}

const char *binding_name(void) {
    static const char *const names[] = {"none", "true", "primary", "close", "spread"};
    return names[min_size((size_t)omp_get_proc_bind(), COUNT_OF(names) - 1)];
}
