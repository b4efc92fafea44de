/* How much memory this process may still take. */
#ifndef CLI_MEASURE_CAPACITY_H
#define CLI_MEASURE_CAPACITY_H

#include "datasets/support/base.h"

/* The least that the system, each enclosing cgroup (v1 or v2) and the process's limits leave. */
size_t memory_available(void);

/* The same without process limits, reading /proc and /sys below `root`. */
size_t memory_available_under(const char *root);

#endif
