#include "cli/machine/counters.h"

#include "cli/base/proc.h"

#include <errno.h>
#include <glob.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static const struct {
    const char *name;
    uint32_t type, event;
} kinds[COUNTER_COUNT] = {{"cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES},
                          {"instructions", PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS},
                          {"cache_misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES},
                          {"branch_misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES},
                          {"page_faults", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS}};

enum { PMU_TYPE_SHIFT = 32 }; /* where a hardware event's `config` names its PMU */

/* Only a core's PMU has the file `cpus`. The others have `cpumask`. */
size_t core_pmus_under(const char *root, uint64_t types[MAX_PMUS]) {
    glob_t found = {0};
    glob(interned("%s/sys/bus/event_source/devices/*/cpus", root), 0, NULL, &found);
    size_t count = 0;
    for (size_t i = 0; i < min_size(found.gl_pathc, MAX_PMUS); i++) {
        const char *path = found.gl_pathv[i];
        const char *type =
            system_value(interned("%.*stype", (int)(basename(path) - path), path), "");
        if (type)
            types[count++] = strtoull(type, NULL, 10);
    }
    globfree(&found);
    if (count < 2)
        types[0] = 0;
    return max_size(count, 1);
}

counter_reading counter_sum(counter_reading a, counter_reading b) {
    return (counter_reading){a.count + b.count, max_size(a.enabled_ns, b.enabled_ns),
                             a.running_ns + b.running_ns};
}

static int open_counter(size_t kind, uint64_t pmu) {
    const bool is_hardware = kinds[kind].type == PERF_TYPE_HARDWARE;
    struct perf_event_attr wanted = {
        .type = kinds[kind].type,
        .size = sizeof wanted,
        .config = kinds[kind].event | (is_hardware ? pmu << PMU_TYPE_SHIFT : 0),
        .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
        .disabled = 1,
        .inherit = 1,
        .exclude_kernel = 1,
        .exclude_hv = 1};
    return (int)syscall(SYS_perf_event_open, &wanted, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
}

static void close_event(counters *counters, size_t kind) {
    int *descriptors = counters->descriptors[kind];
    for (size_t i = 0; i < counters->pmu_count && descriptors[i] >= 0; i++) {
        close(descriptors[i]);
        descriptors[i] = -1;
    }
}

/* A count that left out one kind of core would be wrong, so an event has all its PMUs or none. It
 * returns an errno, or 0. */
static int open_event(counters *counters, size_t kind) {
    uint64_t pmus[MAX_PMUS];
    counters->pmu_count = core_pmus_under("", pmus);
    int *descriptors =
        memset(counters->descriptors[kind], 0xFF, sizeof counters->descriptors[kind]);
    const size_t count = kinds[kind].type == PERF_TYPE_HARDWARE ? counters->pmu_count : 1;
    for (size_t i = 0; i < count; i++) {
        if ((descriptors[i] = open_counter(kind, pmus[i])) < 0) {
            const int cause = errno;
            close_event(counters, kind);
            return cause;
        }
    }
    return 0;
}

void counters_explain(void) {
    const char *missing = "";
    size_t hardware = 0;
    int cause = 0;
    for (size_t kind = 0; kind < COUNTER_COUNT; kind++) {
        counters trial;
        const int failure = open_event(&trial, kind);
        cause = failure ? failure : cause;
        missing = joined(missing, ", ", failure ? kinds[kind].name : "");
        hardware += !failure && kinds[kind].type == PERF_TYPE_HARDWARE;
        close_event(&trial, kind);
    }
    if (cause)
        fprintf(stderr, "pbench: --counters: %s hardware counters are available, so %s %s: %s\n",
                hardware ? "only some" : "no", "the results lack", missing,
                cause == EACCES || cause == EPERM
                    ? "perf_event is not allowed (see kernel.perf_event_paranoid, or the "
                      "container's seccomp profile)"
                : cause == ENOENT || cause == EOPNOTSUPP || cause == ENODEV
                    ? "this machine does not offer them, as is usual in a virtual one"
                    : strerror(cause));
}

void counters_open(counters *counters) {
    *counters = (struct counters){0};
    for (size_t kind = 0; kind < COUNTER_COUNT; kind++)
        open_event(counters, kind);
}

void counters_switch(bool on) {
    prctl(on ? PR_TASK_PERF_EVENTS_ENABLE : PR_TASK_PERF_EVENTS_DISABLE);
}

params counters_take(counters *counters, double items) {
    params counts = {0};
    for (size_t kind = 0; kind < COUNTER_COUNT; kind++) {
        const counter_reading then = counters->taken[kind];
        counter_reading *now = &counters->taken[kind];
        *now = (counter_reading){0};
        for (size_t i = 0; i < counters->pmu_count; i++) {
            counter_reading own;
            if (read(counters->descriptors[kind][i], &own, sizeof own) == sizeof own)
                *now = counter_sum(*now, own);
        }
        if (items == 0 || now->running_ns == then.running_ns)
            continue;
        /* With too few registers, the kernel lets the counters take turns. */
        const double share = (double)(now->running_ns - then.running_ns) /
                             (double)(now->enabled_ns - then.enabled_ns);
        params_set_real(&counts, kinds[kind].name,
                        (double)(now->count - then.count) / share / items);
    }
    return counts;
}
