#include "cli/measure/machine.h"

#include "datasets/support/text.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "gcc " __VERSION__
#endif

cJSON *describe_build(void) {
    cJSON *build = cJSON_CreateObject();
    json_set_text(build, "version", PBENCH_VERSION);
    json_set_text(build, "commit", build_commit);
    json_set_text(build, "compiler", COMPILER);
    json_set_text(build, "flags", build_flags);
    return build;
}

/* Copies the rest of the file's first line that starts with `prefix`, if there is one. */
static void set_from_file(cJSON *object, const char *key, const char *path, const char *prefix) {
    FILE *file = fopen(path, "r");
    if (!file)
        return;
    for (char line[512]; fgets(line, sizeof line, file);) {
        if (strncmp(line, prefix, strlen(prefix)) != 0)
            continue;
        char *value = line + strlen(prefix);
        value += strspn(value, " \t:=\"");
        value[strcspn(value, "\"\n")] = '\0';
        json_set_text(object, key, value);
        break;
    }
    fclose(file);
}

static cJSON *describe_device(const ocl_info *info) {
    cJSON *device = cJSON_CreateObject();
    json_set_integer(device, "index", info->index);
    json_set_text(device, "name", info->name);
    json_set_text(device, "type", ocl_type_name(info));
    json_set_text(device, "vendor", info->vendor);
    json_set_text(device, "platform", info->platform);
    json_set_text(device, "version", info->version);
    json_set_text(device, "driver", info->driver);
    json_set_integer(device, "compute_units", info->compute_units);
    json_set_integer(device, "memory", info->memory_bytes);
    json_set_integer(device, "max_buffer", info->max_buffer_bytes);
    json_set_integer(device, "local_memory", info->local_bytes);
    return device;
}

/* The variables that change how the runtimes place and run work. */
static cJSON *describe_environment(void) {
    static const char *const prefixes[] = {"OMP_", "GOMP_", "POCL_", "OCL_ICD_", "PBENCH_"};
    cJSON *variables = cJSON_CreateObject();
    for (char **entry = environ; *entry; entry++) {
        for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
            if (strncmp(*entry, prefixes[i], strlen(prefixes[i])) != 0)
                continue;
            char *name = text_new("%.*s", (int)strcspn(*entry, "="), *entry);
            json_set_text(variables, name, getenv(name));
            free(name);
        }
    }
    return variables;
}

cJSON *describe_machine(const ocl_info *devices, size_t device_count) {
    cJSON *machine = cJSON_CreateObject();
    struct utsname system = {0};
    uname(&system);
    json_set_text(machine, "host", system.nodename);
    json_set_text(machine, "architecture", system.machine);
    json_set_text(machine, "kernel", system.release);
    set_from_file(machine, "os", "/etc/os-release", "PRETTY_NAME");
    json_set_text(machine, "cpu", system.machine); /* Arm's cpuinfo has no model name */
    set_from_file(machine, "cpu", "/proc/cpuinfo", "model name");
    json_set_text(machine, "isa", pb_isa_name(pb_cpu_isa()));
    json_set_integer(machine, "cpus", (uint64_t)sysconf(_SC_NPROCESSORS_ONLN));
    json_set_integer(machine, "allowed_cpus", (uint64_t)omp_get_num_procs());
    cJSON *caches = cJSON_AddObjectToObject(machine, "caches");
    json_set_integer(caches, "l1d", pb_cache_bytes(1));
    json_set_integer(caches, "l2", pb_cache_bytes(2));
    json_set_integer(caches, "l3", pb_cache_bytes(3));
    json_set_integer(machine, "memory",
                     (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE));
    set_from_file(machine, "governor", "/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor", "");
    set_from_file(machine, "huge_pages", "/sys/kernel/mm/transparent_hugepage/enabled", "");
    json_set(machine, "environment", describe_environment());
    cJSON *list = cJSON_AddArrayToObject(machine, "devices");
    for (size_t i = 0; i < device_count; i++)
        cJSON_AddItemToArray(list, describe_device(&devices[i]));
    return machine;
}
