/* How much memory and how many CPUs this process may take, and what it takes now. */
#ifndef CLI_MACHINE_CAPACITY_H
#define CLI_MACHINE_CAPACITY_H

#include "datasets/support/base.h"

/* The least that the system, each enclosing cgroup (v1 or v2) and the process's limits leave. */
size_t memory_available(void);

/* OMP_NUM_THREADS, or else the allowed CPUs within each enclosing cgroup's quota. */
size_t default_threads(void);

/* The system's and the cgroups' part in those two, reading /proc and /sys below `root`. A quota is
 * in whole CPUs, at least one, and SIZE_MAX if there is none. */
size_t memory_available_under(const char *root);
size_t cpu_quota_under(const char *root);

/* The most bytes that were resident since the restart, less those of mapped files. The restart
 * gives the bytes that are resident now, or NaN if the kernel cannot do it. */
double resident_restart_peak(void);
double resident_peak(void);

#endif
