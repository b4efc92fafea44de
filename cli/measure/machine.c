#include "cli/measure/machine.h"

#include "cli/measure/child.h"
#include "datasets/support/memory.h"

#include <omp.h>
#include <pbench/algos.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "gcc " __VERSION__
#endif

build_info describe_build(void) {
    return (build_info){PBENCH_VERSION, build_commit, COMPILER, build_flags};
}

/* The rest of the file's first line that starts with `prefix`, or NULL. */
static const char *line_in(const char *path, const char *prefix) {
    FILE *file = fopen(path, "re");
    const char *found = NULL;
    for (char line[512]; file && !found && fgets(line, sizeof line, file);) {
        if (strncmp(line, prefix, strlen(prefix)) != 0)
            continue;
        const char *value = line + strlen(prefix) + strspn(line + strlen(prefix), " \t:=\"");
        found = interned("%.*s", (int)strcspn(value, "\"\n"), value);
    }
    if (file)
        fclose(file);
    return found;
}

const char *cpu_name(void) {
    struct utsname system = {0};
    uname(&system);
    const char *model = line_in("/proc/cpuinfo", "model name"); /* Arm has none */
    return model ? model : intern(system.machine);
}

/* The variables that change how the runtimes place and run work. */
static params describe_environment(void) {
    static const char *const prefixes[] = {"OMP_", "GOMP_", "POCL_", "OCL_ICD_", "PBENCH_"};
    params variables = {0};
    for (char **entry = environ; *entry; entry++) {
        for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
            if (strncmp(*entry, prefixes[i], strlen(prefixes[i])) != 0)
                continue;
            const char *name = interned("%.*s", (int)strcspn(*entry, "="), *entry);
            params_set_text(&variables, name, getenv(name));
        }
    }
    return variables;
}

machine_info describe_machine(const ocl_info *devices, size_t device_count) {
    struct utsname system = {0};
    uname(&system);
    device_info *described = array_new(device_count, sizeof *described);
    for (const ocl_info *info = devices; info < devices + device_count; info++)
        described[info - devices] = (device_info){info->index,         info->name,
                                                  ocl_type_name(info), info->vendor,
                                                  info->platform,      info->version,
                                                  info->driver,        info->compute_units,
                                                  info->memory_bytes,  info->max_buffer_bytes,
                                                  info->local_bytes};
    return (machine_info){
        .host = intern(system.nodename),
        .architecture = intern(system.machine),
        .kernel = intern(system.release),
        .os = line_in("/etc/os-release", "PRETTY_NAME"),
        .cpu = cpu_name(),
        .isa = pb_isa_name(pb_cpu_isa()),
        .cpus = (uint64_t)sysconf(_SC_NPROCESSORS_ONLN),
        .allowed_cpus = (uint64_t)omp_get_num_procs(),
        .caches = {pb_cache_bytes(1), pb_cache_bytes(2), pb_cache_bytes(3)},
        .memory = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE),
        .governor = line_in("/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor", ""),
        .huge_pages = line_in("/sys/kernel/mm/transparent_hugepage/enabled", ""),
        .environment = describe_environment(),
        .devices = {described, device_count}};
}

void machine_free(machine_info *machine) {
    params_free(&machine->environment);
    free(machine->devices.items);
}

typedef struct {
    ocl_info *items;
    size_t count;
} device_list;

static bool find_devices(void *context, pb_error *error) {
    device_list *list = context;
    return ocl_list(&list->items, &list->count, error);
}

static void exchange_devices(channel *channel, void *context) {
    device_list *list = context;
    exchange_bytes(channel, &list->count, sizeof list->count);
    list->items = exchange_array(channel, list->items, list->count, sizeof(ocl_info));
}

ocl_info *list_devices(size_t *count, pb_error *absence) {
    device_list list = {0};
    *count = child_ask("the OpenCL driver", find_devices, exchange_devices, &list, absence)
                 ? list.count
                 : 0;
    return list.items;
}
