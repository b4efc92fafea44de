/* A machine and its devices, as a run records them. cli/machine finds these facts out. */
#ifndef CLI_MODEL_HARDWARE_H
#define CLI_MODEL_HARDWARE_H

#include "cli/model/params.h"

/* An OpenCL device. Its texts are interned, and its sizes are in bytes. */
typedef struct {
    uint64_t index;   /* counted across all platforms */
    const char *type; /* "gpu", "cpu" or "accelerator" */
    const char *name, *vendor, *platform, *version, *driver;
    uint64_t compute_units, memory, max_buffer, local_memory;
    /* Files do not keep these. */
    uint64_t cache;
    bool shares_host_memory;
} device_info;
typedef LIST_OF(device_info) device_info_list;

static inline bool device_is_cpu(const device_info *device) {
    return IS_ONE_OF(device->type, "cpu");
}

static inline bool device_is_gpu(const device_info *device) {
    return IS_ONE_OF(device->type, "gpu");
}

typedef struct {
    uint64_t l1d, l2, l3;
} cache_info;

/* Sets of CPUs or nodes are lists, such as "0-3,8". */
typedef struct {
    const char *name, *cpus;
    uint64_t max_mhz;
    cache_info caches;
} core_kind;

typedef struct {
    uint64_t sockets, memory_nodes, cores, threads_per_core;
    LIST_OF(core_kind) core_kinds; /* the slowest first; none if all are alike */
    const char *allowed;           /* the CPUs that the run was given */
    const char *binding;           /* of OpenMP's threads */
} topology_info;

/* What tells apart CPUs of one name. A number that is not known is NaN. On Arm they are the
 * implementer, the part, and 16 × the variant + the revision. */
typedef struct {
    double family, model, stepping;
} cpu_generation;

typedef struct {
    const char *host, *architecture, *kernel, *os, *cpu, *isa;
    cpu_generation generation;
    uint64_t cpus, allowed_cpus;
    cache_info caches;
    topology_info topology;
    uint64_t memory;
    const char *governor, *huge_pages;
    params environment;
    device_info_list devices;
} machine_info;

/* Whether two descriptions may be of one model of CPU: each fact that both of them hold is equal.
 */
bool cpus_agree(const machine_info *a, const machine_info *b);
/* Gives `known` those of these facts that only `other` holds. */
void cpu_learn(machine_info *known, const machine_info *other);

/* Such as "family 25 model 1 stepping 1", or "" if it is not known. */
const char *generation_text(cpu_generation generation);

#endif
