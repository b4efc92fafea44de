#include "cli/measure/capacity.h"

#include "datasets/support/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

typedef struct {
    const char *mount, *limit, *usage, *reclaimable;
} cgroup_files;

static const cgroup_files version_1 = {"/sys/fs/cgroup/memory", "memory.limit_in_bytes",
                                       "memory.usage_in_bytes", "total_inactive_file "};
static const cgroup_files version_2 = {"/sys/fs/cgroup", "memory.max", "memory.current",
                                       "inactive_file "};

/* The number on the first line that starts with `key`, or `otherwise`. */
static size_t read_number(const char *directory, const char *name, const char *key,
                          size_t otherwise) {
    char *path = text_new("%s/%s", directory, name);
    FILE *file = fopen(path, "r");
    free(path);
    if (!file)
        return otherwise;
    size_t value = otherwise;
    for (char line[256]; fgets(line, sizeof line, file);) {
        if (strncmp(line, key, strlen(key)) != 0)
            continue;
        const char *number = line + strlen(key) + strspn(line + strlen(key), " \t");
        if (isdigit((unsigned char)*number))
            value = strtoull(number, NULL, 10) * (strstr(number, "kB") ? KIB : 1);
        break;
    }
    fclose(file);
    return value;
}

static size_t remaining(size_t limit, size_t used) {
    return limit - min_size(limit, used);
}

/* Walks up to the mount point, which in a container is the container's own group. */
static size_t cgroup_room(const char *root, const cgroup_files *files, char *group) {
    size_t room = SIZE_MAX;
    for (;;) {
        char *directory = text_new("%s%s%s", root, files->mount, group);
        const size_t used = remaining(read_number(directory, files->usage, "", 0),
                                      read_number(directory, "memory.stat", files->reclaimable, 0));
        room = min_size(room, remaining(read_number(directory, files->limit, "", SIZE_MAX), used));
        free(directory);
        char *slash = strrchr(group, '/');
        if (!slash)
            return room;
        *slash = '\0';
    }
}

size_t memory_available_under(const char *root) {
    size_t room = read_number(root, "proc/meminfo", "MemAvailable:", SIZE_MAX);
    char *path = text_new("%s/proc/self/cgroup", root);
    FILE *file = fopen(path, "r");
    free(path);
    if (!file)
        return room;
    for (char line[4096]; fgets(line, sizeof line, file);) {
        char *group = line;
        line[strcspn(line, "\n")] = '\0';
        strsep(&group, ":");
        const char *controllers = strsep(&group, ":");
        if (group && (!*controllers || strstr(controllers, "memory")))
            room = min_size(room, cgroup_room(root, *controllers ? &version_1 : &version_2, group));
    }
    fclose(file);
    return room;
}

static size_t limit_room(int resource, const char *usage_key) {
    struct rlimit limit;
    if (getrlimit((__rlimit_resource_t)resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return SIZE_MAX;
    return remaining(limit.rlim_cur, read_number("/proc/self", "status", usage_key, 0));
}

size_t memory_available(void) {
    return min_size(memory_available_under(""),
                    min_size(limit_room(RLIMIT_AS, "VmSize:"), limit_room(RLIMIT_DATA, "VmData:")));
}
