/* What a reader needs in order to repeat a run. */
#ifndef CLI_MACHINE_MACHINE_H
#define CLI_MACHINE_MACHINE_H

#include "cli/machine/device.h"
#include "cli/model/result.h"

#define PBENCH_VERSION PB_VERSION

/* Defined by the build. */
extern const char build_commit[], build_flags[];

build_info describe_build(void);

const char *cpu_name(void);
cpu_generation this_cpu_generation(void);

machine_info describe_machine(device_info_list devices);

/* Every OpenCL device, as a child process sees them. With none, `absence` says why. */
device_info_list list_devices(error_info *absence);

#endif
