/* The CPUs that the process was given, and those that its threads run on. With OMP_PROC_BIND or
 * OMP_PLACES, OpenMP confines the first thread before main(), and whatever that starts inherits it.
 */
#ifndef CLI_MACHINE_AFFINITY_H
#define CLI_MACHINE_AFFINITY_H

#include "datasets/support/base.h"

#include <sched.h>

enum { MAX_CPUS = 8192 };

typedef struct {
    cpu_set_t sets[MAX_CPUS / CPU_SETSIZE];
} cpu_mask;

static inline bool cpu_mask_has(const cpu_mask *mask, size_t cpu) {
    return CPU_ISSET_S(cpu, sizeof mask->sets, mask->sets);
}

/* As they were when the process started. */
const cpu_mask *allowed_cpus(void);

/* Gives this thread all of those, for a driver's threads or another program to inherit, or takes it
 * back to where OpenMP had put it. */
void affinity_widen(bool wide);

/* Starts an OpenMP team, and gives the CPUs that its members may run on. It returns their number.
 */
uint32_t team_cpus(uint32_t threads, cpu_mask *cpus);

/* OpenMP's policy, such as "spread", or "none". */
const char *binding_name(void);

#endif
