#include "algos/runtime/caches.h"

#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ATTRIBUTE_BYTES = 32, MAX_CPUS = 8192 };

/* Where there are two kinds of core, this thread may be confined to either. */
static size_t first_allowed_cpu(void) {
    cpu_set_t allowed[MAX_CPUS / CPU_SETSIZE];
    size_t cpu = 0;
    if (sched_getaffinity(0, sizeof allowed, allowed) == 0) {
        while (!CPU_ISSET_S(cpu, sizeof allowed, allowed))
            cpu++;
    }
    return cpu;
}

/* It allocates nothing, so a moment without memory cannot leave wrong sizes for good. */
static bool read_cache_attribute(size_t cpu, uint32_t index, const char *name,
                                 char text[ATTRIBUTE_BYTES]) {
    char path[96];
    snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu%zu/cache/index%u/%s", cpu, index,
             name);
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    const bool ok = read(file, memset(text, 0, ATTRIBUTE_BYTES), ATTRIBUTE_BYTES - 1) > 0;
    close(file);
    return ok;
}

/* sysconf() is no use here: on chiplet CPUs it adds up caches that one core cannot reach. */
static size_t read_cache_bytes(size_t cpu, uint32_t level) {
    char text[ATTRIBUTE_BYTES];
    for (uint32_t index = 0; read_cache_attribute(cpu, index, "level", text); index++) {
        if (strtoul(text, NULL, 10) == level && read_cache_attribute(cpu, index, "type", text) &&
            strcmp(text, "Instruction\n") != 0 && read_cache_attribute(cpu, index, "size", text))
            return strtoul(text, NULL, 10) * KIB;
    }
    return 0;
}

cache_sizes read_cache_sizes(void) {
    const size_t cpu = first_allowed_cpu();
    const size_t l1 = read_cache_bytes(cpu, 1);
    const size_t l2 = read_cache_bytes(cpu, 2);
    const size_t l3 = read_cache_bytes(cpu, 3);
    return (cache_sizes){.reported_bytes = {l1, l2, l3},
                         .l1_bytes = l1 ? l1 : 32 * KIB,
                         .l2_bytes = l2 ? l2 : 512 * KIB,
                         .last_bytes = l2 || l3 ? max_size(l2, l3) : 16 * MIB};
}
