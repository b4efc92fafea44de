#include "cli/commands/command.h"

#include "cli/machine/machine.h"
#include "cli/model/result_json.h"
#include "cli/report/grid.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static void print_cpu(const machine_info *machine) {
    printf("CPU: %s\n", joined(machine->cpu, ", ", generation_text(machine->generation)));
    printf("  %" PRIu64 " of %" PRIu64 " CPUs allowed, best tier %s, %s of memory\n",
           machine->allowed_cpus, machine->cpus, machine->isa, format_bytes(machine->memory));
    const topology_info *topology = &machine->topology;
    printf("  %s, %s, %s with up to %s each\n", counted(topology->sockets, "socket"),
           counted(topology->memory_nodes, "memory node"), counted(topology->cores, "core"),
           counted(topology->threads_per_core, "thread"));
    FOR_EACH (kind, topology->core_kinds)
        printf("  CPUs %s: %s, L2 %s\n", kind.cpus, kind.name ? kind.name : "cores of one kind",
               format_bytes(kind.caches.l2));
    printf("  caches: L1d %s, L2 %s, L3 %s\n", format_bytes(machine->caches.l1d),
           format_bytes(machine->caches.l2), format_bytes(machine->caches.l3));
}

static void print_devices(device_info_list devices) {
    grid grid = {0};
    FOR_EACH_REF (info, devices) {
        grid_add(&grid, CELL_RIGHT, "  %" PRIu64, info->index);
        grid_add(&grid, CELL_LEFT, "%s", info->type);
        grid_add(&grid, CELL_LEFT, "%s", info->name);
        grid_add(&grid, CELL_REST, "%s, %s; %s, driver %s",
                 counted(info->compute_units, "compute unit"), format_bytes(info->memory),
                 info->platform, info->driver);
        grid_end_row(&grid);
    }
    puts("OpenCL devices:");
    grid_print(&grid, stdout);
}

#define NVIDIA_LIBRARY "libnvidia-opencl.so.1"

/* Containers often get NVIDIA's library without the file that makes it known to the loader. */
static const char *nvidia_advice(device_info_list devices) {
    FOR_EACH_REF (info, devices) {
        if (strcasestr(info->vendor, "NVIDIA"))
            return NULL;
    }
    /* Of the loaders' settings, only a folder with a trailing slash suits them all. */
    if (dlopen(NVIDIA_LIBRARY, RTLD_LAZY))
        return "NVIDIA's OpenCL library is here, but no ICD file names it, or it found no GPU. To "
               "reach it:\n"
               "  mkdir -p ~/.icd && echo " NVIDIA_LIBRARY " >~/.icd/nvidia.icd\n"
               "  export OCL_ICD_VENDORS=~/.icd/\n"
               "If that is done, check that nvidia-smi sees the GPU.";
    return access("/dev/nvidiactl", F_OK) != 0
               ? NULL
               : "NVIDIA's driver is here, but " NVIDIA_LIBRARY
                 " is not on the library path. Install the driver's OpenCL\n"
                 "part, or give the container NVIDIA_DRIVER_CAPABILITIES=compute,utility.";
}

static bool show_devices(const arguments *arguments, error_info *error) {
    (void)error;
    error_info absence;
    const device_info_list devices = list_devices(&absence);
    const machine_info machine = describe_machine(devices);
    const char *advice = nvidia_advice(devices);
    if (argument_given(arguments, "json")) {
        cJSON *json = machine_json(&machine);
        json_set_text(json, "advice", advice);
        json_set_text(json, "no_devices", devices.count ? NULL : absence.message);
        json_print(json, stdout);
    } else {
        print_cpu(&machine);
        if (devices.count)
            print_devices(devices);
        else
            printf("OpenCL: %s\n", absence.message);
        if (advice)
            puts(advice);
    }
    return true;
}

const command devices_command = {
    .name = "devices",
    .summary = "show the CPU and the OpenCL devices",
    .usage = "[--json]",
    .examples =
        "  pbench devices\n  pbench run --algo copy --device 1    (an index from this list)\n",
    .options = (const command_option[]){{"json", .help = "print JSON"}, {0}},
    .run = show_devices,
};
