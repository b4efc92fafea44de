/* The CPU's event counters, through perf_event. They count user code, in the thread that opens them
 * and in every thread that it starts afterwards. */
#ifndef CLI_MEASURE_COUNTERS_H
#define CLI_MEASURE_COUNTERS_H

#include "cli/measure/params.h"

enum { COUNTER_COUNT = 5 };

typedef struct counters {
    int descriptors[COUNTER_COUNT]; /* -1 for those that the machine lacks */
    struct counter_reading {
        uint64_t count, enabled_ns, running_ns;
    } taken[COUNTER_COUNT];
} counters;

/* Says on standard error which counters this machine lacks, and why. */
void counters_explain(void);

/* They start switched off, and last as long as the process. */
void counters_open(counters *counters);
void counters_switch(bool on);

/* The counts since the last call, by name, each divided by `items`. */
params counters_take(counters *counters, double items);

#endif
