/* The CPU's event counters, through perf_event. They count user code, in the thread that opens them
 * and in every thread that it starts afterwards. */
#ifndef CLI_MACHINE_COUNTERS_H
#define CLI_MACHINE_COUNTERS_H

#include "cli/model/params.h"

enum { COUNTER_COUNT = 5, MAX_PMUS = 8 };

typedef struct {
    uint64_t count, enabled_ns, running_ns;
} counter_reading;

/* Each kind of core has a PMU of its own, which counts only while a thread is on such a core. */
typedef struct counters {
    size_t pmu_count;
    int descriptors[COUNTER_COUNT][MAX_PMUS]; /* -1 for those that the machine lacks */
    counter_reading taken[COUNTER_COUNT];
} counters;

/* Says on standard error which counters this machine lacks, and why. */
void counters_explain(void);

/* They start switched off, and last as long as the process. */
void counters_open(counters *counters);
void counters_switch(bool on);

/* The counts since the last call, by name, each divided by `items`. */
params counters_take(counters *counters, double items);

/* The types of the cores' PMUs, reading /sys below `root`. With one kind of core, it is a single 0.
 */
size_t core_pmus_under(const char *root, uint64_t types[MAX_PMUS]);

/* The readings of one event on several PMUs, as one. */
counter_reading counter_sum(counter_reading a, counter_reading b);

#endif
