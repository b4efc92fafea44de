#include "cli/machine/machine.h"

#include "cli/base/child.h"
#include "cli/base/proc.h"
#include "cli/machine/topology.h"
#include "datasets/support/text.h"

#include <ctype.h>
#include <math.h>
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

const char *cpu_name(void) {
    struct utsname system = {0};
    uname(&system);
    const char *model = system_value("/proc/cpuinfo", "model name"); /* Arm has none */
    return model ? model : intern(system.machine);
}

static double cpu_number(const char *key) {
    const char *text = system_value("/proc/cpuinfo", key);
    return text && isdigit((unsigned char)*text) ? strtod(text, NULL) : NAN;
}

cpu_generation this_cpu_generation(void) {
    if (!isnan(cpu_number("CPU implementer")))
        return (cpu_generation){cpu_number("CPU implementer"), cpu_number("CPU part"),
                                16 * cpu_number("CPU variant") + cpu_number("CPU revision")};
    return (cpu_generation){cpu_number("cpu family"), cpu_number("model\t"),
                            cpu_number("stepping")};
}

/* The variables that change how the runtimes place and run work. */
static params describe_environment(void) {
    static const char *const prefixes[] = {"OMP_", "GOMP_", "POCL_", "OCL_ICD_", "PBENCH_"};
    params variables = {0};
    for (char **entry = environ; *entry; entry++) {
        for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
            if (!starts_with(*entry, prefixes[i]))
                continue;
            const char *name = interned("%.*s", (int)strcspn(*entry, "="), *entry);
            params_set_text(&variables, name, getenv(name));
        }
    }
    return variables;
}

machine_info describe_machine(device_info_list devices) {
    struct utsname system = {0};
    uname(&system);
    const topology_info topology = describe_topology();
    const char *first_cpu =
        interned("/sys/devices/system/cpu/cpu%lu", strtoul(topology.allowed, NULL, 10));
    return (machine_info){
        .host = intern(system.nodename),
        .architecture = intern(system.machine),
        .kernel = intern(system.release),
        .os = system_value("/etc/os-release", "PRETTY_NAME"),
        .cpu = cpu_name(),
        .isa = intern(pb_isa_name(pb_cpu_isa())),
        .generation = this_cpu_generation(),
        .cpus = (uint64_t)sysconf(_SC_NPROCESSORS_ONLN),
        .allowed_cpus = (uint64_t)omp_get_num_procs(),
        .caches = {pb_cache_bytes(1), pb_cache_bytes(2), pb_cache_bytes(3)},
        .topology = topology,
        .memory = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE),
        .governor = system_value(joined(first_cpu, "/", "cpufreq/scaling_governor"), ""),
        .huge_pages = system_value("/sys/kernel/mm/transparent_hugepage/enabled", ""),
        .environment = describe_environment(),
        .devices = devices};
}

static bool find_devices(void *list, error_info *error) {
    *error->message = '\0';
    const bool found = ocl_list(list, error);
    if (found && *error->message)
        fprintf(stderr, "pbench: %s\n", error->message);
    return found;
}

static void exchange_devices(channel *channel, void *context) {
    device_info_list *list = context;
    exchange_bytes(channel, &list->count, sizeof list->count);
    list->items = exchange_array(channel, list->items, list->count, sizeof(device_info));
    FOR_EACH_REF (device, *list)
        EXCHANGE_TEXTS(channel, &device->type, &device->name, &device->vendor, &device->platform,
                       &device->version, &device->driver);
}

device_info_list list_devices(error_info *absence) {
    device_info_list list = {0};
    return child_ask("the OpenCL driver", find_devices, exchange_devices, &list, absence)
               ? list
               : (device_info_list){0};
}
