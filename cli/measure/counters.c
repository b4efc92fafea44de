#include "cli/measure/counters.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <stdio.h>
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

static int open_counter(size_t kind) {
    struct perf_event_attr wanted = {.type = kinds[kind].type,
                                     .size = sizeof wanted,
                                     .config = kinds[kind].event,
                                     .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED |
                                                    PERF_FORMAT_TOTAL_TIME_RUNNING,
                                     .disabled = 1,
                                     .inherit = 1,
                                     .exclude_kernel = 1,
                                     .exclude_hv = 1};
    return (int)syscall(SYS_perf_event_open, &wanted, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
}

void counters_explain(void) {
    const char *missing = "";
    size_t hardware = 0;
    int cause = 0;
    for (size_t kind = 0; kind < COUNTER_COUNT; kind++) {
        const int descriptor = open_counter(kind);
        if (descriptor < 0) {
            cause = errno;
            missing = joined(missing, ", ", kinds[kind].name);
        } else {
            hardware += kinds[kind].type == PERF_TYPE_HARDWARE;
            close(descriptor);
        }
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
        counters->descriptors[kind] = open_counter(kind);
}

void counters_switch(bool on) {
    prctl(on ? PR_TASK_PERF_EVENTS_ENABLE : PR_TASK_PERF_EVENTS_DISABLE);
}

params counters_take(counters *counters, double items) {
    params counts = {0};
    for (size_t kind = 0; kind < COUNTER_COUNT; kind++) {
        const struct counter_reading then = counters->taken[kind];
        struct counter_reading *now = &counters->taken[kind];
        if (read(counters->descriptors[kind], now, sizeof *now) < 0 || items == 0 ||
            now->running_ns == then.running_ns)
            continue;
        /* With too few registers, the kernel lets the counters take turns. */
        const double share = (double)(now->running_ns - then.running_ns) /
                             (double)(now->enabled_ns - then.enabled_ns);
        params_set_real(&counts, kinds[kind].name,
                        (double)(now->count - then.count) / share / items);
    }
    return counts;
}
