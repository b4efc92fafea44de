#include "cli/machine/capacity.h"

#include "cli/base/lookup.h"
#include "cli/base/proc.h"

#include <malloc.h>
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

static size_t remaining(size_t limit, size_t used) {
    return limit - min_size(limit, used);
}

static size_t memory_in_group(const char *group, bool version_1) {
    const size_t used = remaining(
        system_number(group, version_1 ? "memory.usage_in_bytes" : "memory.current", "", 0),
        system_number(group, "memory.stat", version_1 ? "total_inactive_file " : "inactive_file ",
                      0));
    /* Past memory.high a process is not killed, but is slowed down beyond any use. */
    const size_t limit = version_1 ? system_number(group, "memory.limit_in_bytes", "", SIZE_MAX)
                                   : min_size(system_number(group, "memory.max", "", SIZE_MAX),
                                              system_number(group, "memory.high", "", SIZE_MAX));
    return remaining(limit, used);
}

/* Rounded down, since a thread that is throttled holds up all the others. */
static size_t cpus_in_group(const char *group, bool version_1) {
    const size_t quota = system_number(group, version_1 ? "cpu.cfs_quota_us" : "cpu.max", "", 0);
    const size_t period = version_1 ? system_number(group, "cpu.cfs_period_us", "", 0)
                                    : system_number(group, "cpu.max", interned("%zu ", quota), 0);
    return quota && period ? max_size(quota / period, 1) : SIZE_MAX;
}

/* Walks from each of the process's groups up to the mount point, which in a container is the
 * container's own group. */
static size_t least_in_groups(const char *root, const char *controller,
                              size_t (*allowed)(const char *group, bool version_1)) {
    size_t least = SIZE_MAX;
    FILE *file = fopen(interned("%s/proc/self/cgroup", root), "re");
    for (char line[4096]; file && fgets(line, sizeof line, file);) {
        char *group = line;
        line[strcspn(line, "\n")] = '\0';
        strsep(&group, ":");
        char *names = strsep(&group, ":");
        const bool version_1 = names && *names;
        bool applies = !version_1;
        while (names)
            applies |= strcmp(strsep(&names, ","), controller) == 0;
        for (char *end = group ? strchr(group, 0) : NULL; applies && end;
             end = strrchr(group, '/')) {
            *end = '\0';
            const char *path =
                interned("%s/sys/fs/cgroup/%s%s", root, version_1 ? controller : "", group);
            least = min_size(least, allowed(path, version_1));
        }
    }
    if (file)
        fclose(file);
    return least;
}

size_t memory_available_under(const char *root) {
    return min_size(system_number(root, "proc/meminfo", "MemAvailable:", SIZE_MAX),
                    least_in_groups(root, "memory", memory_in_group));
}

size_t cpu_quota_under(const char *root) {
    return least_in_groups(root, "cpu", cpus_in_group);
}

static size_t limit_room(int resource, const char *usage_key) {
    struct rlimit limit;
    if (getrlimit((__rlimit_resource_t)resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return SIZE_MAX;
    return remaining(limit.rlim_cur, process_status(usage_key));
}

size_t memory_available(void) {
    return min_size(memory_available_under(""),
                    min_size(limit_room(RLIMIT_AS, "VmSize:"), limit_room(RLIMIT_DATA, "VmData:")));
}

size_t default_threads(void) {
    const char *asked = getenv("OMP_NUM_THREADS");
    return min_size(min_size((size_t)omp_get_max_threads(), (size_t)omp_get_thread_limit()),
                    asked && *asked ? SIZE_MAX : cpu_quota_under(""));
}

double resident_peak(void) {
    return (double)remaining(process_status("VmHWM:"), process_status("RssFile:"));
}

double resident_restart_peak(void) {
    malloc_trim(0); /* or memory that is free but resident would be reused unseen */
    FILE *file = fopen("/proc/self/clear_refs", "we");
    const bool written = file && fputs("5", file) >= 0;
    return file && fclose(file) == 0 && written ? resident_peak() : NAN;
}
