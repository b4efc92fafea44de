#include "cli/commands/command.h"

#include "cli/measure/machine.h"
#include "cli/report/grid.h"

#include <inttypes.h>
#include <stdlib.h>

static void print_cpu(const cJSON *machine) {
    const cJSON *caches = json_get(machine, "caches");
    printf("CPU: %s\n  %" PRIu64 " of %" PRIu64 " CPUs allowed, best tier %s, %s of memory\n",
           json_text(machine, "cpu"), json_integer(machine, "allowed_cpus"),
           json_integer(machine, "cpus"), json_text(machine, "isa"),
           format_bytes(json_integer(machine, "memory")).text);
    printf("  caches: L1d %s, L2 %s, L3 %s\n", format_bytes(json_integer(caches, "l1d")).text,
           format_bytes(json_integer(caches, "l2")).text,
           format_bytes(json_integer(caches, "l3")).text);
}

static void print_devices(const ocl_info *devices, size_t count) {
    grid grid = {0};
    for (const ocl_info *info = devices; info < devices + count; info++) {
        grid_add(&grid, CELL_RIGHT, "  %u", info->index);
        grid_add(&grid, CELL_LEFT, "%s", ocl_type_name(info));
        grid_add(&grid, CELL_LEFT, "%s", info->name);
        grid_add(&grid, CELL_REST, "%u compute units, %s; %s, driver %s", info->compute_units,
                 format_bytes(info->memory_bytes).text, info->platform, info->driver);
        grid_end_row(&grid);
    }
    puts("OpenCL devices:");
    grid_print(&grid, stdout);
}

static bool show_devices(const arguments *arguments, pb_error *error) {
    (void)error;
    ocl_info *devices = NULL;
    size_t count = 0;
    pb_error absence;
    const bool found = ocl_list(&devices, &count, &absence);
    cJSON *machine = describe_machine(devices, count);
    if (argument_given(arguments, "json")) {
        json_set_text(machine, "no_devices", found ? NULL : absence.message);
        print_json(machine);
    } else {
        print_cpu(machine);
        if (found)
            print_devices(devices, count);
        else
            printf("OpenCL: %s\n", absence.message);
        cJSON_Delete(machine);
    }
    free(devices);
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
